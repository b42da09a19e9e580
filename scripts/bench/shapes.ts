import { type Matrix, type Table, tableOf } from "opwise";
import { Random } from "../random.ts";

export interface Shape {
  rows: number;
  columns: number;
  classes: number;
  /** The share of columns with 2 to 5 levels. */
  ordinal: number;
  missing: number;
}

export interface Labelled {
  x: Matrix;
  labels: Float32Array;
}

/** Simulated rows whose class depends on a third of the columns, through main effects, products and noise. */
export function simulate({ rows, columns, classes, ordinal, missing }: Shape, seed: number): Labelled {
  const design = new Random(columns);
  const levels = Array.from({ length: columns }, () =>
    design.chance(ordinal) ? 2 + Math.floor(design.uniform() * 4) : 0,
  );
  const effects = Array.from({ length: classes }, () =>
    levels.map(() => (design.chance(1 / 3) ? design.normal(0, 2 / Math.sqrt(columns)) : 0)),
  );
  const random = new Random(seed);
  const values = new Float32Array(rows * columns);
  const labels = new Float32Array(rows);
  for (let row = 0; row < rows; row++) {
    const latent = levels.map(() => random.normal());
    latent.forEach((value, column) => {
      const count = levels[column] ?? 0;
      const level = Math.min(count - 1, Math.max(0, Math.floor(count / 2 + (value * count) / 3)));
      values[row * columns + column] = random.chance(missing) ? NaN : count > 0 ? level : value;
    });
    const utilities = effects.map(
      (effect) =>
        latent.reduce((sum, value, at) => sum + (effect[at] ?? 0) * value * (1 + (latent.at(at - 1) ?? 0) / 2), 0) -
        Math.log(-Math.log(random.uniform())),
    );
    labels[row] = utilities.indexOf(Math.max(...utilities));
  }
  return { x: { values, rows, columns }, labels };
}

export function firstRows(x: Matrix, rows: number): Matrix {
  return { values: x.values.subarray(0, rows * x.columns), rows, columns: x.columns };
}

export function pick({ x, labels }: Labelled, rows: number[]): Labelled {
  const values = new Float32Array(rows.length * x.columns);
  for (const [at, row] of rows.entries())
    values.set(x.values.subarray(row * x.columns, (row + 1) * x.columns), at * x.columns);
  return {
    x: { values, rows: rows.length, columns: x.columns },
    labels: Float32Array.from(rows, (row) => labels[row] ?? NaN),
  };
}

/** As a table with the columns x0, x1 and so on, and whatever `outcome` makes of each row's label and first value. */
export function recordsOf(
  { x, labels }: Labelled,
  outcome: (label: number, first: number) => Record<string, string | number>,
): Table {
  return tableOf(
    Array.from(labels, (label, row) => {
      const cells = Array.from(x.values.subarray(row * x.columns, (row + 1) * x.columns), (value) =>
        Number(value.toPrecision(6)),
      );
      return { ...Object.fromEntries(cells.map((value, at) => [`x${at}`, value])), ...outcome(label, cells[0] ?? NaN) };
    }),
  );
}
