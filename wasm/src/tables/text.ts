import { analyse } from "chardet";

const encodings = new Set(["UTF-8", "UTF-16LE", "UTF-16BE", "GB18030", "ISO-8859-1", "windows-1252"]);

/** The likeliest of the encodings that clinics' programs save. Plain ASCII reads the same in UTF-8. */
export function decodeText(bytes: Uint8Array): string {
  const likeliest = analyse(bytes.subarray(0, 32_768)).find(({ name }) => encodings.has(name));
  return new TextDecoder(likeliest?.name).decode(bytes);
}
