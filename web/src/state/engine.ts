import { load, type Opwise } from "opwise";

let loading: Promise<Opwise> | undefined;

/** Loaded once. A failed load is tried again at the next use. */
export function engine(): Promise<Opwise> {
  loading ??= load().catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}
