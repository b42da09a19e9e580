import type { Field } from "opwise";

/** The values to offer in a list; none for a number that must be typed. */
export function choicesOf({ type, choices = [], min = -Infinity, max = Infinity }: Field): string[] {
  if (type === "yesno") return ["yes", "no"];
  if (type === "integer" && max - min < 7) return Array.from({ length: max - min + 1 }, (_, at) => String(min + at));
  return choices.map(({ name }) => name);
}
