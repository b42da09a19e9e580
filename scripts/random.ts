/** Seeded numbers for simulated cohorts, benchmarks and tests (Mulberry32). */
export class Random {
  #state: number;

  constructor(seed: number) {
    this.#state = seed;
  }

  uniform(): number {
    this.#state = (this.#state + 0x6d2b79f5) | 0;
    let bits = Math.imul(this.#state ^ (this.#state >>> 15), this.#state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  }

  chance(probability: number): boolean {
    return this.uniform() < probability;
  }

  normal(mean = 0, sd = 1): number {
    return mean + sd * Math.sqrt(-2 * Math.log(1 - this.uniform())) * Math.cos(2 * Math.PI * this.uniform());
  }

  /** A key, with a chance in proportion to its weight. */
  pick(weights: Record<string, number>): string {
    const entries = Object.entries(weights).filter(([, weight]) => weight > 0);
    let left = this.uniform() * entries.reduce((sum, [, weight]) => sum + weight, 0);
    return (entries.find(([, weight]) => (left -= weight) < 0) ?? entries[0])?.[0] ?? "";
  }

  sample<T>(items: readonly T[], count: number): T[] {
    return items
      .map((item) => ({ item, key: this.uniform() }))
      .sort((first, second) => first.key - second.key)
      .slice(0, count)
      .map(({ item }) => item);
  }
}
