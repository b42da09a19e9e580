import { describeError } from "opwise";
import { language } from "./language.svelte.ts";

/** An action that can fail, and what to tell the user about it. */
export class Attempt {
  busy = $state(false);
  #error = $state.raw<unknown>();
  #latest = 0;

  get message(): string {
    return this.#error === undefined ? "" : describeError(this.#error, language.words);
  }

  /** Only the latest run reports. */
  async run(work: () => unknown): Promise<void> {
    const own = ++this.#latest;
    this.#error = undefined;
    this.busy = true;
    try {
      await work();
    } catch (error) {
      if (own === this.#latest) this.#error = error;
    }
    if (own === this.#latest) this.busy = false;
  }
}
