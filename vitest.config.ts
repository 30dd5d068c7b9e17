import { availableParallelism } from "node:os";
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
    // Many tests wait for a timer or another process, so we start more workers than there are cores.
    maxWorkers: availableParallelism() + 1,
    // A new process for each file would spend a third of the time on starting and on loading other people's packages.
    isolate: false,
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
