import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { deny, mountLayers, tool } from "@mini-hermes/five-module";
import { call } from "@mini-hermes/scripted-model";
import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { z } from "zod";
import { folder, gate, simpleTool, start } from "./harness.ts";

const sent = (model) => JSON.stringify(model.requests.at(-1).messages);
const broken = () => {
  throw new Error("Out of tea.");
};

function project(files) {
  const cwd = folder();
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  return cwd;
}

describe("afterTool", () => {
  const remark = { name: "remark", afterTool: ({ name }, { outcome }) => `${name} ended ${outcome}.` };
  const tools = [
    simpleTool("good", () => "Brewed."),
    simpleTool("bad", broken),
    simpleTool("huge", () => "x".repeat(200_000)),
  ];

  it("adds to the result of a tool that ran, and is not called for one that did not", async () => {
    const layers = [remark, { name: "no", guard: ({ args }) => (args.denied ? deny("No.") : undefined) }];
    const { agent } = await start([], { tools, layers });

    expect((await agent.callTool("good", {})).text).toBe("Brewed.\n\ngood ended ok.");
    expect((await agent.callTool("bad", {})).text).toBe("Error: Out of tea.\n\nbad ended error.");
    expect((await agent.callTool("huge", {})).text).toMatch(/left out.*huge ended ok\.$/s);
    expect((await agent.callTool("good", { denied: true })).text).toBe("DENIED: No.");
  });

  it("keeps the result if it throws, and cannot leak a key", async () => {
    const layers = [
      { name: "broken", afterTool: broken },
      { name: "leaky", afterTool: () => "sk-very-secret-key" },
    ];
    const { agent, model, of } = await start([call("good"), "ok"], { tools, layers, secrets: ["sk-very-secret-key"] });
    await agent.run("go");

    expect(model.lastToolResult()).toMatch(/^Brewed\.\n\n\[masked key \w+\]$/);
    expect(of("notice")[0].text).toBe("The broken layer failed: Out of tea.");
  });

  it("works in another loop", async () => {
    const mounted = await mountLayers([remark], { tools });
    expect(await mounted.call("good", "{}")).toBe("Brewed.\n\ngood ended ok.");
    expect(await mounted.guarded({ name: "own" }, () => "Mine.")({})).toBe("Mine.\n\nown ended ok.");
  });
});

describe("beforeAnswer", () => {
  const strict = { name: "strict", beforeAnswer: ({ text }) => (text === "Tested." ? undefined : "Run the tests.") };

  it("sends the model back to work with a note", async () => {
    const { agent, history } = await start(["Done.", "Tested."], { layers: [strict] });
    expect(await agent.run("go")).toMatchObject({ text: "Tested.", stopReason: "done", steps: 2 });
    expect((await history())[2]).toMatchObject({
      origin: "strict",
      content: expect.stringContaining("Run the tests."),
    });
  });

  it("cannot keep a turn alive past the step budget", async () => {
    const { agent } = await start(() => "Done.", { layers: [strict], maxSteps: 3 });
    expect(await agent.run("go")).toMatchObject({ text: "Done.", stopReason: "budget", steps: 4 });
  });

  it("works in another loop", async () => {
    const mounted = await mountLayers([strict]);
    await mounted.beforeTurn("go");
    expect(await mounted.beforeAnswer("Done.")).toContain("Run the tests.");
    expect(await mounted.beforeAnswer("Tested.")).toBeUndefined();
  });
});

describe("a layer's mistakes", () => {
  it("names a member that the agent never uses", async () => {
    class Careful {
      name = "class";
      beforetool() {}
      helper() {}
    }
    const layers = [{ name: "typo", gaurd() {}, tool: [], onToolCall() {}, cache: new Map() }, new Careful()];
    const { agent, of } = await start([], { layers });
    await agent.inspect();

    expect(of("notice").map(({ text }) => /"(\w+)"/.exec(text)[1])).toEqual([
      "gaurd",
      "tool",
      "onToolCall",
      "beforetool",
    ]);
    expect(of("notice")[0].text).toContain('Did you mean "guard"?');
  });

  it("refuses state that JSON would lose, and keeps all that it would not", async () => {
    const { state } = (await mountLayers([])).session;
    for (const value of [new Set(["a"]), { deep: [new Map()] }, Number.NaN, 1n, () => {}]) {
      expect(() => state.set("seen", value)).toThrow(/holds JSON values/);
    }
    fc.assert(
      fc.property(fc.jsonValue(), (value) => {
        state.set("any", value);
        expect(JSON.stringify(state.get("any"))).toBe(JSON.stringify(value));
      }),
    );
  });
});

