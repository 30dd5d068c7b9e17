import { defineConfig } from "vitest/config";

// These need Chromium, Python and a built site, so `pnpm test` leaves them out.
export default defineConfig({
  test: {
    include: ["test/*.test.ts"],
    testTimeout: 240_000,
    hookTimeout: 240_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
