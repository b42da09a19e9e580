import { OpwiseError } from "../errors.ts";
import { limits, requireAtMost } from "../limits.ts";

/** Each distinct text once, and for each row the index of its text. */
export interface Column {
  texts: string[];
  cells: Uint8Array | Uint32Array;
}

/** A table as it was typed. It is plain data, so that it can be posted to a worker. */
export interface Table {
  name: string;
  headers: string[];
  rows: number;
  columns: Column[];
  /** What "1,234" or "1.234" has, where its own column does not say; empty when nothing does. */
  decimalMark: "." | "," | "";
}

export type Cell = string | number | boolean | Date | null | undefined;

/** Full-width digits, non-breaking spaces and the like become their plain forms. */
function tidy(text: string): string {
  return text
    .normalize("NFKC")
    .replace(/[\0\u200b\ufeff]/g, "")
    .trim();
}

export function textOf(cell: Cell): string {
  return cell instanceof Date ? cell.toISOString().slice(0, 10) : String(cell ?? "");
}

export function isBlank(row: string[]): boolean {
  return row.every((cell) => cell.trim() === "");
}

class ColumnBuilder {
  readonly #indices = new Map<string, number>();
  #cells: Column["cells"] = new Uint8Array(4);

  /** Column by column, each pass keeps one small dictionary in the cache. */
  add(rows: string[][], column: number, first: number): void {
    const end = first + rows.length;
    if (end > this.#cells.length) this.#resize(2 * end);
    let row = first;
    for (const cells of rows) {
      const text = cells[column] ?? "";
      let index = this.#indices.get(text);
      if (index === undefined) {
        this.#indices.set(text, (index = this.#indices.size));
        if (index === 256) this.#resize(this.#cells.length);
      }
      this.#cells[row++] = index;
    }
  }

  finish(rows: number): Column {
    return { texts: Array.from(this.#indices.keys(), tidy), cells: this.#cells.slice(0, rows) };
  }

  #resize(length: number): void {
    const wider = this.#indices.size > 256 ? new Uint32Array(length) : new Uint8Array(length);
    wider.set(this.#cells);
    this.#cells = wider;
  }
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
  return table.columns.map(({ texts, cells }) => texts[cells[row] ?? 0] ?? "");
}

export function pickRows(table: Table, rows: number[]): Table {
  const builder = new TableBuilder(table.name, table.headers);
  builder.add(rows.map((row) => rowOf(table, row)));
  return builder.finish(table.decimalMark);
}
