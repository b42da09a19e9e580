import { type Opwise, rowOf, type Table } from "opwise";
import { hasData, nhsPath, tableAt } from "../data.ts";
import type { Labelled } from "./shapes.ts";

/** The pre-operative columns as plain numbers, the score first, with a gain under 8 points as the label. */
export function labelledOf(table: Table, wanted = /./): Labelled {
  const [before = 0, after = 0] = ["Pre", "Post"].map((when) =>
    table.headers.indexOf(`Hip Replacement ${when}-Op Q Score`),
  );
  const unused = /Post-Op|Provider|Procedure|Year|Profile|Assisted By|Q Score/;
  const inputs = [
    before,
    ...table.headers.flatMap((header, at) => (wanted.test(header) && !unused.test(header) ? at : [])),
  ];
  const rows = Array.from({ length: table.rows }, (_, row) => rowOf(table, row)).filter(
    (cells) => cells[before] && cells[after],
  );
  const numberOf = (cells: string[], at: number) =>
    at !== before && /^(9|999)$/.test(cells[at] ?? "") ? NaN : parseFloat(cells[at] ?? "");
  return {
    x: {
      values: Float32Array.from(rows.flatMap((cells) => inputs.map((at) => numberOf(cells, at)))),
      rows: rows.length,
      columns: inputs.length,
    },
    labels: Float32Array.from(rows, (cells) => Number(Number(cells[after]) - Number(cells[before]) < 8)),
  };
}

export async function nhsMatrices(opwise: Opwise): Promise<{ training: Labelled; test: Labelled } | undefined> {
  if (!hasData) return undefined;
  return {
    training: labelledOf(await tableAt(opwise, nhsPath("hip", "2016-17"))),
    test: labelledOf(await tableAt(opwise, nhsPath("hip", "2017-18"))),
  };
}
