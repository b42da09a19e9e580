import { analyse } from "chardet";

const encodings = new Set(["UTF-8", "UTF-16LE", "UTF-16BE", "GB18030", "ISO-8859-1", "windows-1252"]);

/** In the likeliest of the encodings that clinics' programs save, judged from where the text stops being ASCII. */
function decoderFor(bytes: Uint8Array) {
  let start = 0;
  while ((bytes[start] ?? 128) < 128) start++;
  const guesses = analyse(bytes.subarray(start, start + 32_768)).filter(({ name }) => encodings.has(name));
  // Faultless UTF-8 scores 80 or more, which English prose alone can beat for Latin-1.
  const likeliest = guesses.find(({ name, confidence }) => name === "UTF-8" && confidence >= 80) ?? guesses[0];
  return new TextDecoder(start === bytes.length ? "UTF-8" : (likeliest?.name ?? "windows-1252"));
}

export function decodeText(bytes: Uint8Array): string {
  return decoderFor(bytes).decode(bytes);
}

/** A large table is never held as one string, which would take several times its size. */
export function* piecesOf(contents: Uint8Array | string): Generator<string, undefined> {
  const size = 300_000;
  if (typeof contents === "string") {
    for (let at = Number(contents.startsWith("\uFEFF")); at < contents.length; at += size)
      yield contents.slice(at, at + size);
    return;
  }
  const decoder = decoderFor(contents);
  for (let at = 0; at < contents.length; at += size)
    yield decoder.decode(contents.subarray(at, at + size), { stream: at + size < contents.length });
}
