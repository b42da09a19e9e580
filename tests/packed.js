import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../scripts/environment.js";

/** Packs the built checkout and installs it in a folder outside, as a user would. */
export function installPacked(folder) {
  const npm = (cwd, ...args) => execFileSync("npm", [...args, "--loglevel", "error"], { cwd, encoding: "utf8" }).trim();
  const packed = npm(root, "pack", "--ignore-scripts", "--pack-destination", folder);
  writeFileSync(join(folder, "package.json"), '{ "private": true, "type": "module" }');
  npm(folder, "install", "--prefer-offline", "--no-audit", "--no-fund", `./${packed}`);
}
