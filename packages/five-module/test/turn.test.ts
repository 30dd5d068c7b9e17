import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ConfigError, createAgent } from "@mini-hermes/five-module";
import { call } from "@mini-hermes/scripted-model";
import fc from "fast-check";
import { afterEach, describe, expect, it, vi } from "vitest";
import { folder, start } from "./harness.ts";

afterEach(() => vi.unstubAllEnvs());

describe("a turn", () => {
  it("runs real tools, streams the answer and adds up the usage", async () => {
    const usage = { input: 100, output: 10, cached: 40 };
    const script = [
      { calls: [call("write", { path: "a.txt", content: "hi" })], usage },
      { text: "It is written.", usage },
    ];
    const { agent, cwd, events, of } = await start(script);

    expect(await agent.run("write it")).toEqual({
      text: "It is written.",
      stopReason: "done",
      steps: 2,
      usage: { input: 200, output: 20, cached: 80 },
    });
    expect(readFileSync(join(cwd, "a.txt"), "utf8")).toBe("hi");
    expect(of("text").length).toBeGreaterThan(1);
    expect(of("text").reduce((all, { text }) => all + text, "")).toBe("It is written.");
    expect(
      events
        .map(({ type }) => type)
        .filter((type) => type !== "text")
        .join(" "),
    ).toBe(
      "open turn_start request model_start usage model_end reply tool_start tool_end request model_start usage model_end reply turn_end",
    );
  });

  it("sends each request as the last one plus new messages, and reports only those", async () => {
    const { agent, model, of } = await start([call("time"), "one", "two"]);
    await agent.run("first");
    await agent.run("second");

    const [a, b, c] = model.requests.map(({ messages }) => JSON.stringify(messages).slice(0, -1));
    expect(b.startsWith(a) && c.startsWith(b)).toBe(true);
    expect(of("request").map(({ kept, messages }) => [kept, messages.length])).toEqual([
      [0, 1],
      [1, 2],
      [3, 2],
    ]);
  });

  it("works without streaming", async () => {
    const { agent, model } = await start([call("calculate", { expression: "6*7" }), "42"], { stream: false });
    expect((await agent.run("go")).text).toBe("42");
    expect(model.requests.map((request) => request.stream)).toEqual([undefined, undefined]);
    expect(model.lastToolResult()).toBe("42");
  });

  it("cleans the input, and refuses an empty one", async () => {
    const { agent, model } = await start(["ok"]);
    await expect(agent.run(" \n")).rejects.toThrow(/prompt is empty/);
    await agent.run("\ufeffa\0b \ud83d");
    expect(model.requests[0].messages.at(-1).content).toBe("ab \ufffd");
  });

  it("names the variable to set before any request, and still runs tools with no key", async () => {
    const agent = createAgent({ cwd: folder() });
    await expect(agent.run("hi")).rejects.toThrow(/DEEPSEEK_API_KEY/);
    expect(await agent.callTool("calculate", { expression: "1+1" })).toEqual({ outcome: "ok", text: "2" });
    expect((await agent.inspect()).messages).toEqual([]);
  });

  it("throws a listener's error only once history is whole", async () => {
    const onEvent = (event) => event.type === "tool_start" && JSON.parse("{");
    const { agent, model } = await start([call("time"), "one", "two"], { onEvent });
    await expect(agent.run("go")).rejects.toThrow(SyntaxError);
    expect((await agent.run("again")).text).toBe("two");
    expect(model.refusals).toEqual([]);
  });

  it.each([
    { maxSteps: 0 },
    { maxSteps: Number.NaN },
    { compressAt: 70 },
    { retry: { retries: -1 } },
    { cwd: "no/such" },
    { promptLanguage: "fr" },
  ])("refuses the option %o", (options) => expect(() => createAgent(options)).toThrow(ConfigError));
});

