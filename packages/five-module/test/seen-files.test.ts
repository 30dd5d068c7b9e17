import { appendFileSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sessionStore } from "@mini-hermes/five-module";
import { call } from "@mini-hermes/scripted-model";
import { expect, it } from "vitest";
import { folder, start } from "./harness.ts";

const read = (path) => call("read", { path });
const write = (path) => call("write", { path, content: "the model's\n" });

/** One run of the stored session "seen". Returns the last tool result. */
async function run(cwd, dir, ...steps) {
  const { agent, model } = await start([...steps, "ok"], { cwd, sessions: sessionStore(dir), sessionId: "seen" });
  await agent.run("go");
  await agent.close();
  return model.lastToolResult();
}

it("does not overwrite what the user saved between two runs of a session", async () => {
  const [cwd, dir] = [folder(), folder()];
  for (const name of ["a.txt", "b.txt"]) writeFileSync(join(cwd, name), "one\n");
  await run(cwd, dir, read("a.txt"), read("b.txt"), write("a.txt"));
  appendFileSync(join(cwd, "b.txt"), "mine\n");

  expect(await run(cwd, dir, write("b.txt"))).toContain("has changed since you last read it");
  expect(readFileSync(join(cwd, "b.txt"), "utf8")).toBe("one\nmine\n");
  expect(await run(cwd, dir, write("a.txt"))).toMatch(/^Wrote/);
  await run(cwd, dir, read("b.txt"));
  expect(await run(cwd, dir, write("b.txt"))).toMatch(/^Wrote/);
});

it("uses the fingerprints that version 0.2.0 stored", async () => {
  const [cwd, dir] = [realpathSync(folder()), folder()];
  const stored = join(import.meta.dirname, "../../../scripts/test/released/0.2.0/seen-files/seen.jsonl");
  writeFileSync(join(dir, "seen.jsonl"), readFileSync(stored, "utf8").replaceAll("/home/user/project", cwd));
  writeFileSync(join(cwd, "a.txt"), "two\n");
  expect(await run(cwd, dir, write("a.txt"))).toContain("has changed since you last read it");
  writeFileSync(join(cwd, "a.txt"), "one\n");
  expect(await run(cwd, dir, write("a.txt"))).toMatch(/^Wrote/);
});
