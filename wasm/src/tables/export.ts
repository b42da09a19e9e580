import Papa from "papaparse";
import { limits, requireAtMost } from "../limits.ts";
import type { Pack, RunOptions } from "../pack.ts";
import { notesOf, type Result } from "../results.ts";
import { rowOf, type Table } from "./table.ts";

type Row = (string | number)[];

function resultColumns({ recipe }: Pack): [header: string, cell: (result: Result) => string | number | undefined][] {
  const rounded = (value: number | undefined) => (value === undefined ? value : Number(value.toFixed(4)));
  if (recipe.kind === "triage") {
    return [
      ["risk", (result) => rounded(result.risk)],
      ["zone", (result) => result.zone],
      ["expected_low", (result) => result.expected?.low],
      ["expected_median", (result) => result.expected?.median],
      ["expected_high", (result) => result.expected?.high],
    ];
  }
  return [
    ["first", (result) => result.ranking?.[0]?.option],
    ["tied_with", (result) => result.firmness?.tiedWith.join("; ")],
    ...(recipe.options ?? []).map(({ name }): ReturnType<typeof resultColumns>[number] => [
      `fit_${name}`,
      (result) => rounded(result.ranking?.find(({ option }) => option === name)?.probability),
    ]),
    ["excluded", (result) => result.excluded?.map(({ option, reason }) => `${option}: ${reason}`).join(" | ")],
  ];
}

function* scoredRows(pack: Pack, table: Table, options: RunOptions): Generator<Row[]> {
  const columns = resultColumns(pack);
  const headers = ["status", "evidence", ...columns.map(([header]) => header), "notes"];
  yield [[...table.headers, ...headers.map((header) => `opwise_${header}`)]];
  let row = 0;
  for (const batch of pack.batches(table, options)) {
    yield batch.map((result) => [
      ...rowOf(table, row++),
      result.status,
      result.evidence,
      ...columns.map(([, cell]) => cell(result) ?? ""),
      notesOf(result)
        .map(({ message }) => message)
        .join(" "),
    ]);
  }
}

/** Batch by batch, since a long list would not fit in one string. */
function csvOf(batches: Iterable<Row[]>): Blob {
  // A signed number, such as a prescription, is no formula. The byte-order mark tells Excel that this is UTF-8.
  const escapeFormulae = /^(?![+-]?[\d.,]+$)[=+\-@\t\r]/;
  return new Blob([
    "\uFEFF",
    ...Array.from(batches, (rows) => new Blob([Papa.unparse(rows, { escapeFormulae }), "\r\n"])),
  ]);
}

async function workbookOf(batches: Iterable<Row[]>): Promise<Blob> {
  const { default: writeWorkbook } = await import("write-excel-file/universal");
  const cellOf = (value: Row[number]) =>
    value === "" ? null : { value, type: typeof value === "number" ? Number : String };
  return writeWorkbook([...batches].flat().map((row) => row.map(cellOf))).toBlob();
}

/** The table's own columns, then the results, as the bytes of a spreadsheet. No cell becomes a formula. */
export async function scoreToSpreadsheet(
  pack: Pack,
  table: Table,
  format: "csv" | "xlsx",
  options: RunOptions = {},
): Promise<Uint8Array<ArrayBuffer>> {
  if (format === "xlsx")
    requireAtMost("export", table.rows * (table.headers.length + resultColumns(pack).length), limits.exportCells);
  const file = await (format === "xlsx" ? workbookOf : csvOf)(scoredRows(pack, table, options));
  return new Uint8Array(await file.arrayBuffer());
}
