import type { Details } from "../study/report-data.ts";
import { type Block, type Figures, list, table } from "./blocks.ts";
import { tops } from "./performance.ts";

/** What only one kind of pack has. */
export function detailBlocks(details: Details, figures: Figures): Block[] {
  const { t, share, count, number, names } = figures;
  const topHead = tops.map((name) => t(`metric.${name}`));
  const { panel, byRank = [], priorAlone, leadingFactor } = details;
  const outcomes = [...new Set(byRank.flatMap((row) => Object.keys(row.outcomes)))];
  const panelRows = panel ? [{ ...panel.model, name: t("report.model") }, ...panel.members] : [];
  return [
    ...list([
      ...(details.mcid ? [t("details.mcid", { values: names.mcids(details.mcid) })] : []),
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
