import type { Metrics, Recipe, Verdict } from "../../generated/format.js";
import type { Details, Evaluation, Point } from "../study/report-data.ts";
import { type Block, type Chart, type Figures, heading, list, type Series, table, text } from "./blocks.ts";

const shares = new Set(["accuracy", "top2", "top3", "coverage"]);

export function metricCell(figures: Figures, metrics: Metrics | undefined, name: string): string {
  return shares.has(name) ? figures.share(metrics?.[name]) : figures.estimate(metrics?.[name]);
}

export function verdictBlocks(verdict: Verdict, recipe: Recipe, { t, count }: Figures): Block[] {
  return list([
    t(`verdict.better.${verdict.betterThanBaseline}`, {
      baseline: t(recipe.kind === "triage" ? "verdict.scoreAlone" : "verdict.baseRates"),
    }),
    t(`verdict.calibrated.${verdict.calibrated}`),
    t(`verdict.events.${verdict.enoughEvents}`, { count: count(verdict.fewestEvents), wanted: verdict.eventsWanted }),
  ]);
}

export function metricsTable(
  metrics: Metrics,
  baseline: Metrics | undefined,
  recipe: Recipe,
  figures: Figures,
): Block[] {
  const { t } = figures;
  const binary = ["auroc", "auprc", "brier", "logLoss", "ece", "observedOverExpected", "slope"];
  const ranking = ["accuracy", "kappa", "rci", "logLoss", "slope"];
  const classes = recipe.options?.length ?? 2;
  const names = new Set([
    ...(recipe.kind === "triage" ? [] : ranking),
    ...(classes === 2 ? binary : ["top2", "top3"].slice(0, classes - 2)),
  ]);
  return table(
    t("report.metrics"),
    [t("report.measure"), t("report.model"), t("report.baseline")],
    [...names].map((name) => [
      t(`metric.${name}`),
      metricCell(figures, metrics, name),
      baseline && name in baseline ? metricCell(figures, baseline, name) : "–",
    ]),
  );
}

/** What only one kind of pack has. */
export function detailBlocks(details: Details, figures: Figures): Block[] {
  const { t, share, count, number, names } = figures;
  const tops = ["accuracy", "top2", "top3"] as const;
  const topHead = tops.map((name) => t(`metric.${name}`));
  const { panel, byRank = [], priorAlone, leadingFactor } = details;
  const outcomes = [...new Set(byRank.flatMap((row) => Object.keys(row.outcomes)))];
  const panelRows = panel ? [{ ...panel.model, name: t("report.model") }, ...panel.members] : [];
  return [
    ...list([
      ...(details.mcid
        ? [t("details.mcid", { values: details.mcid.map((value) => number(value)).join(t("separator")) })]
        : []),
      ...(details.bandCoverage
        ? [t("details.band", { share: share(details.bandCoverage), error: number(details.medianError ?? NaN, 1) })]
        : []),
      ...(details.againstRules ? [t("details.againstRules", { share: share(details.againstRules) })] : []),
      ...(leadingFactor
        ? [t("details.leadingFactor", { share: share(leadingFactor.agreement), count: count(leadingFactor.patients) })]
        : []),
    ]),
    ...table(
      t("details.zones"),
      [t("details.zone"), t("report.rows"), t("class.miss")],
      (details.zones ?? []).map((row) => [t(`zone.${row.zone}`), count(row.patients), share(row.missed)]),
    ),
    ...table(
      t("details.priorAlone"),
      ["", ...topHead],
      priorAlone ? [[t("dimension.prior"), ...tops.map((name) => share(priorAlone[name]))]] : [],
    ),
    ...table(
      t("details.panel", { count: panel?.tied ?? 0 }),
      ["", t("report.rows"), ...topHead],
      panelRows.map((row) => [row.name, number(row.cases), ...tops.map((name) => share(row[name]))]),
    ),
    ...table(
      t("details.byRank"),
      [
        t("details.rank"),
        t("report.rows"),
        ...outcomes.map((name) => (names.field(name) === name ? names.dimension(name) : names.field(name))),
      ],
      outcomes.length === 0
        ? []
        : byRank.map((row) => [
            row.rank > 3 ? t("details.lower") : number(row.rank),
            count(row.patients),
            ...outcomes.map((name) => figures.estimate(row.outcomes[name], 2)),
          ]),
    ),
  ];
}

