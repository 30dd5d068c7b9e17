import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { call, scriptedModel } from "@mini-hermes/scripted-model";
import fc from "fast-check";
import OpenAI from "openai";
import { describe, expect, it, onTestFinished } from "vitest";

const hello = { role: "user", content: "hello" };
const asks = (...calls) => ({ role: "assistant", content: null, tool_calls: calls });
const ls = (id, args = "{}") => ({ ...call("ls", args), id });
const result = (id, content = "ok") => ({ role: "tool", tool_call_id: id, content });
const offer = (...names) => ({ tools: names.map((name) => ({ type: "function", function: { name } })) });

async function connect(script, options?) {
  const model = await scriptedModel(script, options);
  onTestFinished(model.close);
  const { completions } = new OpenAI({ baseURL: model.baseURL, apiKey: model.apiKey, maxRetries: 0 }).chat;
  const body = (messages, rest) => ({ model: model.name, messages, ...rest });
  return {
    model,
    send: (messages = [hello], rest = {}, how = {}) => completions.create(body(messages, rest), how),
    joined: () => completions.stream(body([hello], {})).finalChatCompletion(),
    async stream(rest = {}, onChunk = (_chunk, _stream) => {}) {
      const seen = { chunks: [], text: "", finish: null, error: undefined };
      try {
        const stream = await completions.create(body([hello], { stream: true, ...rest }));
        for await (const chunk of stream) {
          seen.chunks.push(chunk);
          seen.text += chunk.choices[0]?.delta.content ?? "";
          seen.finish ??= chunk.choices[0]?.finish_reason;
          onChunk(chunk, stream);
        }
      } catch (error) {
        seen.error = error;
      }
      return seen;
    },
  };
}

describe("a script", () => {
  it("gives one step to each request, then says that it has run out", async () => {
    const { send, model } = await connect([[call("read", { path: "a" }), call("ls")], call("ls"), "done"]);

    const [first] = (await send()).choices;
    expect(first).toMatchObject({ finish_reason: "tool_calls" });
    expect(first.message.tool_calls).toEqual([
      { id: "call_1", type: "function", function: { name: "read", arguments: '{"path":"a"}' } },
      ls("call_2"),
    ]);
    await send([hello, first.message, result("call_1"), result("call_2", [{ type: "text", text: "a.txt" }])]);
    expect((await send()).choices[0]).toMatchObject({ message: { content: "done" }, finish_reason: "stop" });
    await expect(send()).rejects.toMatchObject({ status: 400, message: expect.stringContaining("no step 4") });
    expect(model.lastToolResult()).toBe("a.txt");
  });

  it("may be a function of the request, and so may a step", async () => {
    const echo = async ({ messages }) => `You said ${messages[0].content}`;
    for (const script of [echo, [echo]]) {
      const { send } = await connect(script);
      expect((await send()).choices[0].message.content).toBe("You said hello");
    }
  });

  it("reports its own exception as a 400", async () => {
    const { send } = await connect(() => JSON.parse("{"));
    await expect(send()).rejects.toThrow(/^400 SyntaxError/);
  });

  it("never reuses a call id of a resumed conversation", async () => {
    const { send } = await connect([call("ls")]);
    const { choices } = await send([hello, asks(ls("call_1")), result("call_1")]);
    expect(choices[0].message.tool_calls[0].id).toBe("call_2");
  });

  it("streams any text and arguments so that they join up unchanged", async () => {
    let step;
    const { joined } = await connect(() => step);
    const anyText = fc.string({ unit: "binary", minLength: 1 });
    const property = fc.asyncProperty(anyText, anyText, async (text, args) => {
      step = { text, calls: [ls("a", args), ls("b")] };
      expect((await joined()).choices[0].message).toMatchObject({ content: text, tool_calls: step.calls });
    });
    await fc.assert(property, { numRuns: 40 });
  });

  it("sends reasoning before the answer, and the finish reason given", async () => {
    const { send, stream } = await connect(() => ({ reasoning: "Hm.", text: "Yes", finish: "length" }));
    const { chunks, finish } = await stream();
    expect(chunks.slice(1, 3).map(({ choices }) => choices[0].delta)).toEqual([
      { reasoning_content: "Hm." },
      { content: "Yes" },
    ]);
    expect(finish).toBe("length");
    expect((await send()).choices[0].message.reasoning_content).toBe("Hm.");
  });
});

