import { once } from "node:events";
import { load } from "../opwise.ts";
import type { Pack, RunOptions } from "../pack.ts";
import { printable } from "../report/text.ts";
import { shippedPacks } from "../shipped.ts";
import type { Table } from "../tables/table.ts";
import type { Translator } from "../translator.ts";
import { slotsOf, Vocabulary } from "../vocabulary.ts";
import { nameOrText, readTables, requireWritable, writeWhole } from "./files.ts";
import { resultText } from "./result-text.ts";

export interface RunFlags extends Pick<RunOptions, "detail" | "profile" | "decideBy"> {
  json?: boolean;
  out?: string;
  column?: Record<string, string>;
  weight?: Record<string, string>;
}

async function print(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

/** A misspelt header would otherwise pass for an input that was not answered. */
function warnOfUnmatched(pack: Pack, table: Table, options: RunOptions, words: Translator): void {
  const match = pack.match(table, options);
  const found = table.headers.filter((name) => name !== "" && !match.some(({ header }) => header === name));
  const fields = slotsOf(pack.recipe)
    .filter(({ field }) => (field.role ?? "input") === "input" && !field.sumOf)
    .flatMap(({ name }) => (match.some(({ field, header }) => field === name && header === null) ? name : []));
  if (found.length > 0 && fields.length > 0)
    console.error(printable(new Vocabulary(pack.recipe, words).describe({ code: "unmatched", found, fields })));
}

export async function run(
  source: string,
  path: string,
  { json, out, column, weight = {}, detail, profile, decideBy }: RunFlags,
  words: Translator,
): Promise<void> {
  await requireWritable([out], [path, source]);
  const opwise = await load();
  const pack = await opwise.openPack(await nameOrText(source, shippedPacks));
  const [table] = await readTables(opwise, [path], words);
  if (!table) return;
  const weights = Object.fromEntries(Object.entries(weight).map(([name, value]) => [name, Number(value)]));
  const options: RunOptions = { columns: column, weights, profile, decideBy, translator: words };
  warnOfUnmatched(pack, table, options, words);
  if (out) {
    const { scoreToSpreadsheet } = await import("../tables/export.ts");
    await writeWhole(out, await scoreToSpreadsheet(pack, table, /\.xlsx$/i.test(out) ? "xlsx" : "csv", options));
    console.error(words.t("cli.wrote", { file: out }));
    if (!json) return;
  }

  const names = new Vocabulary(pack.recipe, words);
  const level = names.evidence(pack.facts.evidence);
  let opening = json ? "[" : `${printable(words.text(pack.recipe.title))}\n${level}\n${words.t("intendedUse")}\n`;
  let rows = 0;
  let refused = 0;
  for (const batch of pack.batches(table, { ...options, detail: detail ?? !json })) {
    const text = json
      ? JSON.stringify(batch).slice(1, -1)
      : printable(batch.map((result, index) => `\n${resultText(result, rows + index + 1, names)}\n`).join(""));
    await print(opening + text);
    opening = json ? "," : "";
    rows += batch.length;
    refused += batch.filter(({ status }) => status === "refused").length;
  }
  await print((rows === 0 ? opening : "") + (json ? "]\n" : ""));
  if (refused > 0) console.error(words.t("cli.refused", { count: refused, rows }));
}
