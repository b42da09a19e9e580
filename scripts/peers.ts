import { join } from "node:path";
import { ensureEnvironment } from "./environment.js";
import { output } from "./shell.ts";

export function peerTool(name: string): string {
  return join(ensureEnvironment("peers", "scripts/peers/environment.yml"), "bin", name);
}

/** Each peer process gets one thread, as each of our workers has. */
export function runPeer(script: string, args: string[]): string {
  return output(peerTool("python"), [`scripts/peers/${script}.py`, ...args], {
    OMP_NUM_THREADS: "1",
    OPENBLAS_NUM_THREADS: "1",
    PYTHONWARNINGS: "ignore",
  });
}