describe("the system prompt", () => {
  const layers = [{ name: "extra", prompt: () => "LAYER" }];

  it("has its four blocks in Chinese on request, and SOUL.md still replaces the persona", async () => {
    const [home, cwd] = [folder(), folder()];
    writeFileSync(join(home, "SOUL.md"), "PIRATE");
    const { agent, model } = await start(["ok"], { home, cwd, layers, promptLanguage: "zh" });
    await agent.run("hi");

    const chinese = expect.stringMatching(/^\p{Script=Han}/u);
    const blocks = model.requests[0].messages[0].content.split("\n\n");
    expect(blocks).toEqual(["PIRATE", chinese, chinese, chinese, "LAYER"]);
    expect(blocks[1]).toContain(cwd);
    expect(blocks[3]).toMatch(/DENIED.*<note>/);
  });

  it("is four blocks, then AGENTS.md from home and from the root down, then the layers", async () => {
    const [home, root] = [folder(), folder()];
    mkdirSync(join(root, ".git"));
    mkdirSync(join(root, "sub"));
    writeFileSync(join(home, "SOUL.md"), Buffer.from("\ufeff你是海盗\r\n", "utf16le"));
    writeFileSync(join(home, "AGENTS.md"), "HOME");
    writeFileSync(join(root, "agents.md"), "\ufeffROOT\r\nRULES");
    writeFileSync(join(root, "sub/AGENTS.md"), "REPLACED");
    writeFileSync(join(root, "sub/AGENTS.override.md"), "SUB");
    const { agent, model, of } = await start(["ok"], { home, cwd: join(root, "sub"), layers });
    await agent.run("hi");

    const origins = of("open")[0].prompt.map(({ origin }) => origin);
    expect(origins).toEqual(["persona", "identity", "tool choice", "behaviour", "AGENTS.md", "extra"]);
    expect(model.requests[0].messages[0].content).toMatch(
      /^你是海盗\n\nYou are.*HOME\n\nROOT\nRULES\n\nSUB\n\nLAYER$/s,
    );
  });

  it("says so when AGENTS.md is too long, unreadable or hidden by a layer", async () => {
    const [long, binary, linked] = [folder(), folder(), folder()];
    writeFileSync(join(long, "AGENTS.md"), "CANARY".padStart(40_000, "a").padEnd(80_000, "b"));
    writeFileSync(join(binary, "AGENTS.md"), Buffer.from("\0\x01CANARY\0\0\x02"));
    writeFileSync(join(linked, "secret"), "CANARY");
    symlinkSync("secret", join(linked, "AGENTS.md"));

    for (const cwd of [long, binary, linked]) {
      const { agent, model, of } = await start(["ok"], {
        cwd,
        layers: [{ name: "hide", visible: () => cwd !== linked }],
      });
      await agent.run("hi");
      expect(of("notice")[0].text).toContain("AGENTS.md");
      expect(model.requests[0].messages[0].content).not.toContain("CANARY");
    }
  });
});

describe("calculate", () => {
  const agent = createAgent();
  const calculate = async (expression) => (await agent.callTool("calculate", { expression })).text;

  it.each([
    ["2 + 3 * 4", "14"],
    ["8 - 3 - 2", "3"],
    ["2 ^ 3 ** 2", "512"],
    ["-2^2", "-4"],
    ["2^-1 * 4", "2"],
    ["0.1 + 0.2", "0.3"],
    ["max(1, SQRT(16), 3) × 1e3", "4000"],
    ["2^100", "about 1.26765060022823e+30"],
  ])("gives %s = %s", async (expression, value) => expect(await calculate(expression)).toBe(value));

  it.each([
    "1/0",
    "3^50 % 7",
    "(10^16+1) - 10^16",
    "2 +",
    "(1",
    "1,000",
    "round(1.234, 2)",
    "process.exit()",
    "constructor(1)",
    "",
    "(".repeat(5000),
  ])("explains what is wrong with %.20s", async (expression) =>
    expect(await calculate(expression)).toMatch(/^Error: .*\. ?/),
  );

  it("agrees with the arithmetic of any tree", async () => {
    const apply = { "+": (a, b) => a + b, "-": (a, b) => a - b, "*": (a, b) => a * b };
    const { tree } = fc.letrec((tie) => ({
      tree: fc.oneof(
        { maxDepth: 3 },
        fc.integer({ min: -9, max: 9 }).map((n) => [`${n}`, n]),
        fc
          .tuple(tie("tree"), fc.constantFrom("+", "-", "*"), tie("tree"))
          .map(([a, op, b]) => [`(${a[0]} ${op} ${b[0]})`, apply[op](a[1], b[1])]),
      ),
    }));
    await fc.assert(fc.asyncProperty(tree, async ([text, value]) => (await calculate(text)) === String(value)));
  });
});
