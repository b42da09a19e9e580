import { OpwiseError } from "../errors.ts";
import { limits, requireAtMost } from "../limits.ts";
import type { Coded } from "../translator.ts";
import { type Column, ColumnBuilder, textAt, tidy } from "./column.ts";

/** A table as it was typed. It is plain data, so that it can be posted to a worker. */
export interface Table {
  name: string;
  headers: string[];
  rows: number;
  columns: Column[];
  /** What "1,234" or "1.234" has, where its own column does not say; empty when nothing does. */
  decimalMark: "." | "," | "";
  /** What the user should check about how the file was read. */
  caution?: Coded;
}

export type Cell = string | number | boolean | Date | null | undefined;

export function textOf(cell: Cell): string {
  return cell instanceof Date ? cell.toISOString().slice(0, 10) : String(cell ?? "");
}

export function isBlank(row: string[]): boolean {
  return row.every((cell) => cell.trim() === "");
}

export class TableBuilder {
  readonly #name: string;
  readonly #headers: string[];
  readonly #columns: ColumnBuilder[];
  #rows = 0;

  constructor(name: string, headers: string[]) {
    requireAtMost("columns", headers.length, limits.columns);
    this.#name = name;
    this.#headers = headers.map(tidy);
    this.#columns = headers.map(() => new ColumnBuilder());
  }

  add(rows: string[][]): void {
    const width = this.#headers.length;
    // A cell past the last header means that the cells before it have shifted, often by a decimal comma.
    const shifted = rows.findIndex((row) => row.length > width && !isBlank(row.slice(width)));
    if (shifted >= 0)
      throw new OpwiseError({ code: "long_row", file: this.#name, row: this.#rows + shifted + 1, expected: width });
    requireAtMost("rows", this.#rows + rows.length, limits.rows);
    requireAtMost("cells", (this.#rows + rows.length) * width, limits.cells);
    this.#columns.forEach((column, index) => {
      column.add(rows, index, this.#rows);
    });
    this.#rows += rows.length;
  }

  finish(decimalMark: Table["decimalMark"]): Table {
    const columns = this.#columns.map((column) => column.finish(this.#rows));
    return { name: this.#name, headers: this.#headers, rows: this.#rows, columns, decimalMark };
  }
}

/** One record for each patient, keyed by column name. */
export function tableOf(records: Record<string, Cell>[], name = "records"): Table {
  const headers = [...new Set(records.flatMap((record) => Object.keys(record)))];
  const builder = new TableBuilder(name, headers);
  builder.add(
    records.map((record) => headers.map((header) => (Object.hasOwn(record, header) ? textOf(record[header]) : ""))),
  );
  return builder.finish(".");
}

export function rowOf(table: Table, row: number): string[] {
  return table.columns.map((column) => textAt(column, column.cells[row] ?? 0));
}

export function pickRows(table: Table, rows: number[]): Table {
  const builder = new TableBuilder(table.name, table.headers);
  builder.add(rows.map((row) => rowOf(table, row)));
  return builder.finish(table.decimalMark);
}
