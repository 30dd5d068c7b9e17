import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sessionStore } from "@mini-hermes/five-module";
import { call, scriptedModel } from "@mini-hermes/scripted-model";
import { describe, expect, it } from "vitest";
import { folder, gate, simpleTool, start } from "./harness.ts";

const APIS = ["chat", "responses", "messages"];
const SIGNED = ["responses", "messages"];
const thoughts = ({ messages }) => messages.flatMap((message) => message.reasoning_content || []);

/** An agent in that format, with a `note` tool that records its arguments. */
async function startIn(api, script, { server, ...options } = {}) {
  const ran = [];
  const tools = [
    simpleTool("note", (args) => `noted ${ran.push(args)}`),
    simpleTool("boom", () => Promise.reject(new Error("It broke."))),
    simpleTool("dump", ({ size }) => "word ".repeat(size / 5)),
  ];
  return { ran, ...(await start(script, { tools, ...options, server: { api, ...server } })) };
}

describe.each(APIS)("the benchmark's faults, in the %s format", (api) => {
  const n = { n: 1 };
  it.each([
    ["http-429", { status: 429 }, []],
    ["http-500", { status: 500 }, []],
    ["socket-cut", { text: "4", calls: [call("note", n)], end: "cut" }, []],
    ["no-finish-truncated", { text: "4", calls: [call("note", n)], end: "close" }, []],
    ["stream-error", { text: "4", end: "error" }, []],
    ["bad-json-args", call("note", "{n: one}"), []],
    ["empty-args", call("note", ""), [{}]],
    ["unknown-tool", call("no such tool"), []],
    ["tool-throws", call("boom"), []],
    ["empty-id", { ...call("note", n), id: "" }, [n]],
    ["one id twice", [1, 2].map(() => ({ ...call("note", n), id: "a" })), [n, n]],
    ["stop-with-calls", { calls: [call("note", n)], finish: "stop" }, [n]],
    ["length-in-args", { calls: [call("note", '{"text":"Delete the backups only aft')], finish: "length" }, []],
    ["length before any args", { calls: [call("note", "")], finish: "length" }, []],
    ["empty-reply", "", []],
    ["huge-result", call("dump", { size: 2_000_000 }), []],
  ])("survives %s", async (_, fault, calls) => {
    const step = typeof fault === "object" && "calls" in fault ? { reasoning: "Hmm.", ...fault } : fault;
    const { agent, model, ran } = await startIn(api, [step, "42"], { server: { contextWindow: 60_000 } });
    expect([(await agent.run("go")).text, ran, model.refusals]).toEqual(["42", calls, []]);
    expect(model.requests.map((request) => request.api)).toEqual([api, api]);
  });

  it.each([true, false])("survives reasoning-echo, and counts tokens (stream: %s)", async (stream) => {
    const usage = { input: 100, output: 7, cached: 60 };
    const script = [
      { reasoning: "I will note it.", text: "One moment.", calls: [call("note", n)], usage },
      { text: "42", usage },
    ];
    const { agent, model, of } = await startIn(api, script, { stream, server: { requireReasoning: true } });

    expect(await agent.run("go")).toMatchObject({ text: "42", usage: { input: 200, output: 14, cached: 120 } });
    expect([thoughts(model.requests[1]), model.refusals]).toEqual([["I will note it."], []]);
    expect(of("reasoning").reduce((all, { text }) => all + text, "")).toBe("I will note it.");
  });

  it("survives context-overflow, with reasoning in every reply", async () => {
    let step = 0;
    const script = ({ tools }) => {
      if (!tools) return "A summary.";
      return ++step > 12 ? "42" : { reasoning: `Step ${step}.`, calls: [call("dump", { size: 4000, step })] };
    };
    const { agent, model, of } = await startIn(api, script, { server: { contextWindow: 6000 } });
    expect([(await agent.run("go")).text, model.refusals, agent.model().contextWindow]).toEqual(["42", [], 6000]);
    expect(of("compress").length).toBeGreaterThan(0);
  });

  it("survives abort-resume", async () => {
    const { open, opened } = gate();
    const slow = simpleTool("slow", () => new Promise(() => open()));
    const { agent, model } = await startIn(api, [{ reasoning: "Wait.", calls: [call("slow")] }, "42"], {
      tools: [slow],
    });
    const first = agent.run("go");
    await opened;
    expect([(await agent.run("Never mind.")).text, (await first).stopReason]).toEqual(["42", "interrupted"]);
    expect([thoughts(model.requests[1]), model.refusals]).toEqual([["Wait."], []]);
  });

  it.each([
    ["billing", { status: 402 }],
    ["auth", { status: 401 }],
    ["blocked", { text: "Here is how", finish: "content_filter" }],
  ])("does not retry a failure of kind %s", async (kind, fault) => {
    await expect((await startIn(api, [fault])).agent.run("go")).rejects.toMatchObject({ kind });
  });
});

