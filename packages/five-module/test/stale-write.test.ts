import { appendFileSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createAgent } from "@mini-hermes/five-module";
import { call, scriptedModel } from "@mini-hermes/scripted-model";
import { expect, it } from "vitest";

it("refuses to overwrite what the user saved between two turns, even if another agent has read it", async () => {
  const cwd = mkdtempSync(join(tmpdir(), "stale-"));
  const file = join(cwd, "a.txt");
  writeFileSync(file, "one\n");
  const read = () => call("read", { path: "a.txt" });
  const model = await scriptedModel([read(), "ok", call("write", { path: "a.txt", content: "new" }), "ok"]);
  const agent = createAgent({ model, cwd });

  await agent.run("read it");
  appendFileSync(file, "mine\n");
  await createAgent({ model: await scriptedModel([read(), "ok"]), cwd }).run("read it too");
  await agent.run("rewrite it");

  expect(model.lastToolResult()).toContain("Read it again");
  expect(readFileSync(file, "utf8")).toBe("one\nmine\n");
});
