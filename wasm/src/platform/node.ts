import { readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { SpawnedWorker } from "../study/pool.ts";
import type { Coded } from "../translator.ts";
import { endpointOf } from "./node-endpoint.ts";

export const cores: () => number = availableParallelism;

export function readOwnFile(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  return readFile(url);
}

export function spawnWorker(onDeath: (coded: Coded) => void): Promise<SpawnedWorker> {
  // The parent's flags, such as --input-type, need not apply to a file.
  const worker = new Worker(new URL("node-worker.js", import.meta.url), { execArgv: [] });
  worker.on("error", (error: NodeJS.ErrnoException) => {
    onDeath({ code: error.code === "ERR_WORKER_OUT_OF_MEMORY" ? "out_of_memory" : "worker_died" });
  });
  worker.on("exit", () => {
    onDeath({ code: "worker_died" });
  });
  return Promise.resolve({ endpoint: endpointOf(worker), terminate: () => void worker.terminate() });
}
