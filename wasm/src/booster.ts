import type { Booster as CoreBooster } from "../generated/opwise.js";
import { type Core, Handle } from "./core.ts";
import { OpwiseError } from "./errors.ts";
import { limits, requireAtMost } from "./limits.ts";
import { cellsOf, floats, type Matrix } from "./matrix.ts";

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
    return this.#inRuns("margin", x, this.shape.outputs);
  }

  /** Rows × outputs × (columns + 1), the baseline last, as XGBoost's `pred_contribs`. */
  shap(x: Matrix): Float32Array {
    return this.#inRuns("shap", x, this.shape.outputs * (x.columns + 1));
  }

  toXGBoost(): string {
    return this.#handle.call((booster) => booster.write());
  }

  dispose(): void {
    this.#handle.dispose();
  }

  /** A run of rows crosses into the module at a time, and is used while it is still in the cache. */
  #inRuns(method: "margin" | "shap", x: Matrix, width: number): Float32Array {
    const cells = cellsOf(x, this.shape.columns);
    const run = 128 * Math.ceil(512 / (x.columns + width));
    const result = new Float32Array(x.rows * width);
    for (let first = 0; first === 0 || first < x.rows; first += run) {
      const rows = cells.subarray(first * x.columns, (first + run) * x.columns);
      this.#handle.call((booster) => {
        booster[method](rows, x.columns, result.subarray(first * width));
      });
    }
    return result;
  }
}

export interface BoosterFactory {
  train: (x: Matrix, labels: ArrayLike<number>, params?: BoosterParams) => Booster;
  fromXGBoost: (json: string) => Booster;
}

export function boosterFactory(core: Core): BoosterFactory {
  return {
    train(x, labels, { weights, validation, ...params } = {}) {
      // JSON writes NaN as null, which would mean "the default".
      const settings = JSON.stringify(params, (_, value: unknown) =>
        typeof value === "number" && !Number.isFinite(value) ? String(value) : value,
      );
      const heldOut = validation ? cellsOf(validation.x, x.columns) : floats();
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