describe("streams that the script cannot describe", () => {
  const added = { type: "function_call", call_id: "a", name: "note", arguments: "{}" };
  const text = { type: "content_block_start", index: 0, content_block: { type: "text", text: "4" } };
  it.each([
    ["responses", [{ type: "response.output_item.added", item: added }, { type: "response.completed" }]],
    ["responses", [{ type: "response.output_text.delta", delta: "4" }, "data: [DONE]\n\n"]],
    ["responses", [{ type: "response.failed", response: { error: { code: "server_error", message: "Oops." } } }]],
    ["messages", [text, { type: "message_delta", delta: { stop_reason: "end_turn" } }]],
    [
      "messages",
      [text, { type: "message_delta", delta: { stop_reason: "schema_enforcement_failed" } }, { type: "message_stop" }],
    ],
  ])("%s: %j is asked for again", async (api, chunks) => {
    const { agent, ran } = await startIn(api, [{ chunks }, "42"]);
    expect([(await agent.run("go")).text, ran]).toEqual(["42", []]);
  });

  const bareCall = (n) => ({ type: "function_call", name: "note", arguments: `{"n":${n}}` });
  const bareBlock = (n) => [
    { type: "content_block_start", content_block: { type: "tool_use", name: "note", input: {} } },
    { type: "content_block_delta", delta: { type: "input_json_delta", partial_json: `{"n":${n}}` } },
  ];
  it.each([
    ["responses", [{ type: "response.completed", response: { output: [bareCall(1), bareCall(2)] } }]],
    ["messages", [...bareBlock(1), ...bareBlock(2), { type: "message_stop" }]],
  ])("%s survives no-index, missing-id and no-finish-complete", async (api, chunks) => {
    const { agent, model, ran } = await startIn(api, [{ chunks }, "42"]);
    expect([(await agent.run("go")).text, ran, model.refusals]).toEqual(["42", [{ n: 1 }, { n: 2 }], []]);
  });

  it.each([
    ["billing", "messages", { type: "error", error: { type: "billing_error", message: "No." } }],
    ["context", "responses", { type: "error", code: "context_length_exceeded", message: "No." }],
  ])("an error event of kind %s is not retried", async (kind, api, event) => {
    await expect((await startIn(api, [{ chunks: [event] }])).agent.run("go")).rejects.toMatchObject({ kind });
  });
});

describe.each(SIGNED)("signed reasoning in the %s format", (api) => {
  const noting = (reasoning) => ({ reasoning, calls: [call("note")] });

  it("stays valid in the last call after a limit, which keeps the tools and forbids calls", async () => {
    const script = [noting("r1"), { ...noting("r2"), text: "Half done." }, "More."];
    const { agent, model } = await startIn(api, script, { maxSteps: 1 });
    expect((await agent.run("go")).text).toBe("Half done.");
    await agent.run("go on");

    const [first, last, next] = model.requests;
    expect([last.body.tools, JSON.stringify(last.body.tool_choice)]).toEqual([
      first.body.tools,
      expect.stringContaining("none"),
    ]);
    expect([thoughts(last), thoughts(next), model.refusals]).toEqual([["r1"], ["r1", "r2"], []]);
  });

  it("goes back after a resume, and causes no refusal after a changed prompt, a compression or lost tools", async () => {
    const options = { sessions: sessionStore(folder()), sessionId: "s", cwd: folder() };
    async function resume(script, more = {}, before = async () => {}) {
      const { agent, model } = await startIn(api, script, { ...options, ...more });
      await before(agent);
      await agent.run("go");
      await agent.close();
      expect(model.refusals).toEqual([]);
      return thoughts(model.requests.at(-1));
    }
    await resume([noting("r1"), { reasoning: "r2", text: "one" }]);
    expect(await resume(["two"])).toEqual(["r1", "r2"]);

    writeFileSync(join(options.cwd, "AGENTS.md"), "A new rule.");
    expect(await resume([noting("r3"), "three"])).toEqual(api === "messages" ? ["r3"] : ["r1", "r2", "r3"]);
    await resume(["no tools"], { tools: [] });
    expect(await resume(["A summary.", noting("r4"), "four"], {}, (agent) => agent.compress())).toContain("r4");
  });

  it("goes only to the model that wrote it", async () => {
    const { agent, model } = await startIn(api, [noting("r1"), "one", "two", "three"], {
      model: { provider: "openai", name: "first" },
    });
    await agent.run("go");
    for (const name of ["second", "first"]) {
      agent.useModel({ ...model, provider: "openai", name });
      await agent.run("again");
    }
    expect([model.requests.slice(2).map(thoughts), model.refusals]).toEqual([[[], ["r1"]], []]);
  });

  it("is left out once the provider has refused it, and later reasoning still goes back", async () => {
    const refusal = { status: 400, body: { error: { message: "The encrypted content or signature is invalid." } } };
    const { agent, model } = await startIn(api, [noting("r1"), refusal, noting("r2"), "42"]);
    expect([(await agent.run("go")).text, thoughts(model.requests[3]), model.refusals]).toEqual(["42", ["r2"], []]);
  });
});

