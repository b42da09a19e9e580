import type { Text } from "../generated/format.js";
import en from "./locales/en.json" with { type: "json" };

/** An error, problem or note: a code with the values that its wording needs. */
export interface Coded {
  code: string;
  [parameter: string]: unknown;
}

export type Messages = Record<string, string>;

/** Words and numbers in one language. A message that the language lacks falls back to English. */
export class Translator {
  readonly language: string;
  readonly #messages: Map<string, string>;
  readonly #formats = new Map<string, Intl.NumberFormat>();

  constructor(language: string, ...catalogues: Messages[]) {
    this.language = language;
    this.#messages = new Map([en, ...catalogues].flatMap((messages: Messages) => Object.entries(messages)));
  }

  messages(): Messages {
    return Object.fromEntries(this.#messages);
  }

  has(key: string): boolean {
    return this.#messages.has(key);
  }

  /** Fills each {name} in the message. */
  t(key: string, values: Record<string, string | number> = {}): string {
    return (this.#messages.get(key) ?? key).replace(/\{(\w+)\}/g, (whole, name: string) => {
      const value = values[name] ?? whole;
      return typeof value === "number" ? this.number(value) : value;
    });
  }

  /** A pack's own text. */
  text(text: Text | undefined): string {
    if (typeof text !== "object") return text ?? "";
    return text[this.language] ?? text.en ?? Object.values(text)[0] ?? "";
  }

  /** With exactly `decimals` places, or as many as it needs up to six digits. */
  number(value: number, decimals?: number): string {
    const places = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
    return this.#format(
      value,
      decimals === undefined ? { maximumSignificantDigits: Math.abs(value) < 1e5 ? 6 : 15 } : places,
    );
  }

  percent(share: number, decimals = 0): string {
    return this.#format(share, { style: "percent", minimumFractionDigits: decimals, maximumFractionDigits: decimals });
  }

  signed(value: number, decimals: number): string {
    return this.#format(value, {
      signDisplay: "exceptZero",
      minimumFractionDigits: decimals,
      maximumFractionDigits: decimals,
    });
  }

  list(items: string[], type: "conjunction" | "disjunction" = "conjunction"): string {
    return new Intl.ListFormat(this.language, { type }).format(items);
  }

  #format(value: number, options: Intl.NumberFormatOptions): string {
    const key = JSON.stringify(options);
    const format =
      this.#formats.get(key) ?? new Intl.NumberFormat(this.language, { signDisplay: "negative", ...options });
    this.#formats.set(key, format);
    return format.format(value);
  }
}

export const english = new Translator("en");
