import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { BoosterParams, Opwise } from "opwise";
import { Random } from "../random.ts";
import { askPeer, bestSeconds, printHead, printRow, ratio, save, scratch } from "./harness.ts";
import { nhsMatrices } from "./nhs.ts";
import { firstRows, type Labelled, type Shape, simulate } from "./shapes.ts";

interface PeerTimes {
  training: number;
  fasterPeer: string;
  logLoss: number;
  scoring: number;
  shap: number;
  onePatient: number;
}

const explainedRows = 2000;

type Case = [Shape, depth: number, rounds: number];

const cases: Case[] = [
  [{ rows: 2500, columns: 21, classes: 2, ordinal: 0.6, missing: 0 }, 3, 63],
  [{ rows: 80_000, columns: 40, classes: 2, ordinal: 0.85, missing: 0 }, 6, 200],
  [{ rows: 14_000, columns: 142, classes: 4, ordinal: 0.2, missing: 0 }, 5, 100],
  [{ rows: 2000, columns: 150, classes: 3, ordinal: 0, missing: 0.1 }, 6, 40],
  [{ rows: 5000, columns: 30, classes: 4, ordinal: 1, missing: 0.05 }, 4, 100],
  [{ rows: 30_000, columns: 60, classes: 3, ordinal: 0.5, missing: 0.2 }, 4, 80],
  [{ rows: 100_000, columns: 20, classes: 2, ordinal: 0, missing: 0 }, 3, 100],
  [{ rows: 100_000, columns: 100, classes: 2, ordinal: 0, missing: 0 }, 6, 60],
  [{ rows: 100_000, columns: 50, classes: 2, ordinal: 0, missing: 0 }, 4, 300],
  [{ rows: 2000, columns: 20, classes: 2, ordinal: 0, missing: 0 }, 6, 150],
  [{ rows: 2000, columns: 140, classes: 2, ordinal: 1, missing: 0 }, 3, 30],
  [{ rows: 45_000, columns: 150, classes: 2, ordinal: 0, missing: 0 }, 5, 40],
  [{ rows: 60_000, columns: 24, classes: 4, ordinal: 0, missing: 0.1 }, 6, 50],
];

function logLoss(margins: Float32Array, labels: Float32Array): number {
  const outputs = margins.length / labels.length;
  const total = labels.reduce((sum, label, row) => {
    const own = [...(outputs === 1 ? [0] : []), ...margins.subarray(row * outputs, (row + 1) * outputs)];
    return sum + Math.log(own.reduce((odds, margin) => odds + Math.exp(margin), 0)) - (own[label] ?? NaN);
  }, 0);
  return total / labels.length;
}

function compare({ Booster }: Opwise, name: string, training: Labelled, test: Labelled, params: BoosterParams): void {
  const peer = askPeer("bench_trees", {
    params,
    columns: training.x.columns,
    explainedRows,
    x: save("x", training.x.values),
    labels: save("labels", training.labels),
    testX: save("test-x", test.x.values),
    testLabels: save("test-labels", test.labels),
    model: join(scratch, "model.json"),
  }) as PeerTimes;
  const trainingSeconds = bestSeconds(() => {
    Booster.train(training.x, training.labels, params).dispose();
  });
  const trained = Booster.train(training.x, training.labels, params);
  const loss = logLoss(trained.margin(test.x), test.labels) / peer.logLoss - 1;
  trained.dispose();

  // Both sides score and explain XGBoost's model. Ours builds its tables on first use, so each run gets a new copy.
  const json = readFileSync(join(scratch, "model.json"), "utf8");
  const firstUse = (method: "margin" | "shap", x: Labelled["x"]) =>
    Math.min(
      ...Array.from({ length: 8 }, () => {
        const booster = Booster.fromXGBoost(json);
        const start = performance.now();
        booster[method](x);
        const seconds = (performance.now() - start) / 1000;
        booster.dispose();
        return seconds;
      }),
    );
  const loaded = Booster.fromXGBoost(json);
  const patient = firstRows(test.x, 1);
  printRow(
    name,
    `${ratio(peer.training, trainingSeconds)}, ${peer.fasterPeer}`,
    `${loss >= 0 ? "+" : ""}${(100 * loss).toFixed(2)}%`,
    ratio(peer.scoring, firstUse("margin", training.x)),
    ratio(peer.shap, firstUse("shap", firstRows(training.x, explainedRows))),
    ratio(
      peer.onePatient,
      bestSeconds(() => [loaded.margin(patient), loaded.shap(patient)]),
    ),
  );
  loaded.dispose();
}

function compareCases(opwise: Opwise, title: string, chosen: Case[]): void {
  printHead(title, "Table and model", "Training", "Log loss", "Scoring", "SHAP, 2,000 rows", "One patient");
  for (const [shape, depth, rounds] of chosen) {
    const { rows, columns, classes, ordinal, missing } = shape;
    const objective: BoosterParams =
      classes === 2 ? { objective: "binary:logistic" } : { objective: "multi:softprob", num_class: classes };
    compare(
      opwise,
      `${rows} × ${columns}, ${100 * ordinal}% ordinal, ${100 * missing}% missing, ${classes} classes, ${rounds} rounds of depth ${depth}`,
      simulate(shape, 1),
      simulate({ ...shape, rows: 20_000 }, 2),
      { ...objective, max_depth: depth, eta: 0.1, rounds },
    );
  }
}

/** Shapes that nobody chose: another seed gives others. */
export function benchDrawnTrees(opwise: Opwise, seed = 1): void {
  const random = new Random(seed);
  const between = (low: number, high: number) => low + Math.floor(random.uniform() * (high - low + 1));
  const draw = (): Case => [
    {
      rows: 100 * Math.round(20 * 50 ** random.uniform()),
      columns: between(20, 150),
      classes: between(2, 4),
      ordinal: between(0, 2) / 2,
      missing: between(0, 1) / 10,
    },
    between(3, 6),
    10 * between(3, 15),
  ];
  compareCases(opwise, `Trees, on shapes drawn with seed ${seed}`, Array.from({ length: 16 }, draw));
}

export async function benchTrees(opwise: Opwise): Promise<void> {
  compareCases(opwise, "Trees", cases);
  const nhs = await nhsMatrices(opwise);
  if (!nhs) return;
  compare(
    opwise,
    `NHS hips, ${nhs.training.x.rows} × ${nhs.training.x.columns}, 500 rounds of depth 3, sampled`,
    nhs.training,
    nhs.test,
    {
      objective: "binary:logistic",
      max_depth: 3,
      eta: 0.04,
      rounds: 500,
      min_child_weight: 10,
      colsample_bytree: 0.4,
      subsample: 0.7,
    },
  );
}
