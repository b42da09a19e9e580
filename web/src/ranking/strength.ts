/** From -2 to 2: how strongly a part of the log score speaks against or for an option. */
export function strength(part: number): number {
  return Math.sign(part) * (Number(Math.abs(part) >= 0.05) + Number(Math.abs(part) >= 0.5));
}
