import { existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createAgent, deny, sessionStore } from "@mini-hermes/five-module";
import { call } from "@mini-hermes/scripted-model";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { folder, simpleTool, start } from "./harness.ts";

function folderWith(files) {
  const root = folder();
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return root;
}

async function systemPrompt(options) {
  const events = [];
  const agent = createAgent({ ...options, onEvent: (event) => events.push(event) });
  const { tools, session } = await agent.inspect();
  await agent.close();
  const text = events
    .find(({ type }) => type === "open")
    .prompt.map((block) => block.text)
    .join("\n");
  return { text, tools, session, notices: events.filter(({ type }) => type === "notice").map((each) => each.text) };
}

describe("an agent for other people", () => {
  const home = folderWith({ "SOUL.md": "OWNER SOUL", "AGENTS.md": "OWNER RULES" });
  const server = folderWith({ "AGENTS.md": "SERVER RULES" });

  it.each(["en", "zh"])("gets no tools, no files and no folder from the machine (%s)", async (promptLanguage) => {
    const cwd = vi.spyOn(process, "cwd").mockReturnValue(server);
    onTestFinished(() => cwd.mockRestore());
    const { text, tools, session } = await systemPrompt({ userId: "ann", home, promptLanguage });
    expect([tools, session.hasProject]).toEqual([[], false]);
    expect(text).not.toMatch(new RegExp(`OWNER|SERVER|${server}`));
  });

  it("gets the project that it is handed, and still nothing from the home folder", async () => {
    const { text, tools, session } = await systemPrompt({ userId: "ann", home, cwd: server });
    expect([tools, session.hasProject, /SERVER/.test(text), /OWNER/.test(text)]).toEqual([[], true, true, false]);
  });

  it.each([null, undefined, "", " ", 7])("refuses the userId %j", (userId) => {
    expect(() => createAgent({ userId })).toThrow(/userId is/);
  });

  it("is introduced by `instructions`, which the layers' blocks follow", async () => {
    const layers = [{ name: "hours", prompt: () => "We close at six." }];
    const { text } = await systemPrompt({ instructions: "You are Tea Bot.", home, cwd: folder(), layers });
    expect(text).toMatch(/^You are Tea Bot\..*We close at six\.$/s);
    expect(text).not.toMatch(/mini-hermes|OWNER SOUL|working in/);
  });
});

it.each([
  [{ system: "Be nice." }, /no option "system".*instructions/],
  [{ modules: { history: () => ({}) } }, /no option "history".*store/],
  [{ modules: { store: {} } }, /modules\.store must be a function/],
])("names the mistake in %j", (options, message) => {
  expect(() => createAgent(options)).toThrow(message);
});

describe("Claude Code's instruction files", () => {
  it("are read with their imports, each once", async () => {
    const cwd = folderWith({
      ".claude/CLAUDE.md": "SHARED\r\n@../docs/style.md\r\nAsk @alice. `@../code.md`",
      "CLAUDE.local.md": "LOCAL, see @docs/style.md.",
      "docs/style.md": "\ufeffSTYLE\n@more.md",
      "docs/more.md": "MORE\n@style.md",
      "code.md": "CODE",
    });
    const { text, notices } = await systemPrompt({ cwd });
    expect([text.match(/SHARED|LOCAL|STYLE|MORE|CODE/g), notices]).toEqual([["SHARED", "STYLE", "MORE", "LOCAL"], []]);
  });

  it("cannot import what a layer hides or what is outside the project, and the user is told", async () => {
    const outside = join(folderWith({ key: "PRIVATE" }), "key");
    const cwd = folderWith({ "CLAUDE.md": `@hidden.md\n@${outside}\n@link.md`, "hidden.md": "PRIVATE" });
    symlinkSync(outside, join(cwd, "link.md"));
    const layers = [{ name: "hide", visible: (path) => !path.endsWith("hidden.md") }];
    const { text, notices } = await systemPrompt({ cwd, layers });
    expect(text).not.toContain("PRIVATE");
    expect(notices.map((notice) => notice.match(/hides|outside/)[0])).toEqual(["hides", "outside", "outside"]);
  });
});