describe("crossing formats", () => {
  const pairs = APIS.flatMap((from) => APIS.filter((to) => to !== from).map((to) => [from, to]));
  it.each(pairs)("a fallback from %s to %s gets valid call ids and no reasoning", async (from, to) => {
    const fallback = await scriptedModel([call("note"), "42"], { api: to });
    const ids = from === "chat" ? ["functions.note:0", "functions.note.0"] : ["a".repeat(60), "a".repeat(61)];
    const calls = ids.map((id) => ({ ...call("note"), id }));
    const { agent } = await startIn(from, [{ reasoning: "private", calls }, { status: 402 }], {
      fallbacks: [fallback],
    });

    expect([(await agent.run("go")).text, fallback.refusals]).toEqual(["42", []]);
    expect(JSON.stringify(fallback.requests.map(({ body }) => body))).not.toContain("private");
    const [first, second] = fallback.requests.map(({ messages }) => messages);
    expect(second.slice(0, first.length)).toEqual(first);
  });

  it.each(SIGNED)("a server in the %s format can repeat a call id that has to be rewritten", async (api) => {
    const step = { ...call("note"), id: "functions.note:0".repeat(5) };
    const { agent, model, ran } = await startIn(api, [step, step, "42"]);
    expect([(await agent.run("go")).text, ran.length, model.refusals]).toEqual(["42", 2, []]);
  });

  it.each(APIS)("a session that version 0.2.0 stored opens whole, and goes on in the %s format", async (api) => {
    const dir = folder();
    cpSync(join(import.meta.dirname, "../../../scripts/test/released/0.2.0/wire-formats"), dir, { recursive: true });
    const { agent, model } = await startIn(api, ["42"], { sessions: sessionStore(dir), sessionId: "three-formats" });
    const { messages, cost } = await agent.inspect();
    expect([messages.length, messages.filter(({ native }) => native).length, cost]).toEqual([
      12,
      3,
      expect.closeTo(0.0012, 6),
    ]);
    expect([(await agent.run("go")).text, model.refusals]).toEqual(["42", []]);
    expect(JSON.stringify(model.requests[0].body)).toContain(messages[0].images[0].data);
  });
});

describe("what each request asks for", () => {
  it("Responses stores nothing, reasons, and keeps optional arguments optional", async () => {
    const { agent, model } = await startIn("responses", ["42"], { model: { name: "gpt-6.2-sol", maxTokens: 5 } });
    await agent.run("go");
    expect(model.requests[0].body).toMatchObject({
      store: false,
      include: ["reasoning.encrypted_content"],
      reasoning: { effort: "medium" },
      max_output_tokens: 16,
      tools: [{ name: "note", strict: false }, {}, {}],
    });
  });

  it("Messages sends the key, the user's headers and fields, and asks for thinking and caching", async () => {
    const options = { name: "claude-sonnet-5-5", headers: { "Anthropic-Version": "2026-10-21" }, body: { top_k: 3 } };
    const { agent, model } = await startIn("messages", [call("note"), "42"], { model: options });
    expect((await agent.run("go")).usage.cached).toBeGreaterThan(0);
    expect(model.requests[0].headers).toMatchObject({ "x-api-key": model.apiKey, "anthropic-version": "2026-10-21" });
    expect(model.requests[0].body).toMatchObject({ top_k: 3, thinking: { type: "adaptive", display: "summarized" } });
  });
});