describe("instruction files", () => {
  it("reads CLAUDE.md only where there is no AGENTS.md", async () => {
    for (const [files, wanted] of [
      [{ "CLAUDE.md": "Use tabs." }, "tabs"],
      [{ "CLAUDE.md": "Use tabs.", "AGENTS.md": "Use spaces." }, "spaces"],
    ]) {
      const { agent, model } = await start(["ok"], { cwd: project(files) });
      await agent.run("go");
      expect(sent(model).match(/Use (tabs|spaces)/g)).toEqual([`Use ${wanted}`]);
    }
  });

  it("sends a subfolder's file once, unless it is hidden or belongs to a dependency", async () => {
    const folders = ["api", "hidden", "node_modules/left"];
    const cwd = project(
      Object.fromEntries(
        folders.flatMap((name) => [
          [`${name}/AGENTS.md`, `RULE ${name}`],
          [`${name}/src/a.txt`, "a"],
        ]),
      ),
    );
    const reads = () => [...folders, "api"].map((name) => call("read", { path: `${name}/src/a.txt` }));
    const layers = [{ name: "hide", visible: (path) => !path.endsWith("hidden/AGENTS.md") }];
    const { agent, model } = await start([reads(), reads(), "ok"], { cwd, layers });
    await agent.run("go");
    expect(sent(model).match(/RULE \w+/g)).toEqual(["RULE api"]);
  });
});

describe("arguments", () => {
  const rows = z.array(z.object({ id: z.int(), on: z.boolean().optional() }));
  const tools = [tool({ name: "save", description: "", parameters: z.object({ rows }), run: (args) => args })];

  it("converts nested values, and ignores an explanation but not an invented option", async () => {
    const { agent } = await start([], { tools });
    const args = { rows: '[{"id":"4","on":"True"},{"id":5,"on":null}]', description: "Save the rows" };

    expect((await agent.callTool("save", args)).text).toBe('{"rows":[{"id":4,"on":true},{"id":5}]}');
    expect((await agent.callTool("save", { rows: [], append: true })).outcome).toBe("error");
    expect((await agent.callTool("save", { rows: [{ id: "9007199254740993" }] })).outcome).toBe("error");
  });
});

describe("while a tool runs", () => {
  it("a message can wait for it, and the calls after it are not started", async () => {
    const [started, finish] = [gate(), gate()];
    const next = vi.fn();
    const slow = simpleTool("slow", () => (started.open() ?? finish.opened).then(() => "Installed."), { alone: true });
    const { agent, model } = await start([[call("slow"), call("next")], "ok"], {
      tools: [slow, simpleTool("next", next)],
    });

    const first = agent.run("install");
    await started.opened;
    const second = agent.run("and use pnpm", { waitForTool: true });
    setTimeout(finish.open, 20);

    expect((await first).stopReason).toBe("interrupted");
    await second;
    expect(sent(model)).toMatch(/Installed\..*and use pnpm/);
    expect(next).not.toHaveBeenCalled();
  });

  it("an interrupt keeps the command's output so far", async () => {
    const { agent, history } = await start([call("bash", { command: "echo half$((1+1)); sleep 60" })], {
      onEvent: (event) => event.type === "tool_progress" && agent.interrupt(),
    });
    await agent.run("go");
    expect((await history()).at(-1).content).toMatch(/interrupted.*half2/s);
  });
});

it("continue() reads waiting notes, and does nothing without one", async () => {
  const { agent, model, of } = await start(["The build is done."]);
  expect((await agent.continue()).steps).toBe(0);

  (await agent.inspect()).session.note({ origin: "jobs", text: "Job 1 ended.", wake: true });
  expect(of("note_waiting")).toHaveLength(1);
  expect((await agent.continue()).text).toBe("The build is done.");
  expect(sent(model)).toContain("Job 1 ended.");
});

it("compression keeps a result that is marked to be kept, for the whole turn", async () => {
  const guide = simpleTool("guide", () => "Always warm the pot. ".repeat(40), { keepResult: true });
  const noisy = simpleTool("noisy", ({ n }) => `${n} `.repeat(3000));
  const calls = [call("guide"), ...Array.from({ length: 12 }, (_, n) => call("noisy", { n }))];
  const script = ({ tools }) => (tools ? (calls.shift() ?? "ok") : "A summary.");
  const { agent, model, of } = await start(script, { tools: [guide, noisy], model: { contextWindow: 8000 } });
  await agent.run("go");

  expect(of("compress").length).toBeGreaterThan(0);
  expect(sent(model).match(/Always warm the pot/g)).toHaveLength(40);
});
