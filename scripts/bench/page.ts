import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { type Browser, chromium, type Page } from "@playwright/test";
import sirv from "sirv";
import { chromiumOptions, ensureBrowsers } from "../browsers.ts";
import { hasData, nhsPath } from "../data.ts";
import { root } from "../environment.js";
import { duration, printHead, printRow, timed } from "./harness.ts";

async function firstAnswer(page: Page, site: string): Promise<void> {
  const bodies: Promise<Buffer>[] = [];
  page.on("response", (response) => bodies.push(response.body()));
  const [seconds] = await timed(async () => {
    await page.goto(site);
    await page.getByRole("button", { name: "See an example" }).first().click();
    await page.getByText("Out of 100 people with").waitFor();
  });
  page.removeAllListeners("response");
  const bytes = (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body).length, 0);
  printRow("First visit to first answer", `${Math.round(bytes / 1000)} kB gzipped, ${duration(seconds)}`);
}

/** From the input event to the end of layout, which is all of the page's share of a frame. */
async function edit(page: Page, site: string, pack: string, label: RegExp, values: number[]): Promise<void> {
  await page.goto(site);
  await page.locator(`li:has(#title-${pack}) button`).click();
  await page.getByRole("navigation").getByRole("link", { name: "Surgeon" }).click();
  const times = await page.getByRole("textbox", { name: label }).evaluate(async (input: HTMLInputElement, typed) => {
    const taken: number[] = [];
    for (let edits = 0; edits < 60; edits++) {
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      input.value = String(typed[edits % typed.length]);
      input.dispatchEvent(new Event("input", { bubbles: true }));
      await Promise.resolve();
      document.body.getBoundingClientRect();
      taken.push(performance.now() - start);
    }
    return taken.sort((first, second) => first - second);
  }, values);
  printRow(
    `An edit in the surgeon's view, ${pack}`,
    `median ${duration((times[30] ?? NaN) / 1000)}, slowest of 60 ${duration((times[59] ?? NaN) / 1000)}`,
  );
}

/** The proportional set size of the page's process, workers included. Linux only. */
async function watchMemory(browser: Browser): Promise<() => number> {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const sizeOf = (id: number) => Number(/^Pss:\s*(\d+)/m.exec(readFileSync(`/proc/${id}/smaps_rollup`, "utf8"))?.[1]);
  let peak = 0;
  const timer = setInterval(() => {
    for (const { type, id } of processInfo) {
      try {
        if (type === "renderer") peak = Math.max(peak, sizeOf(id));
      } catch {
        // A spare process has ended.
      }
    }
  }, 100);
  return () => {
    clearInterval(timer);
    return Math.round((peak * 1024) / 1e6);
  };
}

async function studio(page: Page, site: string, browser: Browser): Promise<void> {
  await page.goto(`${site}#/studio`);
  const peak = await watchMemory(browser);
  const [seconds] = await timed(async () => {
    await page.getByLabel("Choose files").setInputFiles(nhsPath("knee", "2017-18"));
    await page.getByRole("button", { name: "Train", exact: true }).click();
    await page.getByRole("heading", { name: "Verdict" }).waitFor({ timeout: 120_000 });
  });
  printRow("Studio: 45,997 NHS knees, from drop to report", `${duration(seconds)}, ${peak()} MB`);
}

export async function benchPage(): Promise<void> {
  ensureBrowsers();
  const server = createServer(sirv(join(root, "web/dist"))).listen(0, "127.0.0.1");
  await once(server, "listening");
  const site = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const browser = await chromium.launch(chromiumOptions);
  const page = await browser.newPage({ locale: "en-GB", serviceWorkers: "block" });
  printHead(`The page, in Chromium ${browser.version()}`, "Work", "Result");
  await firstAnswer(page, site);
  await edit(page, site, "hip", /^Oxford hip score/, [10, 25, 38]);
  await edit(page, site, "prolapse", /^Ba /, [0, 2, 5]);
  await edit(page, site, "refractive", /^Central corneal thickness, right/, [495, 530, 570]);
  if (hasData) await studio(page, site, browser);
  await browser.close();
  server.close();
}
