import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { ensureEnvironment } from "./environment.js";
import { run } from "./shell.ts";

function onPath(...names: string[]): string | undefined {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/** Undefined stands for Playwright's own download. */
function findChromium(): string | undefined {
  return process.env.OPWISE_CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome");
}

export function findFirefox(): string {
  return (
    process.env.OPWISE_FIREFOX ??
    onPath("firefox", "firefox-esr") ??
    join(ensureEnvironment("firefox", "scripts/firefox.yml"), "bin/firefox")
  );
}

/** Keeps the browser from calling its maker while tests count requests. */
export const chromiumOptions = {
  executablePath: findChromium(),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
};

export function ensureBrowsers(): void {
  const hasApt = process.getuid?.() === 0 && spawnSync("apt-get", ["--version"]).status === 0;
  const missing = [
    ...(findChromium() ? [] : ["chromium"]),
    ...(onPath("firefox", "firefox-esr") ? [] : ["firefox-esr"]),
  ];
  if (hasApt && missing.length > 0) {
    run("apt-get", ["update", "-qq"]);
    // Where the distribution has no such package, the two steps below still find a browser.
    for (const name of missing)
      spawnSync("apt-get", ["install", "-y", "-qq", "--no-install-recommends", name], {
        stdio: "inherit",
        env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
      });
  }
  if (!findChromium()) run("playwright", ["install", "--no-shell", "chromium"]);
  findFirefox();
}
