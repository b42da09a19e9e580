import { expose } from "comlink";
import { createService } from "../study/worker.ts";

expose(createService());
