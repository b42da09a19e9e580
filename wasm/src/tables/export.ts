import Papa from "papaparse";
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

/** The table's own columns, then the results, as the bytes of a spreadsheet. No cell becomes a formula. */
export async function scoreToSpreadsheet(
  pack: Pack,
  table: Table,
  format: "csv" | "xlsx",
  options: RunOptions = {},
): Promise<Uint8Array<ArrayBuffer>> {
  const columns = resultColumns(pack);
  const headers = ["status", "evidence", ...columns.map(([header]) => header), "notes"];
  const rows: Row[] = [[...table.headers, ...headers.map((header) => `opwise_${header}`)]];
  for (const batch of pack.batches(table, options)) {
    for (const result of batch) {
      rows.push([
        ...rowOf(table, rows.length - 1),
        result.status,
        result.evidence,
        ...columns.map(([, cell]) => cell(result) ?? ""),
        notesOf(result)
          .map(({ message }) => message)
          .join(" "),
      ]);
    }
  }
  if (format === "xlsx") {
    const { default: writeWorkbook } = await import("write-excel-file/universal");
    const workbook = writeWorkbook(
      rows.map((row) => row.map((value) => ({ value, type: typeof value === "number" ? Number : String }))),
    );
    return new Uint8Array(await (await workbook.toBlob()).arrayBuffer());
  }
  // A signed number, such as a prescription, is no formula. The byte-order mark tells Excel that this is UTF-8.
  const escapeFormulae = /^(?![+-]?[\d.,]+$)[=+\-@\t\r]/;
  return new TextEncoder().encode(`\uFEFF${Papa.unparse(rows, { escapeFormulae })}\r\n`);
}
