import { mkdtempSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it } from "vitest";
import { createAgent, sessionStore } from "../../packages/five-module/src/index.ts";
import { call, scriptedModel } from "../../packages/scripted-model/src/index.ts";

it("writes a file in the encoding that a session of 0.3.0 read it in", async () => {
  const cwd = realpathSync(mkdtempSync(join(tmpdir(), "project-")));
  const dir = mkdtempSync(join(tmpdir(), "sessions-"));
  const stored = readFileSync(join(import.meta.dirname, "released/0.3.0/encodings/koi8.jsonl"), "utf8");
  writeFileSync(join(dir, "koi8.jsonl"), stored.replaceAll("/home/user/project", cwd));
  // "да" in KOI8-R, which is too short to be guessed.
  writeFileSync(join(cwd, "a.txt"), Buffer.from("c4c1", "hex"));

  const model = await scriptedModel([call("write", { path: "a.txt", content: "нет" }), "Done."]);
  const agent = createAgent({ model, cwd, sessions: sessionStore(dir), sessionId: "koi8" });
  await agent.run("Change it to no.");
  await agent.close();
  expect(readFileSync(join(cwd, "a.txt"), "hex")).toBe("cec5d4");
});
