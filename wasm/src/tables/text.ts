import { analyse } from "chardet";

const encodings = new Set(["UTF-8", "UTF-16LE", "UTF-16BE", "GB18030", "ISO-8859-1", "windows-1252"]);

/** In the likeliest of the encodings that clinics' programs save, judged from where the text stops being ASCII. */
export function decodeText(bytes: Uint8Array): string {
  let start = 0;
  while ((bytes[start] ?? 128) < 128) start++;
  const likeliest = analyse(bytes.subarray(start, start + 32_768)).find(({ name }) => encodings.has(name));
  return new TextDecoder(start === bytes.length ? "UTF-8" : (likeliest?.name ?? "windows-1252")).decode(bytes);
}
