/** Tests never see the developer's keys, proxies, colour settings or home folder, and leave no files behind. */
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, vi } from "vitest";

// A worker runs many test files. Each gets fresh copies of our modules, and leaves the environment as it found it.
vi.resetModules();
const environment = { ...process.env };
afterAll(() => {
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, environment);
});

for (const name of Object.keys(process.env)) {
  const isSetting = /^(MINI_HERMES_|OPENAI_|HERMES_)|_(API_KEY|BASE_URL|MODEL|PROXY)$|^(NO|FORCE)_COLOR$/i.test(name);
  if (isSetting) delete process.env[name];
}

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "mh-test-")));
for (const [name, folder] of Object.entries({ HOME: "home", TMPDIR: "tmp" })) {
  process.env[name] = join(scratch, folder);
  mkdirSync(join(scratch, folder));
}
// tsx keeps its cache in the temporary folder. Shared, it saves each child process from compiling our source again.
const cache = join(import.meta.dirname, "../node_modules/.cache/tsx");
mkdirSync(cache, { recursive: true });
symlinkSync(cache, join(scratch, "tmp", `tsx-${process.geteuid?.()}`));

afterAll(() => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));

fc.configureGlobal({ seed: 1 });
