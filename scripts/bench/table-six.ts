import type { Estimate, Opwise, Strategy } from "opwise";
import { hasData, nhsPath, tableAt } from "../data.ts";
import { Random } from "../random.ts";
import { printHead, printRow, ratio } from "./harness.ts";
import { labelledOf } from "./nhs.ts";
import { type PeerStrategy, runBoth } from "./search.ts";
import { pick } from "./shapes.ts";

const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;
const figure = (value?: number | null, digits = 2) => value?.toFixed(digits) ?? "–";
const range = (values: number[]) => `${figure(Math.min(...values))} to ${figure(Math.max(...values))}`;

function besidePeer(ours: Estimate | undefined, ...theirs: (number | undefined)[]): string {
  const own = ours ? `${figure(ours.value)} (${figure(ours.low)} to ${figure(ours.high)})` : "–";
  return [own, ...theirs.map((value) => figure(value))].join(" / ");
}

function onTestRows(name: string, estimateOf = (ours: Strategy) => ours.highConfidence[name]) {
  return (ours: Strategy, { ourWinner, ownWinner }: PeerStrategy) =>
    besidePeer(estimateOf(ours), ourWinner[name], ownWinner[name]);
}

const measures: Record<string, (ours: Strategy, theirs: PeerStrategy) => string> = {
  "AUROC, all test rows": onTestRows("allRows", (ours) => ours.allRows.auroc),
  "Coverage at high confidence": onTestRows("coverage"),
  "Balanced accuracy there": onTestRows("balancedAccuracy"),
  "Weighted F1 there": onTestRows("weightedF1"),
  "AUROC there": onTestRows("auroc"),
  "F1 in the outer folds (range) / the peers'": ({ outerF1 }, { ownWinner }) =>
    `${figure(mean(outerF1))} (${range(outerF1)}) / ${figure(ownWinner.outerF1)}`,
  "A candidate's inner F1: mean gap to the peers' / their standard error": (ours, { innerF1, standardError }) =>
    `${figure(mean(innerF1.map((f1, at) => Math.abs(f1 - (ours.innerF1[at] ?? NaN)))), 3)} / ${figure(standardError, 3)}`,
  "The peers' candidates within that error of their best: count, coverage": (_, { tiedCoverages }) =>
    `${tiedCoverages.length}, ${range(tiedCoverages)}`,
};

/** Slow: a quarter of an hour for the peers with the paper's 100 candidates. */
export async function compareMcidPipeline(opwise: Opwise, candidates = 100): Promise<void> {
  if (!hasData) return;
  // The score first, then 20 other inputs, as many as the paper has.
  const all = labelledOf(
    await tableAt(opwise, nhsPath("hip", "2016-17")),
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
  const theirs = peer();
  printHead(
    `The MCID pipeline on 3,000 NHS hips, ${candidates} candidates, ${ratio(theirs.seconds, seconds)}: ` +
      "ours (interval) / the peers with our winner / with their own",
    "",
    ...ours.map(({ strategy }) => strategy),
  );
  for (const [name, measure] of Object.entries(measures)) {
    printRow(name, ...theirs.figures.flatMap((figures, at) => (ours[at] ? measure(ours[at], figures) : [])));
  }
}
