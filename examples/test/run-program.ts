import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { scriptedModel } from "@mini-hermes/scripted-model";
import { onTestFinished, vi } from "vitest";

/** Runs an example as it stands, in a folder of its own, with the environment pointing at a scripted model. */
export async function runProgram(url, script, files = {}) {
  const start = process.cwd();
  onTestFinished(() => {
    process.chdir(start);
    vi.unstubAllEnvs();
    vi.restoreAllMocks();
  });
  process.chdir(mkdtempSync(join(tmpdir(), "snippet-")));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }
  const model = await scriptedModel(script);
  onTestFinished(() => model.close());
  vi.stubEnv("MINI_HERMES_BASE_URL", model.baseURL);
  vi.stubEnv("MINI_HERMES_MODEL", model.name);
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  await import(url.href);
  return { model, printed: log.mock.calls.map((words) => words.join(" ")).join("\n") };
}
