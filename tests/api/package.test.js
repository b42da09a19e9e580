import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readdirSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { installPacked } from "../packed.js";
import { read, root, scratch, write } from "./support.js";

const env = { ...process.env, PATH: `${join(scratch, "node_modules/.bin")}${delimiter}${process.env.PATH}` };
const run = (command, ...args) => execFileSync(command, args, { cwd: scratch, env, encoding: "utf8" });
const pages = ["README.md", ...readdirSync(join(root, "docs")).map((name) => `docs/${name}`)].filter((name) =>
  name.endsWith(".md"),
);

beforeAll(() => {
  installPacked(scratch);
  cpSync(join(scratch, "node_modules/opwise/models/samples"), scratch, { recursive: true });
});

// A block that names a file is saved as that file. Blocks of sh and js are run, in order.
test.each(["cli", "library", "recipes"])("the examples of docs/%s.md run in the installed package", (page) => {
  const blocks = [...read(`docs/${page}.md`).matchAll(/^```(\w+) ?(\S*)\n([^]*?)^```/gm)];
  const outputs = blocks.flatMap(([, language, name, code]) => {
    if (name) write(name, code);
    if (language === "sh") return run("sh", "-ec", code);
    return language === "js" ? run("node", write("example.mjs", code)) : [];
  });
  expect(outputs.length).toBeGreaterThan(1);
  expect(outputs.join()).toMatch(/\d/);
  expect(outputs.join()).not.toMatch(/undefined|NaN/);
});

test.each(pages)("the links of %s lead somewhere", (page) => {
  const targets = [...read(page).matchAll(/\]\((?!https:)([^)#]+)/g)].map(([, target]) => target);
  expect(targets.filter((target) => !existsSync(join(root, dirname(page), target)))).toEqual([]);
});

test("the installed package serves the page", async () => {
  const server = spawn("opwise", ["serve", "--port", "0"], { cwd: scratch, env });
  try {
    const [url] = /http:\S+/.exec(await once(server.stdout, "data"));
    expect(await (await fetch(url)).text()).toContain("<title>Opwise");
  } finally {
    server.kill();
  }
});

test("its types accept right use and refuse wrong use", () => {
  write(
    "typed.mts",
    `import { load } from "opwise";
     import { reportHtml } from "opwise/report";
     const { openPack, validate } = await load();
     const risk: number | undefined = (await openPack("hip")).run([{ oxford_score: 19 }])[0].risk;
     const html: string = reportHtml(await validate("hip", []));
     // @ts-expect-error
     (await openPack("hip")).run(19);`,
  );
  expect(run(join(root, "node_modules/.bin/tsc"), "--noEmit", "--strict", "--module", "nodenext", "typed.mts")).toBe(
    "",
  );
});
