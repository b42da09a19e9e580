import { join } from "node:path";
import { buildNative, toolchain } from "./build.ts";
import { peerTool } from "./peers.ts";
import { output, run } from "./shell.ts";

function tracked(...patterns: string[]): string[] {
  return output("git", ["ls-files", "--cached", "--others", "--exclude-standard", ...patterns])
    .trim()
    .split("\n");
}

function tidy(): void {
  // For its compile database and precompiled header.
  buildNative("opwise_core");
  run("run-clang-tidy", ["-quiet", "-p", "build/native", "/(core|fuzz)/[\\w/]+\\.cpp$"]);
  // The compile database names em++, whose own flags clang-tidy would not know.
  const emscripten = output("em++", ["--cflags", "-fwasm-exceptions"]).trim().split(" ");
  const includes = ["-Icore", "-isystem", "build/wasm/third_party", "-resource-dir", join(toolchain, "lib/clang/21")];
  run("clang-tidy", ["--quiet", ...tracked("wasm/*.cpp"), "--", "-std=c++23", "-msimd128", ...includes, ...emscripten]);
}

export function lint(): void {
  run("clang-format", ["--dry-run", "--Werror", ...tracked("*.cpp", "*.hpp")]);
  run("prettier", ["--check", "--log-level", "warn", "."]);
  run("eslint", ["--max-warnings", "0"]);
  run(peerTool("ruff"), ["check", "--no-cache", "--quiet", "scripts"]);
  // Building the library has already checked its types.
  run("tsc", ["--project", "scripts"]);
  run("svelte-check", ["--workspace", "web", "--fail-on-warnings", "--output", "machine"]);
  run(peerTool("mypy"), ["--config-file", "scripts/peers/mypy.ini", "scripts/peers"]);
  tidy();
}

export function format(): void {
  run("clang-format", ["-i", ...tracked("*.cpp", "*.hpp")]);
  run("prettier", ["--write", "--log-level", "warn", "."]);
}