describe("misbehaviour", () => {
  it("sends an HTTP error with any status, body and headers", async () => {
    const body = { error: { message: "Slow down", code: "slow_down" } };
    const { send } = await connect([{ status: 429, body, headers: { "Retry-After": "3" } }, { status: 503 }]);
    const error = await send().catch((thrown) => thrown);
    expect([error.status, error.code, error.headers.get("retry-after")]).toEqual([429, "slow_down", "3"]);
    await expect(send()).rejects.toThrow("503 Service Unavailable (scripted)");
  });

  it.each([
    ["cut", /terminated/],
    ["error", /failed mid-reply/],
    ["close", /^undefined$/],
  ])("ends a stream with %s after partial text", async (end, error) => {
    const seen = await (await connect([{ text: "Half an", end }])).stream();
    expect(seen).toMatchObject({ text: "Half an", finish: null });
    expect(String(seen.error)).toMatch(error);
  });

  it("stalls until the server closes", async () => {
    const { stream, model } = await connect([{ text: "Half", end: "stall" }]);
    const seen = await stream({}, (chunk) => chunk.choices[0].delta.content && model.close());
    expect(seen).toMatchObject({ text: "Half", finish: null, error: { message: "terminated" } });
  });

  it("breaks a JSON reply in the same ways", async () => {
    const { send } = await connect(["cut", "error", "close", "stall"].map((end) => ({ text: "Half", end })));
    await expect(send()).rejects.toThrow(/terminated/);
    expect(await send()).toMatchObject({ error: { type: "server_error" } });
    expect((await send()).choices[0].finish_reason).toBeNull();
    await expect(send([hello], {}, { signal: AbortSignal.timeout(100) })).rejects.toThrow(/abort/i);
  });

  it.each([60_000, Infinity])("outwaits a client's timeout with a delay of %d", async (delay) => {
    const { send } = await connect([{ text: "late", delay }]);
    await expect(send([hello], {}, { timeout: 50 })).rejects.toThrow(/timed out/);
  });

  it("sends an empty reply", async () => {
    const { send, stream } = await connect(["", {}]);
    expect(await stream()).toMatchObject({ text: "", finish: "stop" });
    expect((await send()).choices[0].message).toEqual({ role: "assistant", content: null });
  });

  it("sends raw deltas, chunks and bodies as they are", async () => {
    const delta = { tool_calls: [{ function: { name: "ls" } }] };
    const { send, stream } = await connect([
      { deltas: [delta] },
      { chunks: [": keep-alive\n\n", { choices: [] }] },
      { body: Buffer.from("<html>"), headers: { "Content-Type": "text/html" } },
      { deltas: [delta] },
    ]);
    expect(await stream()).toMatchObject({ chunks: [{ choices: [{ delta }] }, {}], finish: "tool_calls" });
    expect((await stream()).chunks).toEqual([{ choices: [] }]);
    const page = await send().asResponse();
    expect([page.headers.get("content-type"), await page.text()]).toEqual(["text/html", "<html>"]);
    await expect(send()).rejects.toThrow(/no stream was asked for/);
  });

  it("overflows its context window without using up a step", async () => {
    const { send, model } = await connect(["fits"], { contextWindow: 100 });
    const tooLong = send([{ role: "user", content: "x".repeat(400) }]);
    await expect(tooLong).rejects.toMatchObject({ status: 400, code: "context_length_exceeded" });
    expect((await send()).choices[0].message.content).toBe("fits");
    expect(model.refusals).toEqual([]);
  });
});

describe("a history that a provider would refuse", () => {
  it.each([
    ["no messages", [], /no messages/],
    ["an unanswered call", [hello, asks(ls("a"), ls("b")), result("a")], /follows the call "b"/],
    ["a message between call and result", [hello, asks(ls("a")), hello, result("a")], /follows the call "a"/],
    ["an orphan result", [hello, result("a")], /answers no open call/],
    ["two results for one call", [hello, asks(ls("a")), result("a"), result("a")], /answers no open call/],
    ["a missing id", [hello, asks(ls("")), result("")], /no id/],
    ["an id used twice", [hello, asks(ls("a")), result("a"), asks(ls("a")), result("a")], /used twice/],
    ["arguments that were cut off", [hello, asks(ls("a", '{"pa')), result("a")], /not a JSON object/],
    ["arguments that are a list", [hello, asks(ls("a", "[]")), result("a")], /not a JSON object/],
    ["an empty reply", [hello, { role: "assistant", content: " " }, hello], /empty assistant/],
    ["an empty list of calls", [hello, asks(), hello], /empty list/],
    ["a call to a bad name", [hello, asks({ ...call("a.b"), id: "a" }), result("a")], /invalid name/],
    ["a result with no content", [hello, asks(ls("a")), result("a", null)], /no content/],
    ["an unknown role", [{ role: "note", content: "x" }], /unknown role/],
    ["a lone surrogate", [{ role: "user", content: "😀".slice(0, 1) }], /lone surrogate/],
    ["a bad tool name", [hello], /"a b" is invalid/, offer("a b")],
    ["two tools of one name", [hello], /used twice/, offer("ls", "ls")],
  ])("is refused and recorded: %s", async (_name, messages, reason, rest = {}) => {
    const { send, model } = await connect(["still here"]);
    await expect(send(messages, rest)).rejects.toMatchObject({ status: 400, message: expect.stringMatching(reason) });
    expect(model.refusals).toEqual([expect.stringMatching(reason)]);
    expect((await send()).choices[0].message.content).toBe("still here");
  });

  it("includes one without its reasoning, on request and when there are tools", async () => {
    const { send, model } = await connect(() => "ok", { requireReasoning: true });
    const history = (rest) => [hello, { role: "assistant", content: "Hi", ...rest }, hello];
    await send(history({}));
    await send(history({ reasoning_content: "" }), offer("ls"));
    await expect(send(history({}), offer("ls"))).rejects.toThrow(/must be passed back/);
    expect(model.refusals).toHaveLength(1);
  });
});

