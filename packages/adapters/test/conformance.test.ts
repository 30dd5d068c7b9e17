/**
 * Every hook and every layer, in every host, on the real frameworks and the scripted model. Each row asserts what
 * happens and returns its cell of the README's table. The last test compares that table with what the rows returned.
 */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { agentIgnore } from "@mini-hermes/agent-ignore";
import { checkpoints, codingContext, codingTools, jobs, permissions, todos } from "@mini-hermes/coding-tools";
import { delegation } from "@mini-hermes/delegation";
import { deny, tool, wait } from "@mini-hermes/five-module/layer";
import { mcp } from "@mini-hermes/mcp";
import { mem0Memory } from "@mini-hermes/mem0-style-memory";
import { memoryRules } from "@mini-hermes/memory-rules";
import { planMode } from "@mini-hermes/plan-mode";
import { call } from "@mini-hermes/scripted-model";
import { skills } from "@mini-hermes/skills";
import { describe, expect, it } from "vitest";
import { HOSTS, INSTRUCTIONS } from "./hosts.ts";
import { modelOf, project, save, sent, simple, viaJson } from "./setup.ts";

const skill = (name, body) => `---\nname: ${name}\ndescription: About ${name}.\n---\n${body}\n`;
const results = (model) =>
  model.requests
    .at(-1)
    .messages.filter(({ role }) => role === "tool")
    .map(({ content }) => content);

/** An application on this host. Each `send` is a separate request, and only JSON passes from one to the next. */
function app(host, layers, { files, own = [], place = project(files), ...options } = {}) {
  let stored;
  async function send(message, script) {
    const model = await modelOf(script);
    const request = typeof message === "string" ? { input: message } : { decisions: message };
    const tools = [place.saveFile, ...own];
    const reply = await host.serve({
      ...request,
      model,
      layers,
      own: tools,
      options: { ...place.options, ...options },
      stored,
    });
    stored = viaJson(reply.stored);
    return { ...reply, model, waiting: reply.waiting ?? [] };
  }
  return { ...place, place, send };
}

const isBareMount = ({ column }) => column === "`mountLayers`";

async function remembers(host, layer) {
  const place = project();
  const cities = { ana: "Lisbon", ben: "Nairobi" };
  const script = (request) => {
    if (request.tools?.length) return "Noted.";
    const city = sent(request).match(/Lisbon|Nairobi/)?.[0];
    const fact = { text: `I have settled in ${city}`, kind: "identity", about: "user", secret: false, pasted: false };
    return JSON.stringify({ facts: city ? [fact] : [] });
  };
  const tell = ([userId, city]) => app(host, [layer], { place, userId }).send(`I have settled in ${city}.`, script);
  for (const { model, streamed } of await Promise.all(Object.entries(cities).map(tell))) {
    expect(model.requests.filter(({ tools }) => !tools?.length)).toHaveLength(1);
    if (host.streaming) expect(streamed).toBe("Noted.");
  }
  for (const [userId, city] of Object.entries(cities)) {
    const { model } = await app(host, [layer], { place, userId }).send("Where have I settled?", script);
    expect(new Set(sent(model.requests[0]).match(/Lisbon|Nairobi/g))).toEqual(new Set([city]));
  }
  return "yes";
}

