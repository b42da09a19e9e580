import { existsSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { Opwise, Table } from "opwise";
import { root } from "./environment.js";

/** Public data sets, which are not part of the project. docs/development.md says where to get them. */
export const dataFolder = resolve(root, process.env.OPWISE_DATA ?? "../shared/data");
export const hasData = existsSync(join(dataFolder, "nhs-proms"));

export function nhsPath(joint: string, year: "2016-17" | "2017-18"): string {
  const plain = join(dataFolder, `nhs-proms/${joint}-${year}.csv`);
  return existsSync(plain) ? plain : `${plain}.gz`;
}

export function referencePath(name: string): string {
  return join(dataFolder, `reference/${name}.csv`);
}

export function tableAt({ readTable }: Opwise, path: string): Promise<Table> {
  return readTable(readFileSync(path), { name: basename(path) });
}
