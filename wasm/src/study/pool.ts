import { type Endpoint, transfer, wrap } from "comlink";
import { spawnWorker } from "#platform";
import type { Recipe } from "../../generated/format.js";
import { OpwiseError } from "../errors.ts";
import type { Coded } from "../translator.ts";
import type { Service, Tasks } from "./worker.ts";

export interface SpawnedWorker {
  endpoint: Endpoint;
  terminate: () => void;
}

export type Perform = <Name extends keyof Tasks>(
  name: Name,
  ...values: Parameters<Tasks[Name]>
) => Promise<Awaited<ReturnType<Tasks[Name]>>>;

export interface PoolSettings {
  module: WebAssembly.Module;
  size: number;
  signal?: AbortSignal;
  /** For the wording of errors. */
  recipe?: Recipe;
}

/** Lends workers for one piece of work, and ends them however it ends; that is also how their memory is freed. */
export async function withWorkers<T>(
  { module, size, signal, recipe }: PoolSettings,
  work: (first: Perform, all: Perform[]) => Promise<T>,
): Promise<T> {
  let fail: (coded: Coded) => void = () => undefined;
  const failed = new Promise<never>((_, reject) => {
    fail = (coded) => {
      reject(new OpwiseError(coded));
    };
  });
  const cancel = () => {
    fail({ code: "cancelled" });
  };
  const workers: SpawnedWorker[] = [];
  const start = async (): Promise<Perform> => {
    const worker = await spawnWorker(fail);
    workers.push(worker);
    const service = wrap<Service>(worker.endpoint);
    return async (name, ...values) => {
      const moved = values.filter((value) => value instanceof ArrayBuffer);
      const { value, failure } = await service.perform(module, name, transfer(values, moved));
      if (failure) throw new OpwiseError(failure, recipe);
      return value as never;
    };
  };
  if (signal?.aborted) throw new OpwiseError({ code: "cancelled" });
  signal?.addEventListener("abort", cancel);
  const started = Promise.all([start(), ...Array.from({ length: size - 1 }, start)]);
  try {
    return await Promise.race([failed, started.then((all) => work(all[0], all))]);
  } finally {
    signal?.removeEventListener("abort", cancel);
    await Promise.allSettled([started]);
    for (const worker of workers) worker.terminate();
  }
}
