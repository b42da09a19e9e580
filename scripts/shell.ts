import { spawnSync } from "node:child_process";
import { root, stop } from "./environment.js";

/** Runs a command in the project's root, and ends this process if it fails. */
export function run(command: string, args: string[], env: NodeJS.ProcessEnv = {}): void {
  const { status, error } = spawnSync(command, args, { cwd: root, stdio: "inherit", env: { ...process.env, ...env } });
  if (status !== 0) stop(`${command} failed${error ? `: ${error.message}` : ""}`);
}

export function output(command: string, args: string[], env: NodeJS.ProcessEnv = {}): string {
  const { status, stdout } = spawnSync(command, args, {
    cwd: root,
    encoding: "utf8",
    maxBuffer: 2 ** 30,
    stdio: ["ignore", "pipe", "inherit"],
    env: { ...process.env, ...env },
  });
  if (status !== 0) stop(`${command} failed`);
  return stdout;
}
