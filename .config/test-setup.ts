/** Tests never see the developer's keys, proxies, colour settings or home folder, and leave no files behind. */
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll } from "vitest";

for (const name of Object.keys(process.env)) {
  if (/^(MINI_HERMES_|OPENAI_|HERMES_)|_API_KEY$|_PROXY$|^(NO|FORCE)_COLOR$/i.test(name)) delete process.env[name];
}

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "mh-test-")));
for (const [name, folder] of Object.entries({ HOME: "home", TMPDIR: "tmp" })) {
  process.env[name] = join(scratch, folder);
  mkdirSync(join(scratch, folder));
}
afterAll(() => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));

fc.configureGlobal({ seed: 1 });
