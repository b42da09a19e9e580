import { consultOnHip, expect, expectedHipSentence, heading, test, trainSample } from "./site.js";

test("the main journey gives the library's figure, and the studio trains", async ({ page, site }) => {
  expect(await consultOnHip(page)).toContain(await expectedHipSentence());
  await trainSample(page, "Prolapse");
  await expect(heading(page, "Training report: Prolapse surgery")).toBeVisible();
  expect(site.requests.filter((request) => request.endsWith(".wasm")).length).toBeGreaterThan(0);
});
