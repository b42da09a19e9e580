import { type Contender, type Opwise, rowOf, type Table } from "opwise";
import { hasData, referencePath, tableAt } from "../data.ts";
import { Random } from "../random.ts";
import { askPeer, duration, printHead, printRow, save, timed } from "./harness.ts";
import { type Labelled, pick, recordsOf, simulate } from "./shapes.ts";

function cardiotocography(table: Table, label: "NSP" | "CLASS"): Labelled {
  const rows = Array.from({ length: table.rows }, (_, row) => rowOf(table, row).map(Number));
  const columns = table.headers.length - 2;
  return {
    x: { values: Float32Array.from(rows.flatMap((cells) => cells.slice(0, columns))), rows: rows.length, columns },
    labels: Float32Array.from(rows, (cells) => (cells[table.headers.indexOf(label)] ?? NaN) - 1),
  };
}

const withLabel = (rows: Labelled) => recordsOf(rows, (label) => ({ label }));

async function compareDefault(opwise: Opwise, name: string, training: Labelled, test: Labelled): Promise<void> {
  const table = withLabel(training);
  const [seconds, { pack: file }] = await timed(async () =>
    opwise.train((await opwise.inferRecipe(table, { label: "label" })).recipe, table),
  );
  const pack = await opwise.openPack(file);
  const losses = pack
    .run(withLabel(test))
    .map(
      ({ ranking }, row) =>
        -Math.log(ranking?.find(({ option }) => Number(option) === test.labels[row])?.probability ?? NaN),
    );
  pack.dispose();
  const peer = askPeer("default_xgboost", {
    columns: training.x.columns,
    x: save("x", training.x.values),
    labels: save("labels", training.labels),
    testX: save("test-x", test.x.values),
    testLabels: save("test-labels", test.labels),
  }) as number;
  printRow(
    name,
    (losses.reduce((sum, loss) => sum + loss) / losses.length).toFixed(3),
    peer.toFixed(3),
    duration(seconds),
  );
}

/** Almost no noise and deep interactions, where a deep, fast booster does best. */
function checkerboard(rows: number, seed: number): Labelled {
  const { x } = simulate({ rows, columns: 8, classes: 2, ordinal: 0, missing: 0 }, seed);
  const labels = Float32Array.from({ length: rows }, (_, row) => {
    const [a = 0, b = 0, c = 0, d = 0] = x.values.subarray(row * 8);
    return Number(a * b > 0.1) + Number(Math.sin(2 * c) + d > 0);
  });
  return { x, labels };
}

export async function compareDefaults(opwise: Opwise): Promise<void> {
  printHead("train --label against default XGBoost: held-out log loss", "Table", "Ours", "XGBoost", "Our time");
  for (const rows of [100, 2000, 20_000]) {
    const shape = { rows, columns: 30, classes: 3, ordinal: 0.5, missing: 0.05 };
    await compareDefault(
      opwise,
      `simulated, noisy, ${rows} rows`,
      simulate(shape, 1),
      simulate({ ...shape, rows: 3000 }, 2),
    );
    await compareDefault(opwise, `simulated, no noise, ${rows} rows`, checkerboard(rows, 1), checkerboard(3000, 2));
  }
  if (!hasData) return;
  const table = await tableAt(opwise, referencePath("cardiotocography"));
  for (const [label, rows] of [
    ["NSP", 100],
    ["NSP", 400],
    ["NSP", 1600],
    ["CLASS", 1600],
  ] as const) {
    const all = cardiotocography(table, label);
    const order = new Random(2).sample([...all.labels.keys()], table.rows);
    await compareDefault(
      opwise,
      `cardiotocography ${label}, ${rows} rows`,
      pick(all, order.slice(0, rows)),
      pick(all, order.slice(rows)),
    );
  }
}

/** The refractive paper's Table 2. Both sides cross-validate on the same 1,800 rows, each with its own folds. */
export async function compareLearners(opwise: Opwise): Promise<void> {
  if (!hasData) return;
  const all = cardiotocography(await tableAt(opwise, referencePath("cardiotocography")), "NSP");
  const order = new Random(1).sample([...all.labels.keys()], all.labels.length);
  const training = pick(all, order.slice(0, 1800));
  const tables = [training, pick(all, order.slice(1800))].map(withLabel);
  const { recipe } = await opwise.inferRecipe(tables, { label: "label" });
  const [seconds, { report }] = await timed(() => opwise.train(recipe, tables, { testTables: 1, compare: true }));
  const peer = askPeer("table_two", {
    columns: all.x.columns,
    x: save("x", training.x.values),
    labels: save("labels", training.labels),
  }) as Record<string, number>;
  printHead(
    `Table 2 on cardiotocography (${duration(seconds)})`,
    "Learner",
    "SMOTE",
    "Accuracy",
    "Twin's accuracy",
    "RCI",
    "Kappa",
  );
  for (const { learner, smote, accuracy, rci, kappa } of report.comparison as Contender[]) {
    const twin = peer[`${learner.type}${smote ? "+smote" : ""}`] ?? NaN;
    printRow(
      learner.type,
      smote ? "yes" : "no",
      (100 * (accuracy?.value ?? NaN)).toFixed(1),
      (100 * twin).toFixed(1),
      rci?.value.toFixed(3) ?? "",
      kappa?.value.toFixed(3) ?? "",
    );
  }
}