describe("a turn's result and events", () => {
  it("have the cost of that turn alone, if the price is known", async () => {
    const reply = { text: "ok", usage: { input: 1_000_000, output: 500_000, cached: 0 } };
    const { agent, model } = await start([reply, reply, reply], { model: { contextWindow: 1e8 } });
    expect((await agent.run("no price")).cost).toBeUndefined();
    agent.useModel({ ...model, contextWindow: 1e8, price: { input: 2, output: 10 } });
    expect([(await agent.run("one")).cost, (await agent.run("two")).cost]).toEqual([7, 7]);
  });

  it("end after an error too", async () => {
    const { agent, of } = await start([{ status: 503 }, { status: 401 }]);
    const error = await agent.run("go").catch((thrown) => thrown);
    expect(of("turn_end")).toMatchObject([{ stopReason: "error", error: expect.stringContaining(error.what) }]);
    expect([of("turn_end")[0].errorKind, of("model_end")[1].errorKind]).toEqual(["auth", "auth"]);
    expect(of("model_end").map(({ id }) => id)).toEqual(of("model_start").map(({ id }) => id));
    expect(of("model_end").map((event) => event.error.match(/503|401/)[0])).toEqual(["503", "401"]);
  });

  it("end when the user's message cannot be stored", async () => {
    const options = { sessions: sessionStore(folder()), sessionId: "s" };
    const [slower, faster] = [await start([], options), await start(["ok"], options)];
    await slower.agent.inspect();
    await faster.agent.run("I create the session.");
    await expect(slower.agent.run("So do I.")).rejects.toThrow(/in use|another process/i);
    expect([slower.of("turn_start").length, slower.of("turn_end")]).toMatchObject([1, [{ stopReason: "error" }]]);
  });

  it("say when a streamed answer is rejected, also in continue()", async () => {
    const layers = [{ name: "check", beforeAnswer: ({ text }) => (text === "bad" ? "Try again." : undefined) }];
    const { agent, events } = await start(["bad", "good", "bad", "good"], { layers });
    await agent.run("go");
    (await agent.inspect()).session.note({ origin: "job", text: "Done." });
    expect((await agent.continue()).text).toBe("good");
    const shown = events.map(({ type, text }) => ({ text, discard: "|" })[type] ?? "").join("");
    expect(shown).toBe("bad|goodbad|good");
  });
});

describe("a module of your own", () => {
  it("can be the model, with no provider or key, and keeps sessions and layers", async () => {
    const replies = [{ name: "write", json: '{"path":"a","content":"x"}', id: "1" }];
    class Parrot {
      async reply({ history }) {
        const calls = replies.splice(0);
        const text = calls.length ? "" : history.at(-1).content;
        const tool_calls = calls.map(({ id, name, json }) => ({
          id,
          type: "function",
          function: { name, arguments: json },
        }));
        return { message: { role: "assistant", content: text, tool_calls }, text, calls, end: "complete" };
      }
      ask = async (prompt) => prompt.toUpperCase();
    }
    const [cwd, sessions] = [folder(), sessionStore(folder())];
    const layers = [{ name: "no", guard: () => deny("No.") }];
    const agent = createAgent({ cwd, sessions, sessionId: "s", layers, modules: { llm: () => new Parrot() } });
    expect((await agent.run("go")).text).toBe("DENIED: No.");
    expect(await (await agent.inspect()).session.ask("side")).toBe("SIDE");
    await agent.close();
    expect([sessions.messages("s").length, existsSync(join(cwd, "a"))]).toEqual([4, false]);
  });

  it("can change one member of each of the others, and a call still waits", async () => {
    const modules = {
      context: () => ({ system: "MINE" }),
      controller: (builtIn) => ({ result: () => ({ ...builtIn.result(), steps: 42 }) }),
      runner: (builtIn) => ({ definitions: builtIn.definitions.slice(1) }),
      store: (builtIn) => ({ send: (callModel, signal) => builtIn.send((all) => callModel(all.slice(-1)), signal) }),
    };
    const tools = [simpleTool("hidden", () => ""), simpleTool("pay", () => "", { needsApproval: true })];
    const { agent, model, history } = await start(["one", call("pay")], { modules, tools });
    await agent.run("first");
    expect(await agent.run("second")).toMatchObject({ stopReason: "waiting", steps: 42 });
    const { messages, tools: offered } = model.requests[1];
    expect([messages.map(({ content }) => content), offered.length]).toEqual([["MINE", "second"], 1]);
    expect(await history()).toHaveLength(4);
  });
});

it("passes the focus of a compression to the summary request", async () => {
  const { agent, model } = await start(["x".repeat(9_000), "ok", "A summary."], {
    model: { contextWindow: 8_000 },
    tools: [],
  });
  await agent.run("one");
  await agent.run("two");
  await agent.compress({ focus: "the ports" });
  expect(model.requests.at(-1).messages.at(-1).content).toMatch(/Keep in most detail: the ports$/);
});
