// Runs on whichever Node the user has: makes the toolchain, then hands over to tasks.ts on the toolchain's own Node.
import { spawnSync } from "node:child_process";
import { delimiter, join } from "node:path";
import { ensureEnvironment, root } from "./environment.js";

const toolchain = ensureEnvironment("toolchain", "environment.yml");
const bin = join(toolchain, "bin");
const { status } = spawnSync(join(bin, "node"), [join(root, "scripts/tasks.ts"), ...process.argv.slice(2)], {
  cwd: root,
  stdio: "inherit",
  env: { ...process.env, PATH: [bin, join(root, "node_modules/.bin"), process.env.PATH].join(delimiter) },
});
process.exit(status ?? 1);
