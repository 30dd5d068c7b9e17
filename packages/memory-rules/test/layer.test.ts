import { execFile } from "node:child_process";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { memoryRules } from "@mini-hermes/memory-rules";
import { createAgent } from "@mini-hermes/memory-rules/agent";
import { describe, expect, it } from "vitest";
import { layerContract } from "./layer-contract.ts";
import { folder, world } from "./world.ts";

layerContract(memoryRules);

it("is part of step 6's agent", async () => {
  const agent = createAgent({ cwd: folder(), home: folder() });
  expect((await agent.inspect()).tools.map(({ name }) => name)).toEqual(
    expect.arrayContaining(["remember", "recall", "forget", "enter_plan_mode"]),
  );
  await agent.close();
});

describe("the facts file", () => {
  async function withFact() {
    const w = world(memoryRules);
    await w.command("add Zoë likes 绿茶");
    return { w, file: join(w.home, "memory", "facts.json") };
  }

  it("is not made until there is something to keep, and is then private", async () => {
    const w = world(memoryRules);
    await w.once("hello");
    expect(existsSync(join(w.home, "memory"))).toBe(false);
    expect(statSync((await withFact()).file).mode & 0o777).toBe(0o600);
  });

  it.each([
    ["a BOM and CRLF", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
    ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ])("is read after an editor saved it with %s", async (_, save) => {
    const { w, file } = await withFact();
    writeFileSync(file, save(readFileSync(file, "utf8")));
    expect(await w.command("")).toContain("Zoë likes 绿茶");
  });

  it.each([
    ['{"version": 1, "facts": [', /facts\.json cannot be read.*Repair it/s],
    ['{"version": 1, "facts": [{"id": 5}], "inbox": []}', /facts\.0\.id/],
    ['{"version": 2}', /format 2.*Upgrade/],
  ])("is refused and left alone when it holds %s", async (text, message) => {
    const { w, file } = await withFact();
    writeFileSync(file, text);
    await expect(w.command("add more")).rejects.toThrow(message);
    expect(readFileSync(file, "utf8")).toBe(text);
  });

  it.each([
    [(fact) => [fact, { ...fact, text: "Likes jam" }], /two facts have the id/],
    [(fact) => [{ ...fact, id: "My fact" }], /facts\.0\.id: expected lower-case/],
    [(fact) => [{ ...fact, until: "2026-03-01" }], /facts\.0\.until: expected milliseconds/],
    [(fact) => [{ ...fact, expiresAt: 1e18 }], /facts\.0\.expiresAt: too large/],
  ])("names an edit that would lose or strand a fact (%#)", async (edit, message) => {
    const { w, file } = await withFact();
    const contents = JSON.parse(readFileSync(file, "utf8"));
    writeFileSync(file, JSON.stringify({ ...contents, facts: edit(contents.facts[0]) }));
    await expect(w.command("add more")).rejects.toThrow(message);
  });

  it("can be exported to a quoted path, and read from there", async () => {
    const { w } = await withFact();
    await w.command('export "my facts.json"');
    expect(await w.command("list ALL", { memory: { file: join(w.cwd, "my facts.json") } })).toContain("绿茶");
    await expect(w.command("list tea")).rejects.toThrow("Usage");
  });

  it("loses nothing when two processes write at once", async () => {
    const w = world(memoryRules);
    const program = `
      import { mountLayers } from "@mini-hermes/five-module/layer";
      import { memoryRules } from "@mini-hermes/memory-rules";
      const [home, cwd, name] = process.argv.slice(1);
      const { commands, session } = await mountLayers([memoryRules()], { home, cwd });
      for (let n = 0; n < 20; n++) await commands[0].run("add " + name + " " + n, { session });`;
    const node = ["--import=tsx", "--conditions=mini-hermes-source", "--input-type=module", "-e", program];
    const write = (name) =>
      promisify(execFile)(process.execPath, [...node, w.home, w.cwd, name], { cwd: import.meta.dirname });
    await Promise.all([write("left"), write("right")]);
    expect((await w.command("list all")).split("\n")).toHaveLength(40);
  });
});
