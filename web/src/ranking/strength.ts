const noticeable = 0.05;

/** From -2 to 2: how strongly a part of the log score speaks against or for an option. */
export function strength(part: number): number {
  return Math.sign(part) * (Number(Math.abs(part) >= noticeable) + Number(Math.abs(part) >= 0.5));
}

/** The parts that speak for an option (`sign` 1) or against it (-1), as sizes, the largest first. */
export function partsTowards(parts: Record<string, number>, sign: number, smallest = noticeable): [string, number][] {
  return Object.entries(parts)
    .map(([term, part]): [string, number] => [term, sign * part])
    .filter(([, size]) => size >= smallest)
    .sort((a, b) => b[1] - a[1]);
}
