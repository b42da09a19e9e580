import type { Recipe } from "../../generated/format.js";
import type { Fitted, FittedWeights, GuideNode } from "../results.ts";
import type { ShapSummary } from "../study/report-data.ts";
import { type Block, type Chart, type Figures, heading, table, text, type TreeNode } from "./blocks.ts";

function effectCharts({ importance, effects = [], clusters = [] }: ShapSummary, figures: Figures): Chart[] {
  const { t, names } = figures;
  const push = t("chart.push");
  const rows = effects.map(({ field, group, bands }) => ({
    label: names.field(group),
    bands: bands.map((band) => ({ ...band, label: figures.group(field, band.value) })),
  }));
  const charts: Chart[] = [
    {
      type: "bars",
      title: t("chart.importance"),
      x: t("chart.importance.x"),
      bars: importance.slice(0, 12).map(({ field, value }) => ({ label: names.field(field), value })),
    },
  ];
  if (rows.length === 0) return charts;
  return [
    ...charts,
    { type: "swarm", title: t("chart.beeswarm"), x: push, rows },
    {
      type: "forces",
      title: t("chart.clusters"),
      x: t("chart.clusters.x"),
      y: t("chart.clusters.y"),
      fields: rows.slice(0, 5).map(({ label }) => label),
      groups: clusters,
    },
    ...rows.slice(0, 3).map(({ label, bands }): Chart => ({
      type: "lines",
      title: t("chart.dependence", { field: label }),
      x: label,
      y: push,
      categories: bands.map((band) => band.label),
      series: [
        {
          label: t("chart.dependence.series"),
          points: bands.map(({ mean }, index) => [index, mean]),
          intervals: bands.map(({ low, high }) => [low, high]),
        },
      ],
    })),
  ];
}

export function shapBlocks(summaries: ShapSummary[], figures: Figures): Block[] {
  const { t, names, number } = figures;
  return summaries.flatMap((summary): Block[] => [
    heading(t("drivers.towards", { option: names.option(summary.name) }), 3),
    { type: "charts", charts: effectCharts(summary, figures) },
    ...table(
      t("drivers.bySurgeon"),
      [
        t("field.surgeon"),
        ...summary.importance.slice(0, summary.bySurgeon[0]?.values.length).map(({ field }) => names.field(field)),
      ],
      summary.bySurgeon.map(({ name, values }) => [
        figures.group("surgeon", name),
        ...values.map((value) => number(value, 2)),
      ]),
    ),
  ]);
}

export function weightBlocks(
  { centre, surgeons = [], spreads = [] }: Fitted,
  recipe: Recipe,
  { t, names, number, estimate }: Figures,
): Block[] {
  const dimensions = recipe.recommendation?.dimensions.map(({ name }) => name) ?? [];
  if (!centre || dimensions.length === 0) return [];
  const cells = ({ weights }: FittedWeights) =>
    dimensions.map((name) => {
      const { value = NaN, low = null, high = null, assumed } = weights[name] ?? {};
      return assumed ? t("weights.assumed", { value }) : estimate({ value, low, high }, 2);
    });
  const influence = ({ weights }: FittedWeights) =>
    dimensions.map((name, index) => number((weights[name]?.value ?? NaN) * (spreads[index] ?? NaN), 2));
  const stances = [{ ...centre, name: t("profile.centre"), cases: undefined }, ...surgeons];
  const head = dimensions.map((name) => names.dimension(name));
  return [
    ...table(
      t("weights.title"),
      ["", t("report.rows"), ...head],
      stances.map((row) => [row.name, row.cases ? number(row.cases) : "", ...cells(row)]),
    ),
    ...table(
      t("weights.influence"),
      ["", ...head],
      stances.map((row) => [row.name, ...influence(row)]),
    ),
    text(t(recipe.recommendation?.fit === "plain" ? "weights.plain" : "weights.anchored")),
  ];
}

function questionOf({ field = "", atMost, among = [] }: GuideNode, { t, names }: Figures): string {
  if (atMost !== undefined) return t("guide.atMost", { field: names.field(field), value: names.value(field, atMost) });
  return t("guide.among", {
    field: names.field(field),
    value: names.words.list(
      among.map((choice) => names.value(field, choice)),
      "disjunction",
    ),
  });
}

export interface GuideView {
  depth?: number;
  /** A patient's answers from the root; their nodes are marked. */
  path?: string[];
  /** Leave out everything off that path. */
  pathOnly?: boolean;
}

export function guideTree(
  node: GuideNode,
  figures: Figures,
  { depth = Infinity, path, pathOnly = false }: GuideView,
  answer = "",
): TreeNode {
  const { t } = figures;
  const rate =
    node.rate === undefined
      ? t("guide.tooFew")
      : t("guide.rate", { count: Math.round(100 * node.rate), patients: node.patients ?? 0 });
  const asks = node.field !== undefined && depth > 0;
  const children = (["yes", "no"] as const).flatMap((side) => {
    const child = node[side];
    const onward = path?.[0] === side ? path.slice(1) : undefined;
    return asks && child && (onward || !pathOnly)
      ? [guideTree(child, figures, { depth: depth - 1, path: onward, pathOnly }, t(`guide.${side}`))]
      : [];
  });
  const parts = [
    answer,
    rate,
    asks ? questionOf(node, figures) : "",
    asks && path?.length === 0 ? t("guide.stops") : "",
  ];
  return { text: parts.filter(Boolean).join(" "), children, marked: path !== undefined };
}

/** With `paths`, one patient's way through each tree. */
export function guideBlocks({ guides }: Fitted, figures: Figures, paths?: Record<string, string[]>): Block[] {
  const { assessment, frugal } = guides ?? {};
  if (!assessment || !frugal) return [];
  const tree = (title: string, root: GuideNode, view: GuideView, folded = false): Block => ({
    type: "tree",
    title: figures.t(`guide.${title}`),
    root: guideTree(root, figures, view),
    folded,
  });
  return [
    text(figures.t("guide.about")),
    tree("frugal", frugal, { path: paths?.frugal }),
    paths
      ? tree("path", assessment, { path: paths.assessment, pathOnly: true })
      : tree("simplified", assessment, { depth: 3 }),
    tree("whole", assessment, { path: paths?.assessment }, true),
  ];
}
