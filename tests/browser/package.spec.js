import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { load } from "opwise";
import { build, createServer, preview } from "vite";
import { installPacked } from "../packed.js";

const app = `<!doctype html><title>Another app</title><script type="module">
  import { load } from "opwise";
  const { openPack, readTable, train } = await load();
  const [{ risk }] = (await openPack("hip")).run([{ oxford_score: 19 }]);
  const table = await readTable((await import("opwise/models/samples/prolapse.csv?raw")).default);
  const { pack } = await train("prolapse", table);
  document.body.textContent = risk + " " + pack.facts.data.rows;
</script>`;

test("the library answers and trains in someone else's Vite app, built and in development", async ({ page }) => {
  const root = mkdtempSync(join(tmpdir(), "opwise-app-"));
  const config = { root, configFile: false, logLevel: "error", server: { port: 0 }, preview: { port: 0 } };
  const [{ risk }] = (await (await load()).openPack("hip")).run([{ oxford_score: 19 }]);
  installPacked(root);
  writeFileSync(join(root, "index.html"), app);
  await build(config);
  for (const server of [await preview(config), await (await createServer(config)).listen()]) {
    await page.goto(server.resolvedUrls.local[0]);
    await expect(page.locator("body")).toHaveText(`${risk} 1500`);
    await server.close();
  }
  rmSync(root, { recursive: true });
});
