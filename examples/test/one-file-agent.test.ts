import { copyFileSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { call, scriptedModel } from "@mini-hermes/scripted-model";
import { expect, it } from "vitest";
import { configured, node, root, scratch } from "./run.ts";

/** The file alone, in a folder where only its two dependencies can be found. */
function copiedOut() {
  const cwd = scratch();
  mkdirSync(join(cwd, "node_modules"));
  for (const name of ["openai", "zod"])
    symlinkSync(join(root, "examples/node_modules", name), join(cwd, "node_modules", name));
  copyFileSync(join(root, "examples/01-core-loop/agent.ts"), join(cwd, "agent.ts"));
  return { cwd, run: (env) => node(["agent.ts", "Do it."], env, cwd) };
}

it("does a task with each of its tools when copied out", async () => {
  const { cwd, run } = copiedOut();
  writeFileSync(join(cwd, "menu.txt"), `sencha\n${"water\n".repeat(10)}oolong`);
  const calls = [
    call("write", { path: "out/tea.txt", content: "oolong" }),
    call("read", { path: "out/tea.txt" }),
    call("head", { path: "menu.txt" }),
    call("ls", { path: "out" }),
    call("find", { pattern: "tea" }),
    call("grep", { pattern: "oolong" }),
    call("bash", { command: "touch ran" }),
    call("read", { path: "missing.txt" }),
  ];
  const model = await scriptedModel([calls, "Done.\x1b[2J"]);

  expect(await run(configured(model))).toMatchObject({ code: 0, stdout: "Done.?[2J\n" });
  expect(model.requests[1].messages.slice(3).map(({ content }) => content)).toEqual([
    "Wrote out/tea.txt.",
    "oolong",
    `sencha${"\nwater".repeat(9)}`,
    "tea.txt",
    "out/tea.txt",
    "menu.txt: oolong\nout/tea.txt: oolong",
    "The user did not allow this command.",
    expect.stringContaining("ENOENT"),
  ]);
  expect(readFileSync(join(cwd, "out/tea.txt"), "utf8")).toBe("oolong");
  expect(existsSync(join(cwd, "ran"))).toBe(false);
});

it("stops after 20 calls, and sends no provider's key to another address", async () => {
  const model = await scriptedModel(() => call("ls", { path: "." }));
  const env = { MINI_HERMES_BASE_URL: model.baseURL, OPENAI_API_KEY: "made-up", DEEPSEEK_API_KEY: "made-up" };

  expect(await copiedOut().run(env)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("after 20 model calls"),
  });
  expect(model.requests.map(({ headers }) => headers.authorization)).toEqual(Array(20).fill("Bearer none"));
});

it("says which key to set", async () => {
  expect(await copiedOut().run({})).toMatchObject({ code: 1, stderr: expect.stringContaining("DEEPSEEK_API_KEY") });
});
