import { OpwiseError } from "../errors.ts";
import type { SpawnedWorker } from "../study/pool.ts";
import type { Coded } from "../translator.ts";

export function cores(): number {
  return navigator.hardwareConcurrency;
}

export async function readOwnFile(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok) throw new OpwiseError({ code: "cannot_fetch", file: url.pathname });
  return new Uint8Array(await response.arrayBuffer());
}

let scriptUrl: string | undefined;

/** From a blob, so that the worker inherits the page's content policy; one loaded by URL would escape it. */
export async function spawnWorker(onDeath: (coded: Coded) => void): Promise<SpawnedWorker> {
  const { default: script } = await import("../../generated/worker-script.js");
  scriptUrl ??= URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const worker = new Worker(scriptUrl);
  for (const event of ["error", "messageerror"]) {
    worker.addEventListener(event, () => {
      onDeath({ code: "worker_died" });
    });
  }
  return {
    endpoint: worker,
    terminate: () => {
      worker.terminate();
    },
  };
}
