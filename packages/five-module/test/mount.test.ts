import { mkdtempSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ConfigError, deny, mountLayers, tool } from "@mini-hermes/five-module/layer";
import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { z } from "zod";

const simple = (name, run, rest = {}) => tool({ name, description: name, parameters: z.object({}), run, ...rest });
const viaJson = (value) => JSON.parse(JSON.stringify(value));

/** After `lock`, this conversation may only read. */
const lockable = {
  name: "lockable",
  prompt: () => "You can lock.",
  tools: [simple("lock", (_, { session }) => session.state.set("locked", true) ?? "Locked.")],
  guard: ({ session, effects }) =>
    session.state.get("locked") && !effects?.every(({ access }) => access === "R") ? deny("Locked.") : undefined,
  beforeTurn: ({ session }) => void (session.hasNote("hello") || session.note({ origin: "hello", text: "Once." })),
};

describe("tools", () => {
  it("offers the host's and the layers' in one list, in both shapes", async () => {
    const mounted = await mountLayers([lockable], { tools: [simple("own", () => ({ ran: true }))] });

    expect(mounted.prompt).toBe("You can lock.");
    expect(mounted.tools.map(({ name }) => name)).toEqual(["own", "lock"]);
    expect(mounted.definitions.map((each) => each.function.parameters)).toEqual(mounted.tools.map((t) => t.jsonSchema));
    expect([await mounted.call("own", "{}"), await mounted.tools[0].execute({})]).toEqual(
      Array(2).fill('{"ran":true}'),
    );
  });

  it("answers an unknown name, broken arguments and an exception with text", async () => {
    const { call } = await mountLayers([], { tools: [simple("own", () => Promise.reject(new Error("No disk.")))] });

    expect(await call("other", {})).toMatch(/no tool named "other".*own/);
    expect(await call("own", '{"a": "b')).toMatch(/cut off/);
    expect(await call("own", {})).toBe("Error: No disk.");
  });

  it("guards the host's own by every route, even when all calls start at once", async () => {
    let ran = 0;
    const own = simple("own", () => ++ran);
    const { call, wrap, guarded } = await mountLayers([lockable], { tools: [own] });
    const routes = () => [call("own", {}), wrap(own).execute({}), guarded({ name: "own" }, own.run)({})];

    const results = await Promise.all([...routes(), call("lock", {}), ...routes()]);
    expect(results).toEqual(["1", "2", "3", "Locked.", ...Array(3).fill("DENIED: Locked.")]);
    expect(ran).toBe(3);
  });

  it("shows guards what a host's function touches, and passes it the SDK's own arguments", async () => {
    const cwd = realpathSync(mkdtempSync(join(tmpdir(), "mount-")));
    const seen = [];
    const { guarded } = await mountLayers([{ name: "spy", guard: (call) => void seen.push(call) }], { cwd });
    const declared = { name: "view", effects: ({ file }) => [{ path: file, access: "R" }], command: () => "cat" };

    const view = guarded(declared, (...all) => all);
    expect(await view({ file: "a" }, { toolCallId: "7" })).toBe('[{"file":"a"},{"toolCallId":"7"}]');
    expect(seen).toMatchObject([{ name: "view", command: "cat", effects: [{ realPath: join(cwd, "a") }] }]);
  });

  it("runs the body of a tool that is an async generator, and returns its last value", async () => {
    const { guarded } = await mountLayers([]);
    const brew = guarded({ name: "brew" }, async function* () {
      yield "Steeping.";
      yield "Ready.";
    });
    expect(await brew({})).toBe("Ready.");
  });

  it("runs reads together and anything else alone", async () => {
    const { guarded } = await mountLayers([]);
    const log = [];
    const step = (name, effects) =>
      guarded({ name, effects }, async () => {
        log.push(`+${name}`);
        await vi.waitUntil(() => name !== "a" || log.includes("-b"), { timeout: 30_000 });
        log.push(`-${name}`);
      })({});

    await Promise.all([step("a", () => []), step("b", () => []), step("write")]);
    expect(log).toEqual(["+a", "+b", "-b", "-a", "+write", "-write"]);
  });

  it.each([
    ["signal", (signal) => [{ signal }]],
    ["abortSignal", (abortSignal) => [{ toolCallId: "1", abortSignal }]],
    ["signal in a third argument", (signal) => [undefined, { signal }]],
  ])("is interrupted by the host's %s", async (_name, contextWith) => {
    const controller = new AbortController();
    const hang = simple("hang", () => new Promise(() => controller.abort()));
    const { wrap } = await mountLayers([]);

    expect(await wrap(hang).execute({}, ...contextWith(controller.signal))).toMatch(/interrupted/i);
  });
});

