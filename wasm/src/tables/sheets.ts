import type { Reading } from "../../generated/opwise.js";
import type { Table } from "./table.ts";

const encoder = new TextEncoder();

function joined(texts: string[]): Uint8Array {
  return encoder.encode(texts.length > 0 ? `${texts.join("\0")}\0` : "");
}

/** Tables as the module takes them. It asks for only the columns that it needs. */
export function sheetsOf(tables: Table[]): Parameters<Reading["read"]>[1] {
  return tables.map(({ name, headers, rows, columns, decimalMark }) => ({
    name,
    headers: joined(headers),
    rows,
    decimalMark,
    column: (index: number) => ({ texts: joined(columns[index]?.texts ?? []), cells: columns[index]?.cells ?? [] }),
  }));
}
