import { OpwiseError } from "../errors.ts";
import { asCase, formatOf, parseJson } from "../format.ts";
import { limits, requireAtMost } from "../limits.ts";
import { readDelimited } from "./delimited.ts";
import { type Cell, type Table, tableOf } from "./table.ts";
import { decoderFor, piecesOfBytes, piecesOfText } from "./text.ts";

type Bytes = Uint8Array<ArrayBuffer>;
export type Contents = Uint8Array | ArrayBuffer | string;

async function gunzip(bytes: Bytes, name: string): Promise<Bytes> {
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  // The last four bytes state the size. That allows one allocation, and a count of what comes out holds them to it.
  const stated = bytes.length < 18 ? 0 : new DataView(bytes.buffer, bytes.byteOffset).getUint32(bytes.length - 4, true);
  const unpacked = new Uint8Array(Math.min(stated, limits.tableBytes));
  let size = 0;
  try {
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      if (stated <= limits.tableBytes && size + part.value.length <= stated) unpacked.set(part.value, size);
      requireAtMost("table", (size += part.value.length), limits.tableBytes);
    }
  } catch (error) {
    if (error instanceof OpwiseError) throw error;
    size = NaN;
  }
  if (size !== stated) throw new OpwiseError({ code: "bad_gzip", file: name });
  return unpacked;
}

function readRecords(text: string, name: string): Table {
  const json = parseJson(text);
  const records: unknown[] = Array.isArray(json)
    ? json
    : [formatOf(json) === "opwise-case" ? asCase(json).values : json];
  const isFlat = (record: unknown): record is Record<string, Cell> =>
    typeof record === "object" &&
    record !== null &&
    !Array.isArray(record) &&
    Object.values(record).every((value) => value === null || typeof value !== "object");
  if (!records.every(isFlat)) throw new OpwiseError({ code: "not_records", file: name });
  return tableOf(records, name);
}

function startsWith(bytes: Bytes, ...signature: number[]): boolean {
  return signature.every((byte, at) => bytes[at] === byte);
}

function readPieces(pieces: Generator<string, undefined>, name: string): Table {
  const start = pieces.next().value ?? "";
  if (start.slice(0, 4096).includes("\0")) throw new OpwiseError({ code: "not_text", file: name });
  return /^\s*(\{|\[\s*[[{\]])/.test(start)
    ? readRecords([start, ...pieces].join(""), name)
    : readDelimited(start, pieces, name);
}

/** CSV, TSV, Excel, gzipped text, or JSON for one patient or many. The contents decide which, not the name. */
export async function readTable(contents: Contents, name: string): Promise<Table> {
  if (contents instanceof ArrayBuffer) return readTable(new Uint8Array(contents), name);
  requireAtMost("table", contents.length, limits.tableBytes);
  if (typeof contents === "string") return readPieces(piecesOfText(contents), name);
  const bytes = startsWith(contents as Bytes, 0x1f, 0x8b) ? await gunzip(contents as Bytes, name) : (contents as Bytes);
  if (startsWith(bytes, 0x50, 0x4b, 3, 4)) return (await import("./workbook.ts")).readExcel(bytes, name);
  if (startsWith(bytes, 0xd0, 0xcf, 0x11, 0xe0)) throw new OpwiseError({ code: "old_workbook", file: name });
  const decoder = decoderFor(bytes);
  const table = readPieces(piecesOfBytes(bytes, decoder), name);
  if (!decoder.encoding.startsWith("utf"))
    table.caution = { code: "guessed_encoding", file: name, name: decoder.encoding };
  return table;
}
