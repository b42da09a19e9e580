import {
  type Coded,
  type Inspection,
  type PackFile,
  pickRows,
  type Progress,
  type Rebalancing,
  type Recipe,
  type RecipeRequest,
  type Report,
  shippedRecipes,
  type StudySettings,
  type Table,
} from "opwise";
import { download, readTableFile } from "../shared/files.ts";
import { Attempt } from "../state/attempt.svelte.ts";
import { engine } from "../state/engine.ts";
import { language } from "../state/language.svelte.ts";
import { shelf } from "../state/shelf.svelte.ts";

export type Task = "validate" | "recalibrate" | "train" | "score";

interface Choices {
  seed: number;
  split: "random" | "date" | "site" | "table";
  rebalance: Rebalancing;
  search: boolean;
  compare: boolean;
  simulated: boolean;
  description: string;
}

/** The studio's work. It outlives the screen, and neither a failure nor a cancellation changes it. */
class Studio {
  tables = $state.raw<Table[]>([]);
  task = $state<Task>("train");
  /** The shipped recipe's name, "own" for one from a file, or "new" for one built here. */
  recipeName = $state("");
  packId = $state("hip");
  recipe = $state.raw<Recipe>();
  pack = $state.raw<PackFile>();
  request = $state<RecipeRequest>({ kind: "selection", better: "higher", drop: [], keep: [] });
  recipeNotes = $state.raw<Coded[]>([]);
  columns = $state<Record<string, string | null>>({});
  without = $state<string[]>([]);
  booster = $state.raw<{ name: string; text: string }>();
  choices = $state<Choices>({
    seed: 0,
    split: "random",
    rebalance: "none",
    search: false,
    compare: false,
    simulated: false,
    description: "",
  });

  inspection = $state.raw<Inspection>();
  progress = $state.raw<Progress>();
  outcome = $state.raw<{ report: Report; pack?: PackFile; packId?: string }>();

  readonly reading = new Attempt();
  readonly choosing = new Attempt();
  readonly inspecting = new Attempt();
  readonly running = new Attempt();
  #run: AbortController | undefined;

  readonly headers = $derived(
    (this.tables[0]?.headers ?? []).filter((header, at, all) => header !== "" && all.indexOf(header) === at),
  );

  /** The recipe that the chosen task works with. */
  readonly subject = $derived(this.task === "train" ? this.recipe : this.pack?.recipe);

  readonly settings = $derived.by((): StudySettings => {
    const { seed, split, rebalance, search, compare, simulated, description } = this.choices;
    const common = { seed, simulated, columns: { ...this.columns } };
    if (this.task === "validate" || this.task === "score") return common;
    const learning = {
      ...common,
      ...(split === "table" ? { testTables: 1 } : { split }),
      data: description ? { description } : undefined,
    };
    if (this.task === "recalibrate") return learning;
    const kind = this.recipe?.kind;
    const boosted = kind !== "recommendation";
    return {
      ...learning,
      without: [...this.without],
      compare: compare && kind !== "triage",
      ...(boosted
        ? { search, xgboost: this.booster?.text, rebalance: rebalance === "none" ? undefined : rebalance }
        : {}),
    };
  });

  async addFiles(files: File[]): Promise<void> {
    for (const file of files) this.tables = [...this.tables, await readTableFile(file)];
    if (this.recipeName === "") await this.#guessRecipe();
  }

  removeTable(table: Table): void {
    this.tables = this.tables.filter((other) => other !== table);
    if (this.tables.length > 0) return;
    this.useRecipe("", undefined);
    this.#forgetMatch();
  }

  useRecipe(name: string, recipe: Recipe | undefined, notes: Coded[] = []): void {
    this.recipeName = name;
    this.recipe = recipe;
    this.recipeNotes = notes;
    if (this.task === "train") this.#forgetMatch();
  }

  async chooseRecipe(name: string): Promise<void> {
    this.useRecipe(name, shippedRecipes.includes(name) ? await (await engine()).openRecipe(name) : undefined);
  }

  async choosePack(id: string): Promise<void> {
    this.packId = id;
    this.pack = undefined;
    this.#forgetMatch();
    const { file } = await shelf.open(id);
    // A later choice can have overtaken this one.
    if (this.packId === id) this.pack = file;
  }

  async chooseTask(task: Task): Promise<void> {
    const sameRecipe = task !== "train" && this.task !== "train";
    this.task = task;
    if (sameRecipe) return;
    if (task === "train") this.#forgetMatch();
    else await this.choosePack(this.packId);
  }

  async buildRecipe(): Promise<void> {
    const given = Object.entries($state.snapshot(this.request)).filter(
      ([, value]: [string, unknown]) => value !== null && value !== "",
    );
    const { recipe, notes } = await (await engine()).inferRecipe(this.tables, Object.fromEntries(given));
    this.useRecipe("new", recipe, notes);
  }

  /** Returns the way to abandon it. */
  inspect(tables: Table[], settings: StudySettings, subject: Recipe | undefined): () => void {
    const [task, source] =
      this.task === "train"
        ? (["train", this.recipe] as const)
        : ([this.task === "score" ? "validate" : this.task, this.pack] as const);
    const controller = new AbortController();
    void this.inspecting.run(async () => {
      const found =
        source && subject && tables.length > 0
          ? await (await engine()).inspect(task, source, tables, { ...settings, signal: controller.signal })
          : undefined;
      this.inspection = found;
    });
    return () => {
      controller.abort();
    };
  }

  async start(): Promise<void> {
    const { task, tables, recipe, pack } = this;
    const options = {
      ...this.settings,
      signal: (this.#run = new AbortController()).signal,
      onProgress: (progress: Progress) => (this.progress = progress),
    };
    const opwise = await engine();
    this.progress = undefined;
    if (task === "validate" && pack) this.outcome = { report: await opwise.validate(pack, tables, options) };
    const trained =
      task === "train"
        ? recipe && (await opwise.train(recipe, tables, options))
        : task === "recalibrate" && pack && (await opwise.recalibrate(pack, tables, options));
    if (trained) this.outcome = { ...trained, packId: await shelf.add(trained.pack) };
  }

  async scoreLists(format: "csv" | "xlsx"): Promise<void> {
    const options = {
      format,
      columns: this.settings.columns,
      translator: language.words,
      signal: (this.#run = new AbortController()).signal,
    };
    this.progress = undefined;
    for (const table of this.tables) {
      if (this.pack)
        download(
          `${table.name.replace(/\..*$/, "")}-results.${format}`,
          await (await engine()).scoreList(this.pack, table, options),
          "application/octet-stream",
        );
    }
  }

  cancel(): void {
    this.#run?.abort();
  }

  #forgetMatch(): void {
    this.columns = {};
    this.without = [];
    this.inspection = undefined;
  }

  /** The shipped recipe that finds the most of its columns, if it finds all that it must have. */
  async #guessRecipe(): Promise<void> {
    const opwise = await engine();
    const firstRow = this.tables.slice(0, 1).map((table) => pickRows(table, table.rows > 0 ? [0] : []));
    let best = { name: "new", found: 0 };
    for (const name of shippedRecipes) {
      const { match, problem } = await opwise.inspect("train", name, firstRow);
      const found = match.filter(({ header }) => header !== null).length;
      if (problem?.code !== "missing_column" && found > best.found) best = { name, found };
    }
    // The guess takes a moment, and never overrules what the user has chosen meanwhile.
    if (this.recipeName === "") await this.chooseRecipe(best.name);
    if (this.task === "train" && shelf.entries.some(({ id }) => id === best.name)) await this.choosePack(best.name);
  }
}

export const studio = new Studio();