describe("usage", () => {
  it("counts as cached only the start that a request shares with the last", async () => {
    const { send } = await connect(() => "12345678");
    const first = (await send()).usage;
    const extended = (await send([hello, { role: "assistant", content: "Hi" }, hello])).usage;
    const changed = (await send([{ role: "system", content: "new" }, hello])).usage;
    expect(first).toMatchObject({ prompt_tokens: 9, completion_tokens: 2, total_tokens: 11 });
    expect([first, extended, changed].map((usage) => usage.prompt_tokens_details.cached_tokens)).toEqual([0, 9, 0]);
  });

  it("is streamed only on request, and can be set or left out", async () => {
    const { stream } = await connect(["a", { text: "b", usage: { input: 500 } }, { text: "c", usage: null }]);
    const asked = { stream_options: { include_usage: true } };
    expect((await stream()).chunks.at(-1).usage).toBeUndefined();
    expect((await stream(asked)).chunks.at(-1)).toMatchObject({ choices: [], usage: { prompt_tokens: 500 } });
    expect((await stream(asked)).chunks.at(-1).usage).toBeUndefined();
  });
});

describe("the server", () => {
  it("keeps each body, with its headers beside it", async () => {
    const { send, model } = await connect(["ok"]);
    await send();
    expect(model.requests).toEqual([{ model: "scripted", messages: [hello] }]);
    expect(model.requests[0].headers.authorization).toBe(`Bearer ${model.apiKey}`);
  });

  it("answers what is not a chat request with an error, and goes on", async () => {
    const { send, model } = await connect(["ok"]);
    for (const body of ["{", "null", '{"messages":[null]}']) {
      expect((await fetch(`${model.baseURL}/chat/completions`, { method: "POST", body })).status).toBe(400);
    }
    expect((await fetch(`${model.baseURL}/models`)).status).toBe(404);
    expect((await send()).choices[0].message.content).toBe("ok");
  });

  it("lets the process end without close()", async () => {
    const program = `
      import { scriptedModel } from "@mini-hermes/scripted-model";
      const { baseURL } = await scriptedModel([{ text: "bye", delay: 20 }]);
      const body = JSON.stringify({ messages: [{ role: "user", content: "hello" }] });
      const reply = await (await fetch(baseURL + "/chat/completions", { method: "POST", body })).json();
      console.log(reply.choices[0].message.content);`;
    const args = ["--conditions=mini-hermes-source", "--import=tsx", "--input-type=module", "-e", program];
    const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: new URL("..", import.meta.url) });
    expect(stdout).toBe("bye\n");
  });
});

describe("a layer's side call", () => {
  async function post(model, headers = {}) {
    const body = JSON.stringify({ model: "m", messages: [{ role: "user", content: "hi" }] });
    const response = await fetch(`${model.baseURL}/chat/completions`, { method: "POST", headers, body });
    return (await response.json()).choices[0].message.content;
  }

  it.each([
    ["leaves a list alone", ["one", "two"], undefined, ['{"facts":[],"memory":[]}', "one"]],
    ["takes a step if the test asks", ["one", "two"], true, ["one", "two"]],
    ["can have a script of its own", ["one", "two"], ["aside"], ["aside", "one"]],
    ["is seen by a function", ({ isSideCall }) => String(isSideCall), undefined, ["true", "false"]],
  ])("%s", async (_, script, sideCalls, answers) => {
    const model = await scriptedModel(script, { sideCalls });
    expect([await post(model, { "x-mini-hermes-side-call": "1" }), await post(model)]).toEqual(answers);
  });
});

it.each(["chat/completions", "responses", "messages"])("gives each reply on /%s an id of its own", async (route) => {
  const model = await scriptedModel(() => "ok");
  const messages = [{ role: "user", content: "hi" }];
  const fields = route === "responses" ? { input: "hi" } : { messages, max_tokens: 9 };
  const init = { method: "POST", headers: { "anthropic-version": "2023-06-01" }, body: JSON.stringify(fields) };
  const nextId = async () => (await (await fetch(`${model.baseURL}/${route}`, init)).json()).id;
  expect(await nextId()).not.toBe(await nextId());
});
