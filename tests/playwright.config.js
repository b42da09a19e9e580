import { defineConfig } from "@playwright/test";
import { chromiumOptions, findFirefox } from "../scripts/browsers.ts";

export default defineConfig({
  testDir: "browser",
  outputDir: "../build/browser-results",
  timeout: 180_000,
  expect: { timeout: 20_000 },
  workers: 2,
  reporter: "list",
  use: { locale: "en-GB" },
  projects: [
    { name: "chromium", testIgnore: "firefox.spec.js", use: { channel: "chromium", launchOptions: chromiumOptions } },
    // A stock Firefox, driven through WebDriver BiDi.
    {
      name: "firefox",
      testMatch: "firefox.spec.js",
      use: {
        browserName: "firefox",
        channel: "moz-firefox",
        launchOptions: { executablePath: findFirefox() },
        // Firefox ESR cannot emulate these.
        colorScheme: null,
        reducedMotion: null,
        forcedColors: null,
        contrast: null,
      },
    },
  ],
});
