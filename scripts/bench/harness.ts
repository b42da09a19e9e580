import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runPeer } from "../peers.ts";

export const scratch = mkdtempSync(join(tmpdir(), "opwise-bench-"));
process.on("exit", () => {
  rmSync(scratch, { recursive: true });
});

export function save(name: string, contents: string | NodeJS.ArrayBufferView): string {
  const path = join(scratch, name);
  writeFileSync(path, contents);
  return path;
}

/** The best of at least three runs and of as many as fit in a second, as scripts/peers/timing.py times the peers. */
export function bestSeconds(work: () => unknown): number {
  let best = Infinity;
  const start = performance.now();
  for (let runs = 0; runs < 3 || performance.now() - start < 1000; runs++) {
    const before = performance.now();
    work();
    best = Math.min(best, performance.now() - before);
  }
  return best / 1000;
}

export async function timed<T>(work: () => Promise<T> | T): Promise<[seconds: number, result: T]> {
  const start = performance.now();
  const result = await work();
  return [(performance.now() - start) / 1000, result];
}

export function askPeer(script: string, request: object): unknown {
  return JSON.parse(runPeer(script, [JSON.stringify(request)]));
}

export function duration(seconds: number): string {
  if (seconds >= 1) return `${seconds.toPrecision(3)} s`;
  return seconds >= 1e-3 ? `${(seconds * 1e3).toPrecision(3)} ms` : `${(seconds * 1e6).toPrecision(3)} µs`;
}

export function ratio(peer: number, ours: number): string {
  return `${(peer / ours).toFixed(1)}× (${duration(ours)})`;
}

export function printRow(...cells: (string | number)[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

export function printHead(title: string, ...cells: string[]): void {
  console.log(`\n## ${title}\n`);
  printRow(...cells);
  printRow(...cells.map(() => "---"));
}
