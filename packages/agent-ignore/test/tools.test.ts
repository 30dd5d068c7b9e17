import { renameSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { agentIgnore } from "@mini-hermes/agent-ignore";
import { createAgent } from "@mini-hermes/agent-ignore/agent";
import { mountLayers } from "@mini-hermes/five-module/layer";
import { call, scriptedModel } from "@mini-hermes/scripted-model";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { DENIED, project, SUBSETS } from "./project.ts";

const FILES = { ".agentignore": "private/\n", "private/a.txt": "CANARY", "open/b.txt": "hello", pub: "-> private" };
const custom = (name, effects, run = () => "ran") => ({
  name,
  description: name,
  jsonSchema: { type: "object" },
  effects,
  run,
});
const declared = custom("declared", ({ path, access }) => [{ path, access }]);
const undeclared = custom("undeclared", undefined);

describe.each(SUBSETS)("the rights %j", (rights) => {
  it.each(["d", "d/f.txt"])("on %s allow exactly that", async (target) => {
    const p = await project({ ".agentignore": `${target}::${rights}`, "d/f.txt": "CANARY" }, { tools: [declared] });
    const may = (right) => rights.includes(right);

    expect((await p.use("read", { path: "d/f.txt" })).includes("CANARY")).toBe(may("R"));
    expect((await p.use("grep", { pattern: "CAN" })).includes("CANARY")).toBe(may("R"));
    expect((await p.use("ls", { path: "d" })).includes("f.txt")).toBe(may("R"));
    expect((await p.use("declared", { path: "d/f.txt", access: "X" })) === "ran").toBe(may("X"));
    await p.use("write", { path: "d/f.txt", content: "new" });
    expect(p.read("d/f.txt") === "new").toBe(may("W"));
    await p.use("write", { path: "d/g.txt", content: "new" });
    expect(p.read("d/g.txt") === "new").toBe(may("W") || target !== "d");
  });
});

describe("the file tools", () => {
  it("get a denial that names the rule, and the run goes on", async () => {
    const { root } = await project(FILES);
    const model = await scriptedModel([call("read", { path: "private/a.txt" }), "I may not."]);
    const agent = createAgent({ model, cwd: root, agentIgnore: { sandbox: false } });

    expect(await agent.run("go")).toMatchObject({ text: "I may not.", stopReason: "done" });
    expect(model.lastToolResult()).toMatch(DENIED);
    expect(model.lastToolResult()).toContain(`the rule "private/" (${root}/.agentignore:1)`);
    await agent.close();
    await model.close();
  });

  it("do not list or search what cannot be read", async () => {
    const p = await project({ ...FILES, "open/link.txt": "-> ../private/a.txt" });
    expect(await p.use("ls", {})).not.toMatch(/private|pub/);
    expect(await p.use("find", { pattern: "*.txt" })).toBe("open/b.txt");
    const found = await p.use("grep", { pattern: "CANARY|hello" });
    expect(found).toContain("hello");
    expect(found).not.toContain("CANARY");
  });

  it("cannot write through a linked folder, or a link to a file that does not exist yet", async () => {
    const p = await project({ ...FILES, later: "-> private/later.txt" });
    for (const path of ["pub/new.txt", "pub/deep/new.txt", "later"]) {
      expect(await p.use("write", { path, content: "x" })).toMatch(DENIED);
    }
  });

  it("cannot reach the target of a link that a rule names", async () => {
    const p = await project({ ...FILES, ".agentignore": "pub" });
    expect(await p.use("read", { path: "private/a.txt" })).toMatch(DENIED);
  });

  it("hold in a project that was opened through a link", async () => {
    const p = await project({ ...FILES, ".agentignore": "**/a.txt", "../alias": "-> project" }, { cwd: "../alias" });
    expect(await p.use("read", { path: p.path("private/a.txt") })).toMatch(DENIED);
    expect(await p.use("read", { path: "private/a.txt" })).toMatch(DENIED);
  });

  it("give every spelling of a path the same verdict", async () => {
    const p = await project({ ...FILES, ".agentignore": "private::X\nopen::RW", self: "-> ." });
    const detours = fc.array(fc.constantFrom("./", "open/../", "nowhere/../", "self/", ".//", "../project/"), {
      maxLength: 3,
    });
    const ends = fc.constantFrom(
      ["private/a.txt", "X"],
      ["PRIVATE/A.TXT", "X"],
      ["pub/a.txt", "X"],
      ["pub/new", "X"],
      ["Open//b.txt", "RW"],
    );
    await fc.assert(
      fc.asyncProperty(fc.constantFrom("", `${p.root}/`), detours, ends, async (start, way, [end, rights]) => {
        fc.pre(!/self\/(.*\/)?\.\.\/project/.test(way.join("")));
        expect((await p.ignore(start + way.join("") + end)).split("\n")[0]).toMatch(new RegExp(`: ${rights}$`));
      }),
    );
    for (const path of ["open/../private/a.txt", "PRIVATE/A.TXT", "pub/a.txt"]) {
      expect(await p.use("read", { path })).toMatch(DENIED);
    }
  });

  it("cannot change a rule file, or create one", async () => {
    const p = await project({ ...FILES, "more.rules": "x", alias: "-> .agentignore" }, { files: ["more.rules"] });
    for (const path of ["./.agentignore", ".AGENTIGNORE", "alias", "more.rules", "../home/.agentignore"]) {
      expect(await p.use("write", { path, content: "" })).toMatch(/^DENIED.*rule files are read-only/);
    }
    expect(await p.use("read", { path: ".agentignore" })).toContain("private/");
    expect(await (await project({})).use("write", { path: ".agentignore", content: "x" })).toMatch(DENIED);
  });

  it.each(["a/b/key", "**/key", "a/b/key::RW"])("cannot move a folder above %s", async (rule) => {
    const p = await project({ ".agentignore": rule, "a/b/key": "x", "c/d": "x" }, { tools: [declared, undeclared] });
    expect(await p.use("declared", { path: "a", access: "W" })).toMatch(DENIED);
    expect(await p.use("undeclared", { from: "a", to: "z" })).toMatch(DENIED);
    expect(await p.use("declared", { path: "c", access: "W" })).toBe("ran");
  });

  it("stop when the whole project has been moved", async () => {
    const move = custom("move", undefined, ({ from, to }) => renameSync(from, to));
    const p = await project(FILES, { tools: [move] });
    await p.use("move", { from: p.root, to: `${p.root}2` });
    expect(await p.use("read", { path: `${p.root}2/private/a.txt` })).toMatch(/^DENIED.*has moved/);
  });
});

it("keeps apart two projects that share one layer in another loop", async () => {
  const layer = agentIgnore({ sandbox: false });
  const readIn = async (files) => {
    const mounted = await mountLayers([layer], { cwd: (await project(files)).root });
    return () => mounted.wrap(undeclared).execute({ path: "private/a.txt" });
  };
  const [guarded, free] = [await readIn(FILES), await readIn({})];
  expect(await guarded()).toMatch(DENIED);
  expect(await free()).toBe("ran");
});

it("binds a child agent", async () => {
  const { root } = await project(FILES);
  const model = await scriptedModel([call("read", { path: "private/a.txt" }), "I may not."]);
  const agent = createAgent({ model, cwd: root });
  await (await agent.inspect()).session.spawn("Read it.");
  expect(model.lastToolResult()).toMatch(DENIED);
  await agent.close();
  await model.close();
});

describe("a tool that declares no effects", () => {
  it("has every argument that names a path checked", async () => {
    const p = await project(FILES, { tools: [undeclared] });
    for (const args of [
      { anything: "private" },
      { edits: [{ where: { to: "pub/new.txt" } }] },
      { files: { "private/a.txt": "new" } },
      { uri: pathToFileURL(p.path("private/a.txt")).href.replace("priv", "%70riv") },
      { command: "cat private/a.txt" },
      { path: ".agentignore" },
    ]) {
      expect(await p.use("undeclared", args)).toMatch(DENIED);
    }
    expect(await p.use("undeclared", { repo: ".", path: "open/b.txt", text: "a private matter", n: 1 })).toBe("ran");
  });

  it("can be given words and addresses in a read-only project", async () => {
    const p = await project({ ".agentignore": ".::RX" }, { tools: [undeclared] });
    expect(await p.use("undeclared", { city: "Oslo", url: "https://example.com/a", text: "x".repeat(300) })).toBe(
      "ran",
    );
    expect(await p.use("undeclared", { path: "new" })).toMatch(DENIED);
  });

  it("cannot create a rule file, even while there are no rules", async () => {
    const p = await project({}, { tools: [undeclared] });
    expect(await p.use("undeclared", { path: ".agentignore" })).toMatch(DENIED);
  });
});

it("keeps a hidden AGENTS.md out of the prompt, and says so", async () => {
  const p = await project({ ".agentignore": "private", "private/a.md": "CANARY", "AGENTS.md": "-> private/a.md" });
  expect(p.notices()).toEqual(expect.arrayContaining([expect.stringContaining("AGENTS.md is left out of the prompt")]));
});
