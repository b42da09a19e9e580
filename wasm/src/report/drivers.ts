import type { ShapSummary } from "../study/report-data.ts";
import { type Block, type Chart, type Figures, heading, table } from "./blocks.ts";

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
