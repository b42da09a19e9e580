import { defineConfig } from "vitest/config";

export default defineConfig({
  cacheDir: "../build/vitest",
  test: {
    root: import.meta.dirname,
    include: ["api/*.test.js"],
    testTimeout: 180_000,
    hookTimeout: 180_000,
    // The built library runs as Node loads it for users, untransformed.
    server: { deps: { external: [/\/wasm\/(dist|generated)\//] } },
  },
});
