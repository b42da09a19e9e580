import type { Data, Facts, Metrics, Pack as PackFile, Recipe, Split } from "../../generated/format.js";
import type { Details, Report } from "../study/report-data.ts";
import { type Block, type Figures, heading, list, table, text } from "./blocks.ts";
import { cohortTable, intakeBlocks } from "./cohort.ts";
import { comparisonBlocks } from "./comparisons.ts";
import { guideBlocks, shapBlocks, weightBlocks } from "./drivers.ts";
import { curveBlocks, detailBlocks, metricsTable, subgroupBlocks, verdictBlocks } from "./performance.ts";

function splitText(split: Split | undefined, rows: number, { t }: Figures): string {
  return split
    ? t(`split.${split.by}`, { training: split.training, test: split.test })
    : t("split.none", { test: rows });
}

function evidenceText(evidence: Facts["evidence"], { t }: Figures): string {
  return t("evidence.line", { level: t(`evidence.${evidence}`), meaning: t(`evidence.${evidence}.meaning`) });
}

function outcomeText(recipe: Recipe, { t, names }: Figures): string {
  if (!recipe.triage)
    return t("tripod.outcome.choice", {
      options: (recipe.options ?? []).map(({ name }) => names.option(name)).join(t("separator")),
    });
  const { before, after, mcid } = recipe.triage;
  return t("tripod.outcome.triage", {
    before: names.field(before),
    after: names.field(after),
    mcid: typeof mcid === "number" ? mcid : t("tripod.halfSd"),
  });
}

/** The items of TRIPOD+AI that the software knows. */
function methodBlocks(report: Report, figures: Figures): Block[] {
  const { t, names } = figures;
  const { recipe, cohort, fitted } = report;
  const items = {
    data: t(cohort.simulated ? "tripod.data.simulated" : "tripod.data.real", { tables: report.tables.join(", ") }),
    participants: t("tripod.participants.text", { used: cohort.used, rows: cohort.rows }),
    outcome: outcomeText(recipe, figures),
    predictors: cohort.fields.map(({ field }) => names.field(field)).join(t("separator")),
    size: splitText(report.split, report.evaluation.rows, figures),
    missing: t("tripod.missing.text"),
    model: [
      t(`tripod.model.${recipe.kind}`),
      fitted?.rounds === undefined ? "" : t("tripod.rounds", { count: fitted.rounds }),
    ].join(" "),
    imbalance: t("tripod.imbalance.text", { method: t(`rebalance.${report.rebalance ?? "none"}`) }),
    evaluation: t("tripod.evaluation.text"),
    fairness: t("tripod.fairness.text"),
    updating: t(`tripod.updating.${report.task}`),
    software: t("tripod.software.text", { seed: String(report.seed), date: report.date }),
  };
  return [
    heading(t("tripod.title")),
    ...table(
      t("tripod.caption"),
      [t("tripod.item"), t("tripod.statement")],
      Object.entries(items).map(([item, statement]) => [t(`tripod.${item}`), statement]),
    ),
    text(t("tripod.rest")),
  ];
}

/** The verdict and the tables of figures, which is what a terminal shows. */
export function summaryBlocks(report: Report, figures: Figures): Block[] {
  const { t, names } = figures;
  const { recipe, cohort, evaluation } = report;
  return [
    heading(t("report.verdict")),
    ...(cohort.simulated ? [text(t("report.simulated"), true)] : []),
    ...verdictBlocks(evaluation.verdict, recipe, figures),
    ...[...cohort.suspects, ...report.notes].map((note) => text(names.describe(note), true)),
    text(evidenceText(report.evidence, figures)),
    heading(t("report.patients")),
    ...intakeBlocks(cohort, report.tables, figures),
    heading(t("report.performance")),
    text(splitText(report.split, evaluation.rows, figures)),
    ...metricsTable(evaluation.metrics, evaluation.baseline.metrics, recipe, figures),
    ...detailBlocks(evaluation.details, figures),
    ...weightBlocks(report.fitted ?? {}, recipe, figures),
    ...comparisonBlocks(report, figures),
  ];
}

export function reportBlocks(report: Report, figures: Figures): Block[] {
  const { t } = figures;
  const guides = guideBlocks(report.fitted ?? {}, figures);
  return [
    ...summaryBlocks(report, figures),
    heading(t("report.curves")),
    ...curveBlocks(
      report.evaluation,
      report.cohort.classes.map(({ name }) => name),
      figures,
    ),
    ...subgroupBlocks(report.evaluation, figures),
    ...(report.shap.length > 0
      ? [heading(t("drivers.title")), text(t("drivers.about")), ...shapBlocks(report.shap, figures)]
      : []),
    ...(guides.length > 0 ? [heading(t("guide.title")), ...guides] : []),
    heading(t("report.cohort")),
    ...cohortTable(report.cohort, figures),
    ...methodBlocks(report, figures),
  ];
}

/** A pack's one-page label. */
export function factsBlocks({ recipe, facts, checksum }: PackFile, figures: Figures): Block[] {
  const { t, names } = figures;
  const own = names.words.text.bind(names.words);
  const { split, metrics, verdict, baseline, details = {} } = facts.validation;
  const dataText = ({ rows, description, credit }: Data) =>
    [t("facts.rows", { count: rows }), own(description), own(credit)].filter(Boolean).join(" ");
  const earlier = facts.recalibratedFrom;
  const rows = {
    use: t("intendedUse"),
    forWhom: own(recipe.about?.forWhom),
    notForWhom: own(recipe.about?.notForWhom),
    outcome: outcomeText(recipe, figures),
    evidence: evidenceText(facts.evidence, figures),
    data: dataText(facts.data),
    earlier: earlier ? `${earlier.date}. ${dataText(earlier.data)}` : "",
    test: splitText(split, split.test, figures),
    version: `${facts.date} · ${checksum.slice(0, 8)}`,
  };
  const { mcid, bandCoverage, medianError } = details as Details;
  return [
    ...table(
      own(recipe.title),
      [t("tripod.item"), t("tripod.statement")],
      Object.entries(rows)
        .filter(([, value]) => value)
        .map(([key, value]) => [t(`facts.${key}`), value]),
    ),
    heading(t("report.performance")),
    ...(facts.evidence === "demonstration"
      ? [text(t("report.simulated"), true)]
      : verdictBlocks(verdict, recipe, figures)),
    ...(facts.suspects ?? []).map((note) => text(names.describe(note), true)),
    ...metricsTable(metrics, baseline?.metrics as Metrics | undefined, recipe, figures),
    ...detailBlocks({ mcid, bandCoverage, medianError }, figures),
    ...(recipe.about?.limitations ? [heading(t("facts.limitations")), ...list(recipe.about.limitations.map(own))] : []),
  ];
}
