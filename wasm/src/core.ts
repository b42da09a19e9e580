import type { Recipe } from "../generated/format.js";
import createModule, { type MainModule } from "../generated/opwise.js";
import { OpwiseError } from "./errors.ts";
import type { Coded } from "./translator.ts";

export type Core = MainModule;

export async function instantiate(module: WebAssembly.Module): Promise<Core> {
  return new Promise((resolve, reject) => {
    const instantiateWasm = (imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void) => {
      WebAssembly.instantiate(module, imports).then(receive, reject);
    };
    createModule({ instantiateWasm }).then(resolve, reject);
  });
}

/** The module reports a failure by returning nothing and keeping the cause; this turns that into an exception. */
export function checked<T>(core: Core, result: T, recipe?: Recipe): T {
  if (core.failed()) throw new OpwiseError(JSON.parse(core.takeFailure()) as Coded, recipe);
  return result;
}

/** Owns one object in the module's memory. */
export class Handle<T extends { delete(): void }> {
  readonly core: Core;
  readonly #recipe: Recipe | undefined;
  #value: T | undefined;

  constructor(core: Core, value: T, fill: (value: T) => unknown, recipe?: Recipe) {
    this.core = core;
    this.#recipe = recipe;
    this.#value = value;
    try {
      this.call(fill);
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  call<R>(use: (value: T) => R): R {
    if (!this.#value) throw new OpwiseError({ code: "disposed" });
    return checked(this.core, use(this.#value), this.#recipe);
  }

  dispose(): void {
    this.#value?.delete();
    this.#value = undefined;
  }
}
