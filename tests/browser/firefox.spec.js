import { join } from "node:path";
import { expect, test } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { findFirefox } from "../../scripts/browsers.ts";
import { expectedHipSentence, root, serve } from "./site.js";

// Puppeteer drives a stock Firefox, where Playwright needs a build of its own.
test("in Firefox, the main journey gives the library's figure, and the studio trains", async () => {
  const site = await serve(join(root, "web/dist"));
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: findFirefox() });
  try {
    const page = await browser.newPage();
    const click = (path) => page.locator(`::-p-xpath(${path})`).click();
    const press = (name) => click(`//*[self::a or self::button][normalize-space()="${name}"]`);
    const choose = (question, answer) =>
      click(`//fieldset[contains(legend, "${question}")]//label[normalize-space()="${answer}"]`);
    const expectText = (text) => expect.poll(() => page.$eval("main", (main) => main.textContent)).toContain(text);

    await page.goto(site.url);
    await press("Start");
    await page.locator("main input[type=text], main input:not([type])").fill("19");
    await choose("redo an earlier replacement", "No");
    await press("Next");
    await choose("Age", "70 to 79");
    await press("Skip to the result");
    await expectText(await expectedHipSentence());

    await press("Studio");
    await press("Prolapse");
    await press("Train");
    await expectText("Training report: Prolapse surgery");
  } finally {
    await browser.close();
    site.stop();
  }
});
