import type { Recipe } from "../generated/format.js";
import { type Coded, english, type Translator } from "./translator.ts";
import { Vocabulary } from "./vocabulary.ts";

/** Every refusal. `message` is in English; `describe` words it in another language. */
export class OpwiseError extends Error {
  override readonly name = "OpwiseError";
  readonly coded: Coded;
  readonly #recipe: Recipe | undefined;

  constructor(coded: Coded, recipe?: Recipe) {
    super(new Vocabulary(recipe, english).describe(coded));
    this.coded = coded;
    this.#recipe = recipe;
  }

  describe(words: Translator): string {
    return new Vocabulary(this.#recipe, words).describe(this.coded);
  }

  get code(): string {
    return this.coded.code;
  }
}

/** Anything that was thrown, as a code that can cross from a worker and be translated. */
export function codedOf(error: unknown): Coded {
  if (error instanceof OpwiseError) return error.coded;
  const cause = error instanceof Error ? error.message : String(error);
  const memory = error instanceof RangeError && /alloc|memory|(array|string) length/i.test(cause);
  return memory ? { code: "out_of_memory" } : { code: "internal", cause };
}

export function describeError(error: unknown, words: Translator): string {
  return (error instanceof OpwiseError ? error : new OpwiseError(codedOf(error))).describe(words);
}
