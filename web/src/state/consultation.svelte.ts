import {
  type Pack,
  type Patients,
  type Result,
  type RunOptions,
  type Section,
  type Slot,
  slotsOf,
  type Table,
  type Values,
  Vocabulary,
} from "opwise";
import { language, t } from "./language.svelte.ts";
import { shelf } from "./shelf.svelte.ts";

export type Answers = Record<string, string>;

export interface Step extends Pick<Section, "name" | "help" | "answeredBy"> {
  label?: Section["label"];
  slots: Slot[];
}

const carriedKey = "opwise-answers-during-update";

/** The recipe's sections, then any fields that are in none. */
function sectionsOf(slots: Slot[], sections: Section[] = []): Step[] {
  return [
    ...sections.map((section) => ({ ...section, slots: slots.filter(({ field }) => field.section === section.name) })),
    { name: "", slots: slots.filter(({ field }) => !sections.some(({ name }) => name === field.section)) },
  ].filter((section) => section.slots.length > 0);
}

/** A patient gets a few questions at a time. What the clinic fills in stays together. */
function stepsOf(section: Step): Step[] {
  const size = section.answeredBy === "clinician" ? Infinity : 6;
  const { slots } = section;
  return slots.length === 0
    ? []
    : [{ ...section, slots: slots.slice(0, size) }, ...stepsOf({ ...section, slots: slots.slice(size) })];
}

/** Everything that belongs to one patient. It lives in memory only. */
class Patient {
  answers = $state<Answers>({});
  whatIf = $state<Answers>({});
  pair = $state<[string, string]>();
  decision = $state("");
  disagreement = $state("");
  isExample = $state(false);

  constructor(values: Values = {}, isExample = false) {
    this.answers = Object.fromEntries(Object.entries(values).map(([name, value]) => [name, String(value ?? "")]));
    this.isExample = isExample;
  }
}

export class Consultation {
  readonly id: string;
  readonly pack: Pack;
  readonly slots: Slot[];
  readonly sections: Step[];
  readonly steps: Step[];
  patient = $state.raw(new Patient());
  /** The surgeon's, so they outlast a patient. */
  stance = $state<Pick<RunOptions, "profile" | "weights">>({});

  /** The table that patients are being loaded from. */
  list = $state.raw<Table>();

  readonly names = $derived.by(() => new Vocabulary(this.pack.recipe, language.words, { fieldNames: false }));
  readonly result = $derived.by(() => this.run(this.patient.answers));
  readonly started = $derived(Object.values(this.patient.answers).some(Boolean));

  constructor(id: string, pack: Pack) {
    this.id = id;
    this.pack = pack;
    this.slots = slotsOf(pack.recipe).filter(
      ({ field }) => (field.role ?? "input") === "input" && field.formula === undefined && field.type !== "text",
    );
    this.sections = sectionsOf(this.slots, pack.recipe.sections);
    this.steps = this.sections.flatMap(stepsOf);
  }

  get demonstration(): boolean {
    return this.pack.facts.evidence === "demonstration";
  }

  get hasOwnAnswers(): boolean {
    return this.started && !this.patient.isExample;
  }

  /** Asks first where that would lose a patient's answers. */
  mayClear(question = "case.replace"): boolean {
    return !this.hasOwnAnswers || confirm(t(question));
  }

  /** The pack reads the row, so its headers and codes become the form's. A faulty value comes along to be put right. */
  answersIn(row: Patients): Values {
    const [{ values = {}, problems = [] } = {}] = this.pack.run(row, { detail: true });
    for (const problem of problems) values[problem.field] = (problem.value as string | number | undefined) ?? "";
    const given = this.slots.filter(({ name, field }) => values[name] !== field.default);
    return Object.fromEntries(given.map(({ name }) => [name, values[name] ?? ""]));
  }

  run(answers: Answers, options: RunOptions = {}): Result {
    const record = Object.fromEntries(this.slots.map(({ name }) => [name, answers[name]]));
    const [result] = this.pack.run([record], { detail: true, translator: language.words, ...this.stance, ...options });
    return result ?? { status: "refused", evidence: this.pack.facts.evidence };
  }

  begin(values?: Values, isExample = false): void {
    this.patient = new Patient(values, isExample);
  }

  /** A value with its unit, or both sides' values, as the model understood them. */
  shown(group: string, values = this.result.values ?? {}): string {
    const own = slotsOf(this.pack.recipe).filter(({ name, field }) => name === group || field.name === group);
    return own
      .flatMap(({ name }) => (values[name] === undefined ? [] : this.names.value(name, values[name])))
      .join(" / ");
  }
}

const open: Consultation[] = [];

function takeCarried(): Record<string, Answers | undefined> {
  try {
    const carried = sessionStorage.getItem(carriedKey) ?? "{}";
    sessionStorage.removeItem(carriedKey);
    return JSON.parse(carried) as Record<string, Answers>;
  } catch {
    return {};
  }
}

let carried = takeCarried();

export async function consultationFor(id: string): Promise<Consultation> {
  const pack = await shelf.open(id);
  const existing = open.find((consultation) => consultation.id === id);
  if (existing) return existing;
  const consultation = new Consultation(id, pack);
  consultation.begin(carried[id]);
  open.push(consultation);
  return consultation;
}

/** In every pack, so that nothing of one patient is left for the next. */
export function clearAllPatients(): void {
  carried = {};
  for (const consultation of open) {
    consultation.begin();
    consultation.list = undefined;
  }
}

export function hasAnswers(): boolean {
  return open.some(({ hasOwnAnswers }) => hasOwnAnswers);
}

/** Only when the user agrees to an update, and only until the page has loaded again. */
export function carryAnswersOverReload(): void {
  sessionStorage.setItem(
    carriedKey,
    JSON.stringify(Object.fromEntries(open.map(({ id, patient }) => [id, patient.answers]))),
  );
}
