import type { Estimate, Opwise, Rebalancing, Recipe, Strategy } from "opwise";
import { hasData, nhsPath, tableAt } from "../data.ts";
import { Random } from "../random.ts";
import { askPeer, duration, printHead, printRow, ratio, save, timed } from "./harness.ts";
import { labelledOf } from "./nhs.ts";
import { type Labelled, pick, recordsOf, simulate } from "./shapes.ts";

interface PeerResult {
  seconds: number;
  figures: Record<string, Record<string, number>>;
}

/** The same rows, candidates and number of workers on both sides. Our time includes training the pack as well. */
async function runBoth(
  { train }: Opwise,
  training: Labelled,
  test: Labelled,
  candidates: number,
  strategies: Rebalancing[],
) {
  const inputs = Array.from({ length: training.x.columns }, (_, at) => ({ name: `x${at}`, required: at === 0 }));
  const recipe: Recipe = {
    format: "opwise-recipe",
    version: 1,
    kind: "triage",
    name: "bench",
    title: "bench",
    fields: [...inputs, { name: "after", role: "outcome" }],
    triage: { before: "x0", after: "after", mcid: 1 },
    training: { mostMissing: 1 },
  };
  const tables = [training, test].map((rows) => recordsOf(rows, (label, first) => ({ after: first + 2 - 2 * label })));
  const [seconds, { report }] = await timed(() =>
    train(recipe, tables, { testTables: 1, jobs: 2, search: { candidates, strategies } }),
  );
  const peer = (candidateCount: number) =>
    askPeer("mcid_pipeline", {
      strategies,
      candidates: report.search?.candidates?.slice(0, candidateCount),
      columns: training.x.columns,
      x: save("x", training.x.values),
      labels: save("labels", training.labels),
      testX: save("test-x", test.x.values),
      testLabels: save("test-labels", test.labels),
    }) as PeerResult;
  return { seconds, ours: report.search?.strategies ?? [], peer };
}

/** With the first column always known, as a triage recipe's score must be, and about a fifth of the rows events. */
function simulatedClinic(rows: number, seed: number): Labelled {
  const shape = { rows, columns: 21, classes: 4, ordinal: 0.65, missing: 0.02 };
  const { x, labels } = simulate(shape, seed);
  for (let row = 0; row < rows; row++) if (Number.isNaN(x.values[row * 21])) x.values[row * 21] = 0;
  return { x, labels: labels.map((label) => Number(label === 0)) };
}

export async function benchSearch(opwise: Opwise): Promise<void> {
  const [training, test] = [simulatedClinic(2500, 1), simulatedClinic(450, 2)];
  const share = await runBoth(opwise, training, test, 10, ["smote"]);
  const whole = await runBoth(opwise, training, test, 100, ["smote"]);
  printHead(
    "Nested search: 9 × 6 folds on 2,500 × 21, imputation and SMOTE, 2 workers",
    "Candidates",
    "Against the peers",
  );
  printRow("the first 10, on both sides", ratio(share.peer(10).seconds, share.seconds));
  printRow("all 100, ours only", duration(whole.seconds));
}

/** Slow: a quarter of an hour for the peers with the paper's 100 candidates. */
export async function compareMcidPipeline(opwise: Opwise, candidates = 100): Promise<void> {
  if (!hasData) return;
  const table = await tableAt(opwise, nhsPath("hip", "2016-17"));
  // The score first, then 20 other inputs, as many as the paper has.
  const all = labelledOf(
    table,
    /Pre-Op Q Score|Age|Gender|Revision|VAS$|Hip Replacement Pre-Op|Mobility|Self-Care|Anxiety|Symptom/,
  );
  const rows = new Random(1).sample([...all.labels.keys()], 3000);
  const { seconds, ours, peer } = await runBoth(
    opwise,
    pick(all, rows.slice(0, 2550)),
    pick(all, rows.slice(2550)),
    candidates,
    ["weights", "smote", "undersample"],
  );
  const theirs = peer(candidates);
  const measures: Record<string, (row: Strategy) => Estimate | undefined> = {
    allRows: (row) => row.allRows.auroc,
    ...Object.fromEntries(
      ["coverage", "balancedAccuracy", "weightedF1", "auroc"].map((name) => [
        name,
        (row: Strategy) => row.highConfidence[name],
      ]),
    ),
    outerF1: ({ outerF1 }) => ({
      value: outerF1.reduce((sum, f1) => sum + f1) / outerF1.length,
      low: Math.min(...outerF1),
      high: Math.max(...outerF1),
    }),
  };
  printHead(
    `The MCID pipeline on 3,000 NHS hips, ${candidates} candidates, ${ratio(theirs.seconds, seconds)}: ours (interval) / the peers`,
    "",
    ...ours.map(({ strategy }) => strategy),
  );
  for (const [name, measure] of Object.entries(measures)) {
    printRow(
      name,
      ...ours.map((row) => {
        const { value, low, high } = measure(row) ?? {};
        return `${value?.toFixed(2) ?? "–"} (${low?.toFixed(2) ?? ""} to ${high?.toFixed(2) ?? ""}) / ${theirs.figures[row.strategy]?.[name]?.toFixed(2) ?? ""}`;
      }),
    );
  }
}