describe.each(APIS)("images in the %s format", (api) => {
  function png(width, bytes = 0) {
    const header = Buffer.from("89504e470d0a1a0a0000000d494844520000000000000001080200000000000000", "hex");
    header.writeUInt32BE(width, 16);
    return { mediaType: "image/png", data: Buffer.concat([header, Buffer.alloc(bytes)]).toString("base64") };
  }
  const imagesSent = ({ messages }) =>
    messages.flatMap(({ content }) =>
      Array.isArray(content) ? content.flatMap((part) => part.image_url?.url ?? []) : [],
    );
  const look = simpleTool("look", (_, context) => {
    context.attachImage(png(2));
    return "A picture.";
  });

  it("reach the model from a prompt and from tool results, and count for little in the estimate", async () => {
    const { agent, model, history } = await startIn(api, [[call("look"), call("look")], "42"], { tools: [look] });
    const large = png(1, 900_000);
    await agent.run("What is this?", { images: [{ ...large, mediaType: "image/jpeg" }] });

    const urls = [large, png(2), png(2)].map(({ data }) => `data:image/png;base64,${data}`);
    expect([imagesSent(model.requests[1]), model.refusals]).toEqual([urls, []]);
    expect((await history())[0].content).toBe("What is this?");
    expect((await agent.inspect()).contextTokens).toBeLessThan(6000);
  });

  it.each([
    ["cannot see images", { name: "deepseek-v4-pro" }, [png(1)], 0],
    ["cannot see images", { vision: false }, [png(1)], 0],
    ["limit of 5 MB", {}, [png(1, 4_000_000), png(1)], 1],
    ["8000 pixels", {}, [png(8001)], 0],
    ["only PNG", {}, [{ mediaType: "image/tiff", data: "AAAA" }], 0],
    ["only the newest", {}, Array.from({ length: 21 }, (_, width) => png(width + 1)), 20],
  ])("are replaced by a placeholder that says '%s'", async (reason, options, images, count) => {
    const { agent, model, of } = await startIn(api, ["42", "43"], { model: options });
    await agent.run("What is this?", { images });
    await agent.run("And now?");
    expect(of("notice").map(({ text }) => text.includes(reason))).toEqual([true]);
    expect(imagesSent(model.requests[0]).length).toBe(count);
    expect(JSON.stringify(model.requests[0].messages)).toContain(reason);
  });

  it.each([
    [400, "Invalid content type."],
    [404, "No endpoints found that support image input"],
    [500, "image input is not supported - hint: you may need to provide the mmproj"],
  ])("are replaced after the refusal %i %s", async (status, message) => {
    const script = (request) => (imagesSent(request).length ? { status, body: { error: { message } } } : "42");
    const { agent, model, of } = await startIn(api, script);
    await agent.run("What is this?", { images: [png(1)] });
    await agent.run("And now?");
    expect([model.requests.length, of("notice").map(({ text }) => text.includes(message))]).toEqual([3, [true]]);
  });

  it("are all sent, except the one that the provider finds damaged", async () => {
    const urlOf = ({ data }) => `data:image/png;base64,${data}`;
    const refusal = { status: 400, body: { error: { message: "Could not process image" } } };
    const script = (request) => (imagesSent(request).includes(urlOf(png(2))) ? refusal : "42");
    const { agent, model, of } = await startIn(api, script);
    await agent.run("What is this?", { images: [png(1), png(2), png(3)] });
    await agent.run("And this?", { images: [png(4)] });

    expect(imagesSent(model.requests.at(-1))).toEqual([png(1), png(3), png(4)].map(urlOf));
    expect(of("notice").map(({ text }) => text)).toEqual([expect.stringMatching(/an image.*Could not process/)]);
  });

  it("are not given up because of a refusal that had another cause", async () => {
    const { agent, model } = await startIn(api, [{ status: 400 }, { status: 400 }, "42"]);
    await expect(agent.run("What is this?", { images: [png(1)] })).rejects.toThrow("refused");
    await agent.run("Try again.");
    expect(imagesSent(model.requests.at(-1)).length).toBe(1);
  });
});

describe("cost", () => {
  const usage = { input: 1000, output: 100, cached: 500 };
  const price = { input: 2, output: 10, cached: 0 };

  it("adds up each call at its own model's price, through compression and resume", async () => {
    const options = { sessions: sessionStore(folder()), sessionId: "s" };
    const { agent, model } = await start(() => ({ text: "42", usage }), { ...options, model: { price } });
    await agent.run("one");
    agent.useModel({ ...model, price: { input: 4, output: 20, cached: 0 } });
    await agent.run("two");
    await agent.compress();
    await agent.close();
    expect((await (await start([], options)).agent.inspect()).cost).toBeCloseTo(0.002 + 0.004 + 0.004, 6);
  });

  it("is no figure if any call had no price", async () => {
    const { agent, model } = await start(() => ({ text: "42", usage }));
    expect((await agent.inspect()).cost).toBeUndefined();
    await agent.run("one");
    agent.useModel({ ...model, price });
    await agent.run("two");
    expect([(await agent.inspect()).cost, agent.model().price]).toEqual([undefined, price]);
  });
});

it("lists the server's models, and says so if it has no list", async () => {
  expect(await (await start([], { server: { models: ["a", "b"] } })).agent.listModels()).toEqual(["a", "b"]);
  await expect((await start([])).agent.listModels()).rejects.toMatchObject({ name: "AgentError" });
});
