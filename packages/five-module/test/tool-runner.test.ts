import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createAgent, sessionStore, tool } from "@mini-hermes/five-module";
import { call } from "@mini-hermes/scripted-model";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { folder, gate, simpleTool, start } from "./harness.ts";

const results = (model) =>
  model.requests
    .at(-1)
    .messages.filter(({ role }) => role === "tool")
    .map(({ content }) => content);

describe("a bad call", () => {
  it.each([
    [call("plus"), /no tool named "plus".*read, write/],
    [call("no such/tool!"), /no tool named/],
    [call("read", { file: "a" }), /Invalid arguments for read.*path/s],
    [call("read", '{"path": notes.md}'), /not valid JSON/],
    [call("write", { path: "a.txt", content: "x", append: true }), /no argument append.*path, content/],
    [call("read", "[1]"), /one JSON object/],
    [call("read", { path: "missing.txt" }), /^Error: .*missing\.txt/],
    [call("write", '{"path":"a.txt","content":"hel'), /cut off/],
    [call("write", '{"path":"a.txt","content":"hel"'), /cut off/],
    [{ calls: [call("ls", "")], finish: "length" }, /cut off/],
  ])("goes back as text, and history stays valid: %j", async (step, expected) => {
    const { agent, model, cwd } = await start([step, "ok"]);
    expect((await agent.run("go")).text).toBe("ok");
    expect(model.lastToolResult()).toMatch(expected);
    expect([model.refusals, readdirSync(cwd)]).toEqual([[], []]);
  });

  it("survives whatever a tool throws or returns", async () => {
    const circle = {};
    circle.self = circle;
    const runs = [
      () => Promise.reject("text"),
      () => Promise.reject(null),
      () => circle,
      () => undefined,
      () => ({ a: 1 }),
    ];
    const tools = runs.map((run, index) => simpleTool(`t${index}`, run));
    const { agent, model } = await start([tools.map(({ name }) => call(name)), "ok"], { tools });
    await agent.run("go");
    expect(results(model)).toEqual([
      "Error: text",
      "Error: null",
      expect.stringMatching(/circular/),
      "(no output)",
      '{"a":1}',
    ]);
  });
});

describe("arguments", () => {
  const parameters = z.object({
    text: z.string().optional(),
    n: z.number().optional(),
    list: z.array(z.number()).optional(),
  });
  const agent = createAgent({ tools: [tool({ name: "echo_args", description: "", parameters, run: (args) => args })] });
  const echo = (json, name = "echo_args") => agent.callTool(name, json);

  it.each([
    ["", {}],
    ['{"text":"a,}", "list":[1,],}', { text: "a,}", list: [1] }],
    ['{"text":"a\nb\t\\"c\\""}', { text: 'a\nb\t"c"' }],
    ['```json\n{"n":1}\n```', { n: 1 }],
    ['"{\\"n\\":1}"', { n: 1 }],
    ['{"text":"5","n":"5","list":"[1]"}', { text: "5", n: 5, list: [1] }],
    ['{"n":null}', {}],
  ])("mends %j", async (json, meant) => expect(JSON.parse((await echo(json)).text)).toEqual(meant));

  it("forgives the spelling of a name", async () =>
    expect((await echo("{}", "functions.EchoArgs")).outcome).toBe("ok"));

  it("never runs arguments that were cut off, wherever the cut is", async () => {
    const args = fc.record({ text: fc.string(), list: fc.array(fc.nat()) });
    await fc.assert(
      fc.asyncProperty(args, fc.nat(), async (value, at) => {
        const json = JSON.stringify(value);
        expect((await echo(json.slice(0, 1 + (at % (json.length - 1))))).text).toMatch(/cut off/);
      }),
    );
  });
});

