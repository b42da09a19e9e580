// Prints Markdown tables of ratios, each measured in this one run. Name suites to run only those.
import { cpus } from "node:os";
import { load, type Opwise } from "opwise";
import { stop } from "../environment.js";
import { compareDefaults, compareLearners } from "./agreement.ts";
import { benchLearners } from "./learners.ts";
import { benchPacks } from "./packs.ts";
import { benchPage } from "./page.ts";
import { benchMeasurements, benchProcesses, benchScaling } from "./processes.ts";
import { benchSearch } from "./search.ts";
import { compareMcidPipeline } from "./table-six.ts";
import { benchDrawnTrees, benchTrees } from "./trees.ts";

type Suite = (opwise: Opwise, size?: number) => unknown;

const speed: Record<string, Suite> = {
  trees: benchTrees,
  drawn: benchDrawnTrees,
  learners: benchLearners,
  search: benchSearch,
  packs: benchPacks,
  processes: benchProcesses,
  measurements: benchMeasurements,
  scaling: benchScaling,
  page: benchPage,
};
const agreement: Record<string, Suite> = {
  defaults: compareDefaults,
  table2: compareLearners,
  table6: compareMcidPipeline,
};

const asked = process.argv.slice(2);
console.log(
  `${cpus().length} × ${cpus()[0]?.model ?? ""}, Node ${process.version}. Ratios are the peer's time over ours, which is in brackets.`,
);
for (const request of asked.length > 0 ? asked : Object.keys(speed)) {
  const [name = "", size] = request.split("=");
  const suite =
    speed[name] ?? agreement[name] ?? stop(`The suites are: ${Object.keys({ ...speed, ...agreement }).join(", ")}`);
  await suite(await load(), size === undefined ? undefined : Number(size));
}
