import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { load, rowOf } from "opwise";
import { afterAll, expect } from "vitest";
import { tableAt } from "../../scripts/data.ts";
import { root } from "../../scripts/environment.js";

export { Random } from "../../scripts/random.ts";
export { lacksData, nhsPath, referencePath } from "../data.js";
export { root };

export const opwise = await load();
export const read = (path) => readFileSync(resolve(root, path), "utf8");
export const fixture = (name) => JSON.parse(read(`tests/fixtures/${name}.json`));
export const table = (path) => tableAt(opwise, resolve(root, path));

export const scratch = mkdtempSync(join(tmpdir(), "opwise-test-"));
afterAll(() => rmSync(scratch, { recursive: true }));

export function write(name, contents) {
  const path = join(scratch, name);
  writeFileSync(path, contents);
  return path;
}

export const bin = join(root, "wasm/dist/cli/main.js");
export const cli = (...args) =>
  spawnSync("node", [bin, ...args], { cwd: scratch, encoding: "utf8", maxBuffer: 2 ** 28 });

export function recordsOf(source) {
  return Array.from({ length: source.rows }, (_, row) =>
    Object.fromEntries(rowOf(source, row).map((cell, at) => [source.headers[at], cell])),
  );
}

export const matrixOf = (rows) => ({
  values: Float32Array.from(rows.flat(), (value) => value ?? NaN),
  rows: rows.length,
  columns: rows[0].length,
});
export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const mean = (values) => sum(values) / values.length;
export const totalOf = ({ baseline, contributions }) => baseline + sum(Object.values(contributions));
export const optionsOf = (ranking) => ranking.map(({ option }) => option);
export const chanceOf = (result, name) => result.ranking.find(({ option }) => option === name)?.probability ?? 0;

export function expectClose(actual, expected, tolerance) {
  expect(actual.length).toBe(expected.length);
  expect(Math.max(...Array.from(actual, (value, at) => Math.abs(value - expected[at])))).toBeLessThan(tolerance);
}

export function expectBetween(value, low, high) {
  expect(value).toBeGreaterThanOrEqual(low);
  expect(value).toBeLessThanOrEqual(high);
}

export async function trainOnLabel(records, label, options = {}, request = {}) {
  const { recipe, notes } = await opwise.inferRecipe(records, { label, ...request });
  const { pack, report } = await opwise.train(recipe, records, options);
  return { notes, report, pack: await opwise.openPack(pack) };
}
