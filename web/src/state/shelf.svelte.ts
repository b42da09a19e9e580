import { del, entries, set } from "idb-keyval";
import { type Facts, OpwiseError, type Pack, type PackFile, packText, type Recipe } from "opwise";
import { Attempt } from "./attempt.svelte.ts";
import { engine } from "./engine.ts";

export interface Entry extends Pick<Recipe, "title" | "about"> {
  id: string;
  evidence: Facts["evidence"];
  origin: "shipped" | "clinic" | "kept" | "unsaved";
  /** A shipped name, or the pack's text. */
  source: string;
}

declare const SHIPPED: Pick<Entry, "id" | "evidence" | "title" | "about">[];

async function entryOf(id: string, origin: Entry["origin"], source: string): Promise<Entry> {
  const pack = await (await engine()).openPack(source);
  pack.dispose();
  return { id, origin, source, evidence: pack.facts.evidence, title: pack.recipe.title, about: pack.recipe.about };
}

async function fetchText(name: string): Promise<string> {
  const response = await fetch(`packs/${encodeURIComponent(name)}`, { cache: "no-cache" }).catch(() => undefined);
  if (!response?.ok) throw new OpwiseError({ code: "cannot_fetch", file: `packs/${name}` });
  return response.text();
}

/** The files that packs/index.json lists, beside the site. */
async function clinicFiles(): Promise<string[]> {
  const text = await fetchText("index.json").catch(() => "[]");
  try {
    return (JSON.parse(text) as unknown[]).map(String);
  } catch {
    throw new OpwiseError({ code: "bad_json", cause: "packs/index.json" });
  }
}

/** Every pack that this page can open. */
class Shelf {
  entries = $state.raw<Entry[]>(SHIPPED.map((entry) => ({ ...entry, origin: "shipped", source: entry.id })));
  readonly loading = new Attempt();
  #refreshed: Promise<void> | undefined;
  #packs: Record<string, Promise<Pack> | undefined> = {};

  /** One faulty pack is reported, and hides none of the others. */
  refresh(): Promise<void> {
    return (this.#refreshed = this.loading.run(async () => {
      const kept = await entries<string, string>().catch(() => []);
      const fromClinic = async (name: string) =>
        entryOf(`clinic-${encodeURIComponent(name)}`, "clinic", await fetchText(name));
      const listed = clinicFiles();
      const found = await Promise.allSettled([
        ...(await listed.catch(() => [])).map(fromClinic),
        ...kept.filter(([id]) => id.startsWith("pack-")).map(([id, text]) => entryOf(id, "kept", text)),
      ]);
      for (const outcome of found) if (outcome.status === "fulfilled") this.#put(outcome.value);
      await Promise.all([listed, engine()]);
      for (const outcome of found) if (outcome.status === "rejected") throw outcome.reason;
    }));
  }

  async open(id: string): Promise<Pack> {
    const find = () => this.entries.find((entry) => entry.id === id);
    if (!find()) await this.#refreshed;
    const source = find()?.source;
    if (source === undefined) throw new OpwiseError({ code: "no_such_pack" });
    const opening = (this.#packs[id] ??= engine().then((opwise) => opwise.openPack(source)));
    opening.catch(() => (this.#packs[id] = undefined));
    return opening;
  }

  /** For as long as the page is open, unless it is then kept. */
  async add(source: PackFile | string): Promise<string> {
    const text = typeof source === "string" ? source : packText(source);
    const id = this.entries.find((entry) => entry.source === text)?.id;
    if (id !== undefined) return id;
    const entry = await entryOf(`pack-${Date.now().toString(36)}`, "unsaved", text);
    this.#put(entry);
    return entry.id;
  }

  /** Under a key of its own and in one transaction, so that a failure cannot touch another pack. */
  async keep(id: string): Promise<void> {
    const entry = this.entries.find((other) => other.id === id);
    if (entry?.origin !== "unsaved") return;
    await set(id, entry.source).catch(() => {
      throw new OpwiseError({ code: "storage_full" });
    });
    this.#put({ ...entry, origin: "kept" });
  }

  async remove(id: string): Promise<void> {
    await del(id);
    this.entries = this.entries.filter((entry) => entry.id !== id);
  }

  #put(entry: Entry): void {
    const at = this.entries.findIndex(({ id }) => id === entry.id);
    this.entries = at < 0 ? [...this.entries, entry] : this.entries.with(at, entry);
  }
}

export const shelf = new Shelf();
