import { OpwiseError } from "./errors.ts";

/** Numbers row by row, with NaN for missing. */
export interface Matrix {
  values: Float32Array;
  rows: number;
  columns: number;
}

export function floats(values: ArrayLike<number> = []): Float32Array {
  // Float32Array.from would read null as 0, which is a value and not a gap.
  return values instanceof Float32Array ? values : Float32Array.from(values, (value: number | null) => value ?? NaN);
}

export function cellsOf({ values, rows, columns }: Matrix, expected = columns): Float32Array {
  if (!Number.isInteger(rows) || !Number.isInteger(columns) || columns < 1 || values.length !== rows * columns) {
    throw new OpwiseError({ code: "wrong_shape", count: values.length, rows, columns });
  }
  if (columns !== expected) throw new OpwiseError({ code: "wrong_columns", count: columns, expected });
  return floats(values);
}