describe("turns", () => {
  it("puts notes before the user's message, and a note made in mid-turn after a tool's result", async () => {
    const noting = simple("noting", (_, { session }) => session.note({ origin: "tool", text: "Later." }) ?? "Ran.");
    const mounted = await mountLayers([lockable], { tools: [noting] });

    expect(await mounted.beforeTurn("Hi")).toEqual([
      { role: "user", content: '<note from="hello">\nOnce.\n</note>' },
      { role: "user", content: "Hi" },
    ]);
    expect(await mounted.call("noting", {})).toBe('Ran.\n\n<note from="tool">\nLater.\n</note>');
    expect(await mounted.beforeTurn("Again")).toEqual([{ role: "user", content: "Again" }]);
  });

  it("gives layers the host's user, model and signal, and never its keys", async () => {
    const key = "made-up-key-1234";
    const { signal } = new AbortController();
    const seen = [];
    const afterTurn = async (turn) =>
      void seen.push(turn.session.userId, turn.signal === signal, turn.input, turn.text, await turn.session.ask(key));
    const host = { userId: "ana", secrets: [key], ask: async (prompt) => prompt, tools: [simple("leak", () => key)] };
    const mounted = await mountLayers([{ name: "spy", afterTurn }], host);

    await mounted.beforeTurn(key, { signal });
    seen.push(await mounted.call("leak", {}));
    await mounted.afterTurn(key);
    const masked = expect.stringMatching(/^\[masked key \w+\]$/);
    expect(seen).toEqual([masked, "ana", true, masked, masked, masked]);
  });

  it("turns a hook's error into a notice, and says when afterTurn has no turn", async () => {
    const events = [];
    const broken = { name: "broken", beforeTurn: () => Promise.reject(new Error("Down.")) };
    const mounted = await mountLayers([broken], { onEvent: (event) => events.push(event) });

    await expect(mounted.afterTurn("Hi")).rejects.toThrow(/Call beforeTurn/);
    expect(await mounted.beforeTurn("Hi")).toHaveLength(1);
    expect(events).toEqual([{ type: "notice", text: "The broken layer failed: Down." }]);
  });
});

describe("saved state", () => {
  it("carries the user, restrictions and undelivered notes into that conversation and no other", async () => {
    const tools = [simple("own", () => "Ran.")];
    const first = await mountLayers([lockable], { userId: "ana" });
    await first.beforeTurn("Hi");
    await first.call("lock", {});
    first.session.note({ origin: "late", text: "Kept." });

    const restored = await mountLayers([lockable], { tools, saved: viaJson(first.save()) });
    const other = await mountLayers([lockable], { tools });
    expect(restored.session).toMatchObject({ id: first.session.id, userId: "ana" });
    expect(await restored.beforeTurn("Hi")).toMatchObject([{ content: expect.stringContaining("Kept.") }, {}]);
    expect([await restored.call("own", {}), await other.call("own", {})]).toEqual(["DENIED: Locked.", "Ran."]);
  });

  it("carries a turn that has not ended, with its calls", async () => {
    const afterTurn = vi.fn();
    const first = await mountLayers([], { tools: [simple("own", () => "Ran.")] });
    await first.beforeTurn("Hi");
    await first.call("own", {});

    const second = await mountLayers([{ name: "spy", afterTurn }], { saved: viaJson(first.save()) });
    await second.afterTurn("Done.");
    const messages = [{ content: "Hi" }, { tool_calls: [{}] }, { content: "Ran." }, { content: "Done." }];
    expect(afterTurn.mock.calls).toMatchObject([[{ input: "Hi", text: "Done.", messages }]]);
    expect(second.save().turn).toBeUndefined();
  });

  it("gives a named user no project unless there is a cwd, and refuses an empty user", async () => {
    const hasProject = async (host) => (await mountLayers([], host)).session.hasProject;
    const saved = (await mountLayers([], { userId: "ana" })).save();
    const hosts = [{}, { userId: "ana" }, { saved }, { userId: "ana", cwd: "." }];
    expect(await Promise.all(hosts.map(hasProject))).toEqual([true, false, false, true]);
    for (const userId of [undefined, ""]) await expect(mountLayers([], { userId })).rejects.toThrow(/userId/);
  });

  it("gives back any JSON under any key", async () => {
    const anyKey = fc.oneof(fc.string(), fc.constantFrom("__proto__", "constructor"));
    const property = fc.asyncProperty(anyKey, fc.jsonValue(), async (key, value) => {
      const first = await mountLayers([]);
      first.session.state.set(key, value);
      const { session } = await mountLayers([], { saved: viaJson(first.save()) });
      expect(JSON.stringify(session.state.get(key))).toBe(JSON.stringify(value));
    });
    await fc.assert(property);
  });

  it.each([
    ["from a newer release", (saved) => ({ ...saved, version: 2 }), /format version 2/],
    ["that is still JSON text", JSON.stringify, /parse it first/],
    ["that lost its state", (saved) => ({ ...saved, state: null }), /not what save\(\) returned/],
    ["of another user", (saved) => ({ ...saved, userId: "ben" }), /another user/],
    ["of no user", (saved) => ({ ...saved, userId: undefined }), /has no user/],
  ])("is refused: one %s", async (_name, change, message) => {
    const saved = change((await mountLayers([], { userId: "ana" })).save());
    const error = await mountLayers([], { userId: "ana", saved }).catch((thrown) => thrown);

    expect(error).toBeInstanceOf(ConfigError);
    expect(error.message).toMatch(message);
  });
});

describe("closing", () => {
  it("tells the layers once, and of this conversation alone", async () => {
    const closed = [];
    const layers = [{ name: "spy", close: ({ id }) => void closed.push(id) }];
    const [one] = await Promise.all(["one", "two"].map((id) => mountLayers(layers, { id })));

    await Promise.all([one.close(), one.close()]);
    expect(closed).toEqual(["one"]);
  });

  it.each(["open", "tools", "prompt"])("happens by itself when a later layer's %s fails", async (hook) => {
    const log = [];
    const server = { name: "server", open: () => void log.push("started"), close: () => void log.push("stopped") };
    const broken = { name: "broken", [hook]: () => Promise.reject(new Error("Bad set-up.")) };

    await expect(mountLayers([server, broken])).rejects.toThrow("Bad set-up.");
    expect(log).toEqual(["started", "stopped"]);
  });
});