const ROWS = {
  async "`prompt` and `tools`"(host) {
    const layer = { name: "tea", prompt: () => "Offer sencha.", tools: [tool(simple("brew", () => "Brewed."))] };
    const { text, streamed, model } = await app(host, [layer]).send("Tea?", [call("brew"), "Here."]);
    expect(JSON.stringify(model.requests[0].messages[0])).toMatch(new RegExp(`${INSTRUCTIONS}.*Offer sencha`));
    expect([text, model.lastToolResult()]).toEqual(["Here.", "Brewed."]);
    if (host.streaming) expect(streamed).toBe("Here.");
    return "yes";
  },

  async "`open`, `beforeTurn`, `afterTurn`, `close`"(host) {
    const log = [];
    const layer = {
      name: "spy",
      open: () => void log.push("open"),
      beforeTurn: ({ input }) => void log.push(input),
      afterTurn: ({ text, messages }) => void log.push(text, messages.map(({ role }) => role).join()),
      close: () => void log.push("close"),
    };
    await app(host, [layer]).send("Hello.", [save("a.txt"), "Done."]);
    expect(log).toEqual(["open", "Hello.", "Done.", "user,assistant,tool,assistant", "close"]);

    log.length = 0;
    await expect(app(host, [layer]).send("Hello.", [{ status: 401 }])).rejects.toThrow();
    expect(log).toEqual(["open", "Hello.", "close"]);
    return "yes";
  },

  async "notes and `session.state`, from one request to the next"(host) {
    function beforeTurn({ session }) {
      session.state.set("turns", (session.state.get("turns") ?? 0) + 1);
      session.note({ origin: "count", text: `Turn ${session.state.get("turns")}.` });
      if (!session.hasNote("once")) session.note({ origin: "once", text: "Once." });
    }
    const afterTool = ({ session }) => session.note({ origin: "late", text: "Late." });
    const { send } = app(host, [{ name: "notes", beforeTurn, afterTool }]);
    const first = await send("First.", [save("a.txt"), "Done."]);
    const second = await send("Second.", ["Done."]);

    const notes = sent(second.model.requests[0]).match(/Turn \d|Once|Late|First|Second/g);
    expect(notes).toEqual(["Turn 1", "Once", "First", "Late", "Turn 2", "Second"]);
    // The second request starts with the first, so the provider's prompt cache works.
    const { messages } = first.model.requests[0];
    expect(second.model.requests[0].messages.slice(0, messages.length)).toEqual(messages);
    return "yes";
  },

  async "`guard` and `beforeTool`, on the host's own tools"(host) {
    const asked = [];
    const layer = {
      name: "guards",
      guard: ({ effects }) => (!effects || effects[0].path.endsWith("b.txt") ? deny("Guarded.") : undefined),
      beforeTool({ args }) {
        asked.push(`${args.path} after ${read("a.txt")}`);
        return args.path === "c.txt" ? deny("Refused.") : undefined;
      },
    };
    const outcomes = [];
    const onEvent = ({ type, outcome }) => type === "tool_end" && outcomes.push(outcome);
    const { send, read } = app(host, [layer], { own: [simple("undeclared", () => "Ran.")], onEvent });
    const { model } = await send("Save.", [[save("a.txt"), save("b.txt"), save("c.txt"), call("undeclared")], "Done."]);

    expect(results(model)).toEqual(["Saved a.txt.", "DENIED: Guarded.", "DENIED: Refused.", "DENIED: Guarded."]);
    expect(["a.txt", "b.txt", "c.txt"].map(read)).toEqual(["new", undefined, undefined]);
    expect(outcomes).toEqual(["ok", "denied", "denied", "denied"]);
    expect(asked).toEqual(["a.txt after undefined", "c.txt after new"]);
    return "yes";
  },

  async "`afterTool`"(host) {
    // A layer may keep what it knows of a call in a WeakMap, so both hooks must get the same object.
    const checked = new WeakSet();
    const layer = {
      name: "remark",
      beforeTool: (call) => void checked.add(call),
      afterTool: (call, { text }) => (checked.has(call) ? `Seen: ${text}` : undefined),
    };
    const { send } = app(host, [layer], { own: [simple("stock", () => ({ sencha: 3 }))] });
    const { model } = await send("Stock?", [call("stock"), "Three."]);
    expect(model.lastToolResult()).toBe('{"sencha":3}\n\nSeen: {"sencha":3}');
    return "yes";
  },

  async "`beforeAnswer`"(host) {
    const ended = [];
    const beforeAnswer = ({ text }) => (text === "Draft." ? "Check it first." : undefined);
    const { send } = app(host, [{ name: "strict", beforeAnswer, afterTurn: ({ text }) => void ended.push(text) }]);
    const { text, streamed } = await send("Go.", ["Draft.", save("a.txt"), "Checked."]);
    const { model } = await send("Thanks.", ["Welcome."]);

    expect([text, ended]).toEqual(["Checked.", ["Checked.", "Welcome."]]);
    expect(sent(model.requests[0])).toMatch(/Draft\..*Check it first\..*Checked\..*Thanks\./);
    if (host.streaming) expect(streamed).toBe("Draft.Checked.");
    return "yes";
  },

  async "a call that must wait: `wait()` or `needsApproval`"(host) {
    const log = [];
    const layer = {
      name: "approvals",
      tools: [tool(simple("refund", () => log.push("refunded") && "Refunded.", { needsApproval: true }))],
      beforeTurn: () => void log.push("turn"),
      beforeTool: ({ name, args, approved }) =>
        name === "save_file" && log.push(`${approved ? "approved" : "asked"} ${args.path}`) ? wait() : undefined,
      afterTurn: ({ input }) => void log.push(`ended ${input}`),
    };
    const { send, read } = app(host, [layer]);
    if (isBareMount(host)) {
      const { model } = await send("Go.", [[save("a.txt"), call("refund")], "No."]);
      expect(results(model)).toEqual(Array(2).fill(expect.stringMatching(/^DENIED.*approval/)));
      expect([read("a.txt"), log.includes("refunded")]).toEqual([undefined, false]);
      return "denied";
    }

    expect((await send("Go.", [save("a.txt")])).waiting).toEqual(["save_file"]);
    expect(read("a.txt")).toBeUndefined();
    expect((await send([true], [call("refund")])).waiting).toEqual(["refund"]);
    expect((await send([true], ["Done."])).text).toBe("Done.");
    expect(log).toEqual(["turn", "asked a.txt", "approved a.txt", "refunded", "ended Go."]);

    // Each decision reaches its own call.
    await send("Again.", [[save("b.txt"), save("c.txt")]]);
    expect((await send([false, true], ["One of two."])).text).toBe("One of two.");
    expect(["a.txt", "b.txt", "c.txt"].map(read)).toEqual(["new", undefined, "new"]);
    return "yes";
  },

  async "`visible` and `wrapCommand`, in a layer's tools"(host) {
    const look = (_, { visible, wrapCommand }) => [visible("/hidden", "name"), wrapCommand(["ls"])];
    const layer = {
      name: "sandbox",
      tools: [tool(simple("look", look))],
      visible: (path) => path !== "/hidden",
      wrapCommand: (argv) => ["sandbox", ...argv],
    };
    const { model } = await app(host, [layer]).send("Look.", [call("look"), "Done."]);
    expect(model.lastToolResult()).toBe('[false,["sandbox","ls"]]');
    return "yes";
  },

  async "`visible` and `wrapCommand`, in the host's own tools"(host) {
    const own = [simple("look", (_, context) => String(context?.visible("/hidden", "name")))];
    const { send, notices } = app(host, [{ name: "sandbox", visible: (path) => path !== "/hidden" }], { own });
    const { model } = await send("Look.", [call("look"), "Done."]);
    expect(model.lastToolResult()).toBe(host.isAdapter ? "undefined" : "false");
    expect(notices).toEqual(host.isAdapter ? [expect.stringMatching(/sandbox layer.*look.*`visible`/)] : []);
    return host.isAdapter ? "no, and warns" : "yes";
  },

  async "keys are masked in messages and results"(host) {
    const key = "made-up-key-1234";
    const own = [simple("config", () => ({ key })), simple("fail", () => Promise.reject(new Error(key)))];
    const { send } = app(host, [], { own, secrets: [key] });
    const { model } = await send(`Is ${key} mine?`, [[call("config"), call("fail")], "Yes."]);
    expect(sent(model.requests[1])).not.toContain(key);
    expect(sent(model.requests[1])).toMatch(/Is \[masked key \w+\] mine/);
    expect(results(model)[0]).toMatch(/^{"key":"\[masked key \w+\]"}$/);
    return "yes";
  },

  async "a conversation belongs to its `userId`"(host) {
    const model = await modelOf(["Hello."]);
    const { options } = project();
    const request = { model, layers: [], own: [], input: "Hello." };
    const { stored } = await host.serve({ ...request, options: { ...options, userId: "ana" } });
    await expect(host.serve({ ...request, options: { ...options, userId: "ben" }, stored })).rejects.toThrow(/user/);
    expect(model.requests).toHaveLength(1);
    return "yes";
  },

  async "`commands`, `status`, `afterUndo`, `sessionDeleted`, `readableFolders`"(host) {
    const seen = [];
    const report =
      (hook) =>
      (...args) =>
        void seen.push(`${hook} ${args.at(-1).state.get("said")}`);
    const layer = {
      name: "front-end",
      beforeTurn: ({ session, input }) => session.state.set("said", input),
      commands: [{ name: "said", description: "Show it", run: (_, { session }) => session.state.get("said") }],
      readableFolders: () => ["/skills"],
      ...Object.fromEntries(["status", "afterUndo"].map((hook) => [hook, report(hook)])),
      sessionDeleted: (id) => void seen.push(id),
    };
    const { send, options } = app(host, [layer]);
    const { stored } = await send("Hello.", ["Hi."]);
    const { commands, session, status, sessionDeleted, close } = await host.reopen([layer], options, stored);

    expect([await commands[0].run("", { session }), session.readableFolders()]).toEqual(["Hello.", ["/skills"]]);
    await status();
    await session.announceUndo({ sessionId: session.id, since: 0 });
    await sessionDeleted(session.id);
    await close();
    expect(seen).toEqual(["status Hello.", "afterUndo Hello.", session.id]);
    return host.isAdapter ? "[between turns](#between-turns)" : "yes";
  },

  async skills(host) {
    const files = {
      ".agents/skills/brew/SKILL.md": skill("brew", "Steep at 70 degrees."),
      ".agents/skills/using-superpowers/SKILL.md": skill("using-superpowers", "BOOT"),
    };
    const { send } = app(host, [skills()], { files });
    const { model } = await send("How do I brew?", [call("load_skill", { name: "brew" }), "Done."]);
    expect(sent(model.requests[0])).toContain("About brew.");
    expect(sent(model.requests[0])).not.toContain("70 degrees");
    expect(model.lastToolResult()).toContain("70 degrees");
    expect(sent((await send("Thanks.", ["Welcome."])).model.requests[0]).match(/BOOT/g)).toHaveLength(1);
    return "yes";
  },

  async "plan-mode"(host) {
    const layers = [planMode()];
    const ana = app(host, layers, { userId: "ana" });
    await ana.send("Can you plan?", [[call("enter_plan_mode"), save("early.txt")], "Planning."]);
    await Promise.all([
      ana.send("Can you save?", [save("later.txt"), "No."]),
      app(host, layers, { place: ana.place, userId: "ben" }).send("Can you save?", [save("ben.txt"), "Yes."]),
    ]);
    await ana.send("Ready?", [[call("exit_plan_mode"), save("approved.txt")], "Yes."]);
    expect(["early.txt", "later.txt", "ben.txt", "approved.txt"].filter(ana.read)).toEqual(["ben.txt", "approved.txt"]);
    return "yes";
  },

  async "plan-mode, with an approver that answers later"(host) {
    const { send, read } = app(host, [planMode({ start: true, approver: () => ({ decision: "wait" }) })]);
    const writePlan = (request) => save(/The plan file is (\S+?\.md)/.exec(sent(request))[1]);
    const { waiting, model } = await send("Plan it.", [writePlan, call("exit_plan_mode"), save("a.txt"), "No."]);
    if (isBareMount(host)) {
      expect(results(model).slice(1)).toEqual(Array(2).fill(expect.stringMatching(/^DENIED/)));
      return "denied";
    }
    expect(waiting).toEqual(["exit_plan_mode"]);
    await send([true], [save("a.txt"), "Done."]);
    expect(read("a.txt")).toBe("new");
    return "yes";
  },

  async "agent-ignore"(host) {
    const files = { ".agentignore": "prices.csv::R\n", "prices.csv": "old" };
    const { send, read } = app(host, [agentIgnore({ sandbox: false })], { files });
    const { model } = await send("Can you save both?", [[save("notes.txt"), save("prices.csv")], "Done."]);
    expect(["notes.txt", "prices.csv"].map(read)).toEqual(["new", "old"]);
    expect(model.lastToolResult()).toMatch(/^DENIED/);
    return "yes";
  },

  "memory-rules, with the host's model": (host) => remembers(host, memoryRules()),
  "mem0-style-memory, with the host's model": (host) => remembers(host, mem0Memory()),

  async "coding-tools"(host) {
    const questions = [];
    const ask = ({ args }) => (questions.push(args.path) && args.path === "menu.txt" ? "once" : "no");
    const layers = [
      codingTools(),
      codingContext(),
      todos(),
      permissions({ ask, askTools: ["save_file"] }),
      checkpoints(),
    ];
    const { send, read, options } = app(host, layers, { files: { "menu.txt": "sencha" } });
    const list = call("todo", { items: [{ text: "Price it", status: "pending" }] });
    const script = [[call("tree"), list], [save("menu.txt"), save("no.txt")], "Done.", "Later."];
    const { model, text, stored } = await send("Update the menu.", script);

    expect(results(model)[0]).toContain("menu.txt");
    expect([questions, text]).toEqual([["menu.txt", "no.txt"], "Later."]);
    expect(["menu.txt", "no.txt"].map(read)).toEqual(["new", undefined]);
    const { commands, session, close } = await host.reopen(layers, options, stored);
    await commands.find(({ name }) => name === "undo").run("--yes", { session, signal: new AbortController().signal });
    await close();
    expect(read("menu.txt")).toBe("sencha");
    return "yes";
  },

  async "coding-tools' `jobs`"(host) {
    const script = [call("job_start", { command: "echo steeped" }), call("job", { action: "wait", id: 1 }), "Done."];
    const { model } = await app(host, [jobs()]).send("Steep.", [...script, "Done."]);
    expect(model.lastToolResult()).toContain("steeped");
    return "yes";
  },

  async mcp(host) {
    const args = [join(import.meta.dirname, "../../mcp/test/faulty-server.mjs")];
    const { send } = app(host, [mcp({ servers: { shop: { command: process.execPath, args } } })]);
    const { model } = await send("Total?", [call("mcp__shop__structured"), "Three."]);
    expect(model.lastToolResult()).toMatch(/"total": ?3/);
    return "yes";
  },

  async delegation(host) {
    const delegate = call("delegate", { tasks: ["Count the teas."] });
    if (host.column === "our agent") {
      const { model } = await app(host, [delegation()]).send("Count.", [delegate, "Three teas.", "Done."]);
      expect(model.lastToolResult()).toContain("Three teas.");
      return "yes";
    }
    const without = app(host, [delegation()]);
    await without.send("Count.", ["I cannot."]);
    expect(without.notices).toEqual([expect.stringContaining("spawn")]);
    const { send } = app(host, [delegation()], { spawn: async () => "Three teas." });
    expect((await send("Count.", [delegate, "Done."])).model.lastToolResult()).toContain("Three teas.");
    return "with your `spawn`";
  },
};

