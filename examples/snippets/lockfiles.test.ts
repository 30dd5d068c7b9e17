import { mkdtempSync, readdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createAgent } from "@mini-hermes/five-module";
import { call, scriptedModel } from "@mini-hermes/scripted-model";
import { expect, it } from "vitest";
import { lockfiles } from "./lockfiles.ts";

it("lets the model write package.json, but not the lockfile", async () => {
  const cwd = mkdtempSync(join(tmpdir(), "project-"));
  const writes = ["package.json", "pnpm-lock.yaml"].map((path) => call("write", { path, content: "{}" }));
  const model = await scriptedModel([writes, "Done."]);
  const agent = createAgent({ model, cwd, layers: [lockfiles()] });
  await agent.run("Add zod.");
  await agent.close();

  expect(readdirSync(cwd)).toEqual(["package.json"]);
  expect(model.lastToolResult()).toMatch(/^DENIED.*run the package manager/);
});