describe("scheduling", () => {
  it("runs reads together, reports each as it ends, and keeps the order of the calls", async () => {
    const second = gate();
    const tools = [
      simpleTool("a", () => second.opened.then(() => sleep(20, "A"))),
      simpleTool("b", () => second.open() ?? "B"),
    ];
    const { agent, model, of } = await start([[call("a"), call("b")], "ok"], { tools });
    await agent.run("go");
    expect([of("tool_end").map(({ name }) => name), results(model)]).toEqual([
      ["b", "a"],
      ["A", "B"],
    ]);
  });

  it("runs any other call alone and in its place", async () => {
    const kinds = {
      read: { effects: () => [{ path: "a", access: "R" }] },
      write: { effects: () => [{ path: "a", access: "W" }] },
      execute: { effects: () => [{ path: "a", access: "X" }] },
      undeclared: { effects: undefined },
      marked: { alone: true },
    };
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.constantFrom(...Object.keys(kinds)), { minLength: 1, maxLength: 12 }),
        async (names) => {
          const log = [];
          const run = async ({ at }) => log.push(`+${at}`) && log.push(await sleep(at % 3, `-${at}`));
          const tools = Object.entries(kinds).map(([name, more]) => simpleTool(name, run, more));
          await (await start([names.map((name, at) => call(name, { at })), "ok"], { tools })).agent.run("go");

          for (const [at, name] of names.entries()) {
            if (name !== "read") expect(log.slice(2 * at, 2 * at + 2)).toEqual([`+${at}`, `-${at}`]);
          }
          expect(log.length).toBe(2 * names.length);
        },
      ),
      { numRuns: Number(process.env.TEST_RUNS ?? 10) },
    );
  });
});

describe("results", () => {
  const apiKey = "very-secret-key-123";

  it("an oversized one is saved, and replaced by its head, tail and location", async () => {
    const huge = `HEAD ${apiKey}${"x".repeat(5e6)}TAIL`;
    const { agent, model } = await start([call("dump"), "ok"], {
      tools: [simpleTool("dump", () => huge)],
      model: { apiKey },
    });
    await agent.run("go");

    const [, path] = model.lastToolResult().match(/^HEAD.{0,2000}\n\[.* is in (\S+).*\nx{1990,2000}TAIL$/);
    // A pattern that runs over five million characters can overflow the stack, so we split the text first.
    const [head, rest] = readFileSync(path, "utf8").split("]");
    expect(head).toMatch(/^HEAD \[masked key \w+$/);
    expect(rest === `${"x".repeat(5e6)}TAIL`).toBe(true);
    await agent.close();
    expect(existsSync(path)).toBe(false);
  });

  it("no key reaches the model, a listener, a stored file or a child process", async () => {
    const dir = folder();
    process.env.SOME_OTHER_NAME = apiKey;
    const script = [[call("read", { path: "key.txt" }), call("bash", { command: "cat key.txt; env > env.txt" })], "ok"];
    const layers = [
      {
        name: "careless",
        prompt: () => apiKey,
        beforeTurn: ({ session }) => session.note({ origin: "x", text: apiKey }),
      },
    ];
    const { agent, model, cwd, events } = await start(script, {
      model: { apiKey },
      layers,
      sessions: sessionStore(dir),
      sessionId: "s",
    });
    writeFileSync(join(cwd, "key.txt"), `KEY=${apiKey}\n`);
    await agent.run(`my key is ${apiKey}`);
    delete process.env.SOME_OTHER_NAME;

    const files = [join(dir, "s.jsonl"), join(cwd, "env.txt")].map((path) => readFileSync(path, "utf8"));
    expect(JSON.stringify([model.requests.map(({ messages }) => messages), events, files])).not.toContain(apiKey);
    expect(model.lastToolResult()).toContain("KEY=[masked key");
  });

  it("a key that was cut in two is masked as well", async () => {
    const tools = [simpleTool("cut", () => `a ${apiKey.slice(0, 17)}… …${apiKey.slice(-16)} b`)];
    const { agent } = await start([], { tools, model: { apiKey } });
    expect((await agent.callTool("cut", {})).text).toMatch(/^a \[masked key \w+\]… …\[masked key \w+\] b$/);
  });

  it("a mask is never written back over the key", async () => {
    const copyBack = ({ messages }) => call("write", { path: "key.txt", content: messages.at(-1).content });
    const { agent, model, cwd } = await start([call("read", { path: "key.txt" }), copyBack, "ok"], {
      model: { apiKey },
    });
    writeFileSync(join(cwd, "key.txt"), apiKey);
    await agent.run("go");
    expect([model.lastToolResult(), readFileSync(join(cwd, "key.txt"), "utf8")]).toEqual([
      expect.stringMatching(/masked key/),
      apiKey,
    ]);
  });
});
