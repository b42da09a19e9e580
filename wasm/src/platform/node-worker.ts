import { parentPort } from "node:worker_threads";
import { expose } from "comlink";
import { createService } from "../study/worker.ts";
import { endpointOf } from "./node-endpoint.ts";

expose(createService(), endpointOf(parentPort));