function curveCharts({ byClass, coverage }: Evaluation, { t, names }: Figures): Chart[] {
  const drawn = byClass
    .slice(0, 6)
    .flatMap(({ name, curves }) => (curves ? [{ label: names.option(name), ...curves }] : []));
  const [only] = drawn.length === 1 ? drawn : [];
  const reference = (label: string, points: Point[]): Series => ({ label, points, reference: true });
  const diagonal = (label: string, end: number) =>
    reference(label, [
      [0, 0],
      [end, end],
    ]);
  const lines = (name: string, series: Series[], yRange?: Point): Chart => ({
    type: "lines",
    title: t(`chart.${name}`),
    x: t(`chart.${name}.x`),
    y: t(`chart.${name}.y`),
    series,
    yRange,
  });
  const calibration = drawn.map(({ label, calibration: bins }): Series => ({
    label,
    points: bins.map(({ predicted, observed }) => [predicted, observed?.value ?? 0]),
    intervals: bins.map(({ observed }) => [observed?.low ?? 0, observed?.high ?? 0]),
  }));
  const top = Math.max(...drawn.map(({ prevalence }) => prevalence));
  if (drawn.length === 0) return [];
  return [
    lines("roc", [...drawn.map(({ label, roc }) => ({ label, points: roc })), diagonal(t("chart.chance"), 1)]),
    lines(
      "pr",
      drawn.map(({ label, precisionRecall }) => ({ label, points: precisionRecall })),
      [0, 1],
    ),
    lines("calibration", [
      ...calibration,
      diagonal(t("chart.ideal"), Math.max(...calibration.flatMap(({ points }) => points.flat()))),
    ]),
    lines(
      "decision",
      [
        ...drawn.map(({ label, netBenefit }) => ({ label, points: netBenefit })),
        ...(only ? [reference(t("chart.flagAll"), only.netBenefitOfAll)] : []),
      ],
      [-top / 4, top * 1.1],
    ),
    lines(
      "coverage",
      [
        { label: t("metric.accuracy"), points: coverage.map((row) => [row.threshold, row.accuracy]) },
        { label: t("metric.coverage"), points: coverage.map((row) => [row.threshold, row.coverage]) },
      ],
      [0, 1],
    ),
  ];
}

export function curveBlocks(evaluation: Evaluation, classes: string[], figures: Figures): Block[] {
  const { t, names, count, estimate } = figures;
  const labels = classes.map((name) => names.option(name));
  const perClass = ["auroc", "auprc", "observedOverExpected"] as const;
  return [
    { type: "charts", charts: curveCharts(evaluation, figures) },
    ...table(
      t("report.confusion"),
      [t("report.actual"), ...labels],
      evaluation.confusion.map((row, index) => [labels[index] ?? "", ...row.map(count)]),
    ),
    ...table(
      t("report.byClass"),
      ["", t("report.rows"), ...perClass.map((name) => t(`metric.${name}`))],
      classes.length > 2
        ? evaluation.byClass.map((row) => [
            names.option(row.name),
            count(row.events),
            ...perClass.map((name) => estimate(row[name])),
          ])
        : [],
    ),
  ];
}

export function subgroupBlocks({ subgroups, confusion }: Evaluation, figures: Figures): Block[] {
  const { t, names } = figures;
  const metrics =
    confusion.length === 2 ? ["auroc", "observedOverExpected", "brier"] : ["accuracy", "kappa", "logLoss"];
  return [
    heading(t("report.subgroups")),
    ...(subgroups.length === 0 ? [text(t("report.noSubgroups"))] : []),
    ...subgroups.flatMap(({ field, groups, of }) =>
      table(
        groups.length < of
          ? t("report.largestGroups", { field: names.field(field), count: groups.length, of })
          : names.field(field),
        ["", t("report.rows"), ...metrics.map((name) => t(`metric.${name}`))],
        groups.map((group) => [
          figures.group(field, group.value),
          figures.count(group.patients),
          ...metrics.map((name) => metricCell(figures, group.metrics, name)),
        ]),
      ),
    ),
  ];
}
