import type { Reading } from "../../generated/opwise.js";
import { joined } from "./column.ts";
import type { Table } from "./table.ts";

export type Match = { field: string; header: string | null }[];

const encoder = new TextEncoder();

/** Tables as the module takes them. It asks for only the columns that it needs. */
export function sheetsOf(tables: Table[]): Parameters<Reading["read"]>[1] {
  return tables.map(({ name, headers, rows, columns, decimalMark }) => ({
    name,
    headers: encoder.encode(joined(headers)),
    rows,
    decimalMark,
    column: (index: number) => ({ texts: encoder.encode(columns[index]?.texts), cells: columns[index]?.cells ?? [] }),
  }));
}