/** These rows check what is streamed, or cover the ways in which a streamed call can end. */
const STREAMING_ROWS = /^(`prompt`|`open`|`guard`|`beforeAnswer`|a call that must wait|memory-rules)/;
/** With streaming, the other rows only repeat what they do without it. */
const rowsOf = ({ streaming }) =>
  Object.keys(ROWS).filter((row) => !streaming || process.env.TEST_SLOW || STREAMING_ROWS.test(row));

const cells = new Map(HOSTS.map((host) => [host, {}]));

describe.each(HOSTS.map((host) => [`${host.column}${host.streaming ? ", streaming" : ""}`, host]))(
  "in %s",
  (_, host) => {
    it.each(rowsOf(host))("%s", async (row) => {
      cells.get(host)[row] = await ROWS[row](host);
    });
  },
);

it("the README's table says what the rows above found, with streaming and without", ({ skip }) => {
  skip(
    HOSTS.some((host) => Object.keys(cells.get(host)).length < rowsOf(host).length),
    "Not every row passed.",
  );
  const columns = [...new Set(HOSTS.map(({ column }) => column))];
  function cell(row, column) {
    const hosts = HOSTS.filter((host) => host.column === column && rowsOf(host).includes(row));
    return [...new Set(hosts.map((host) => cells.get(host)[row]))].join(" or ");
  }
  const lines = [
    ["", ...columns],
    ["---", ...columns.map(() => "---")],
  ];
  for (const row of Object.keys(ROWS)) lines.push([row, ...columns.map((column) => cell(row, column))]);

  const readme = readFileSync(join(import.meta.dirname, "../README.md"), "utf8");
  const [, table] = /## What works where\n[^|]*((?:\|.*\n)+)/.exec(readme);
  expect(table).toBe(lines.map((line) => `| ${line.join(" | ")} |\n`).join(""));
});
