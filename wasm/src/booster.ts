import type { Booster as CoreBooster } from "../generated/opwise.js";
import { type Core, Handle } from "./core.ts";
import { OpwiseError } from "./errors.ts";
import { limits, requireAtMost } from "./limits.ts";

/** Numbers row by row, with NaN for missing. */
export interface Matrix {
  values: Float32Array;
  rows: number;
  columns: number;
}

/** XGBoost's parameters, with its meanings and defaults. */
export interface BoosterParams {
  objective?:
    "reg:squarederror" | "binary:logistic" | "reg:logistic" | "multi:softprob" | "multi:softmax" | "reg:quantileerror";
  rounds?: number;
  num_class?: number;
  quantile_alpha?: number | number[];
  eta?: number;
  max_depth?: number;
  max_bin?: number;
  min_child_weight?: number;
  gamma?: number;
  lambda?: number;
  alpha?: number;
  max_delta_step?: number;
  subsample?: number;
  colsample_bytree?: number;
  colsample_bylevel?: number;
  colsample_bynode?: number;
  scale_pos_weight?: number;
  base_score?: number;
  monotone_constraints?: number[] | string;
  seed?: number;
  /** One for each row. */
  weights?: ArrayLike<number>;
  /** Needs `validation`. The booster keeps the rounds up to the best one. */
  early_stopping_rounds?: number;
  validation?: { x: Matrix; labels: ArrayLike<number>; weights?: ArrayLike<number> };
  /** XGBoost's other names for these, such as `learning_rate` and `reg_lambda`. */
  [alias: string]: unknown;
}

export interface BoosterShape {
  objective: string;
  columns: number;
  outputs: number;
  trees: number;
}

function floats(values: ArrayLike<number> = []): Float32Array {
  // Float32Array.from would read null as 0, which is a value and not a gap.
  return values instanceof Float32Array ? values : Float32Array.from(values, (value: number | null) => value ?? NaN);
}

function cellsOf({ values, rows, columns }: Matrix): Float32Array {
  if (!Number.isInteger(rows) || !Number.isInteger(columns) || columns < 1 || values.length !== rows * columns) {
    throw new OpwiseError({ code: "wrong_shape", count: values.length, rows, columns });
  }
  return floats(values);
}

export class Booster {
  readonly #handle: Handle<CoreBooster>;
  readonly shape: BoosterShape;

  /** Made by `Booster.train` and `Booster.fromXGBoost` of `load()`. */
  constructor(core: Core, fill: (booster: CoreBooster) => void) {
    this.#handle = new Handle(core, new core.Booster(), fill);
    this.shape = JSON.parse(this.#handle.call((booster) => booster.describe())) as BoosterShape;
  }

  /** Rows × outputs. */
  margin(x: Matrix): Float32Array {
    return this.#handle.call((booster) => booster.margin(cellsOf(x), x.columns));
  }

  /** Rows × outputs × (columns + 1), the baseline last, as XGBoost's `pred_contribs`. */
  shap(x: Matrix): Float32Array {
    return this.#handle.call((booster) => booster.shap(cellsOf(x), x.columns));
  }

  toXGBoost(): string {
    return this.#handle.call((booster) => booster.write());
  }

  dispose(): void {
    this.#handle.dispose();
  }
}

export interface BoosterFactory {
  train: (x: Matrix, labels: ArrayLike<number>, params?: BoosterParams) => Booster;
  fromXGBoost: (json: string) => Booster;
}

export function boosterFactory(core: Core): BoosterFactory {
  return {
    train(x, labels, { weights, validation, ...params } = {}) {
      if (validation && validation.x.columns !== x.columns) {
        throw new OpwiseError({ code: "wrong_columns", count: validation.x.columns, expected: x.columns });
      }
      // JSON writes NaN as null, which would mean "the default".
      const settings = JSON.stringify(params, (_, value: unknown) =>
        typeof value === "number" && !Number.isFinite(value) ? String(value) : value,
      );
      const heldOut = validation ? cellsOf(validation.x) : floats();
      return new Booster(core, (booster) => {
        booster.train(
          settings,
          x.columns,
          cellsOf(x),
          floats(labels),
          floats(weights),
          heldOut,
          floats(validation?.labels),
          floats(validation?.weights),
        );
      });
    },
    fromXGBoost(json) {
      if (typeof json !== "string") throw new OpwiseError({ code: "not_xgboost" });
      requireAtMost("json", json.length, limits.jsonBytes);
      return new Booster(core, (booster) => {
        booster.read(json);
      });
    },
  };
}
