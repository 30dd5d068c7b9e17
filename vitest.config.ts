import { defineConfig } from "vitest/config";

export default defineConfig({
  // Packages import each other's source, so tests need no build.
  ssr: { resolve: { conditions: ["mini-hermes-source", "node"] } },
  test: {
    include: [
      "packages/*/test/**/*.test.ts",
      "examples/**/*.test.ts",
      "scripts/test/*.test.ts",
      "learn/test/*.test.ts",
    ],
    setupFiles: [".config/test-setup.ts"],
    // Vitest's default leaves one core idle, which doubles the time on a two-core machine.
    maxWorkers: "100%",
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
