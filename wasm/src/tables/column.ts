/** The texts share one string, since millions of small ones would take several times the memory. */
export interface Column {
  /** Each ends in a zero character. */
  texts: string;
  /** Where each text starts, and where the last one ends. */
  starts: Uint32Array;
  /** For each row, the index of its text. */
  cells: Uint8Array | Uint32Array;
}

/** Codes and categories repeat, so they are kept once. Measurements rarely do, and would only swell the dictionary. */
const mostRemembered = 2048;

/** Full-width digits, non-breaking spaces and the like become their plain forms. */
export function tidy(text: string): string {
  if (!/[^!-~]/.test(text)) return text;
  return text
    .normalize("NFKC")
    .replace(/[\0\u200b\ufeff]/g, "")
    .trim();
}

export function joined(texts: string[]): string {
  return texts.length > 0 ? `${texts.join("\0")}\0` : "";
}

export function textAt({ texts, starts }: Column, index: number): string {
  return texts.slice(starts[index], (starts[index + 1] ?? 1) - 1);
}

export class ColumnBuilder {
  readonly #indices = new Map<string, number>();
  readonly #pieces: string[] = [];
  #count = 0;
  #cells: Column["cells"] = new Uint8Array(4);

  /** Column by column, each pass keeps one small dictionary in the cache. */
  add(rows: string[][], column: number, first: number): void {
    const end = first + rows.length;
    if (end > this.#cells.length) this.#resize(2 * end);
    const fresh: string[] = [];
    const repeats = this.#count < mostRemembered || 2 * this.#count < first;
    let row = first;
    for (const cells of rows) {
      const text = cells[column] ?? "";
      let index = repeats ? this.#indices.get(text) : undefined;
      if (index === undefined) {
        index = this.#count++;
        fresh.push(tidy(text));
        if (index < mostRemembered) this.#indices.set(text, index);
        if (index === 256) this.#resize(this.#cells.length);
      }
      this.#cells[row++] = index;
    }
    this.#pieces.push(joined(fresh));
  }

  finish(rows: number): Column {
    const texts = this.#pieces.splice(0).join("");
    const starts = new Uint32Array(this.#count + 1);
    for (let index = 1, start = 0; index <= this.#count; index++)
      starts[index] = start = texts.indexOf("\0", start) + 1;
    return { texts, starts, cells: this.#cells.slice(0, rows) };
  }

  #resize(length: number): void {
    const wider = this.#count > 256 ? new Uint32Array(length) : new Uint8Array(length);
    wider.set(this.#cells);
    this.#cells = wider;
  }
}
