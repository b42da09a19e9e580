import { createRequire } from "node:module";
import type { Endpoint } from "comlink";

// Comlink's adapter has no types or extension that Node's module resolution accepts.
export const endpointOf = createRequire(import.meta.url)("comlink/dist/umd/node-adapter.js") as (
  port: unknown,
) => Endpoint;
