import { type Schema, Validator } from "@cfworker/json-schema";
import type { Case as SavedCase, Pack as PackFile, Recipe, Values } from "../generated/format.js";
import schema from "../generated/schema.js";
import { OpwiseError } from "./errors.ts";
import { limits, requireAtMost } from "./limits.ts";

const version = 1;

function requireShallow(value: unknown, depth: number): void {
  if (typeof value !== "object" || value === null) return;
  requireAtMost("nesting", depth, limits.jsonNesting);
  for (const item of Array.isArray(value) ? value : Object.values(value)) requireShallow(item, depth + 1);
}

export function parseJson(text: string): unknown {
  requireAtMost("json", text.length, limits.jsonBytes);
  let value: unknown;
  try {
    value = JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch (error) {
    throw new OpwiseError({ code: "bad_json", cause: (error as Error).message });
  }
  requireShallow(value, 1);
  return value;
}

export function formatOf(value: unknown): unknown {
  return (value as { format?: unknown } | null | undefined)?.format;
}

function check(source: unknown, format: string, definition: "Pack" | "Recipe" | "Case"): unknown {
  const value = typeof source === "string" ? parseJson(source) : source;
  if (formatOf(value) !== format) throw new OpwiseError({ code: "wrong_format", expected: format });
  const own = (value as { version?: unknown }).version;
  if (typeof own === "number" && own > version)
    throw new OpwiseError({ code: "newer_format", version: own, supported: version });
  const wanted = { definitions: schema.definitions, $ref: `#/definitions/${definition}` } as Schema;
  const { errors } = new Validator(wanted, "7").validate(value);
  // The errors run from the whole file down to the faulty value; an unknown key adds a last one that says nothing.
  const deepest = errors.findLast((error) => error.keyword !== "false");
  if (deepest)
    throw new OpwiseError({
      code: "against_schema",
      expected: format,
      path: decodeURI(deepest.instanceLocation),
      cause: deepest.error,
    });
  return value;
}

/** These take the JSON or its text, and refuse what the schema does not allow. */
export function asPack(source: unknown): PackFile {
  return check(source, "opwise-pack", "Pack") as PackFile;
}

/** A pack stands for its own recipe. */
export function asRecipe(source: unknown): Recipe {
  const value = typeof source === "string" ? parseJson(source) : source;
  return formatOf(value) === "opwise-pack" ? asPack(value).recipe : (check(value, "opwise-recipe", "Recipe") as Recipe);
}

export function asCase(source: unknown): SavedCase {
  return check(source, "opwise-case", "Case") as SavedCase;
}

export function saveCase(pack: string, values: Values): SavedCase {
  return { format: "opwise-case", version, pack, values };
}

/** The recipe and facts laid out for reading and editing, and the fitted values on one line. */
export function packText({ format, version, checksum, facts, recipe, selfTest, model }: PackFile): string {
  const readable = JSON.stringify({ format, version, checksum, facts, recipe, selfTest }, null, 1);
  return `${readable.slice(0, -2)},\n "model": ${JSON.stringify(model)}\n}\n`;
}
