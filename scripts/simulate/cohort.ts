export type Row = Record<string, string | number>;

/** A parameter file without its sources. */
export function valuesOf<File extends { about: string }>(file: File) {
  const entries = Object.entries(file).flatMap(([name, entry]) =>
    typeof entry === "string" ? [] : [[name, (entry as { value: unknown }).value]],
  );
  return Object.fromEntries(entries) as {
    [Name in keyof File]: File[Name] extends { value: infer Value } ? Value : never;
  };
}

export function within(value: number, low: number, high: number, step = 1): number {
  return Number((Math.round(Math.min(high, Math.max(low, value)) / step) * step).toFixed(3)) + 0;
}

/** The value `z` standard deviations from the mean. */
export function at([mean = 0, sd = 0]: number[] = [], z: number): number {
  return mean + sd * z;
}

/** A standard normal with this correlation to another. */
export function correlated(shared: number, own: number, correlation: number): number {
  return correlation * shared + Math.sqrt(1 - correlation ** 2) * own;
}

export function yesNo(answer: boolean): string {
  return answer ? "yes" : "no";
}

/** Spread evenly over five years. */
export function dateOf(index: number, count: number): string {
  return new Date(Date.UTC(2020, 0, 1 + Math.floor((index / count) * 5 * 365))).toISOString().slice(0, 10);
}
