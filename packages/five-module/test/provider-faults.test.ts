import { json } from "node:stream/consumers";
import { PROVIDERS } from "@mini-hermes/core-loop/parts";
import { createAgent } from "@mini-hermes/five-module";
import { LLMClient } from "@mini-hermes/five-module/modules";
import { call, scriptedModel } from "@mini-hermes/scripted-model";
import fc from "fast-check";
import { describe, expect, it, onTestFinished } from "vitest";
import { folder, listen, simpleTool, start } from "./harness.ts";

const refuse = (message, status = 400, fields = {}) => ({ status, body: { error: { message, ...fields } } });
const failure = (agent, prompt = "go") =>
  agent.run(prompt).then(
    () => expect.unreachable(),
    (error) => error,
  );
const textOf = (events) => events.map(({ text }) => text).join("");

it("finds llama.cpp on its older port", async () => {
  const row = PROVIDERS["llama.cpp"];
  const [gone, older] = [await scriptedModel([]), await scriptedModel(["42"])];
  await gone.close();
  PROVIDERS["llama.cpp"] = { ...row, baseURL: gone.baseURL, olderBaseURL: older.baseURL };
  onTestFinished(() => void Object.assign(PROVIDERS, { "llama.cpp": row }));
  expect(await new LLMClient({ model: { provider: "llama.cpp" } }).ask("go")).toBe("42");
});

describe("a prompt that the server cuts without an error", () => {
  /** Answers like Ollama with a window of 4,096 tokens. */
  async function ollama() {
    const { address } = await listen(async (request, response) => {
      response.setHeader("content-type", "application/json");
      if (request.url === "/api/ps") return response.end('{"models":[{"name":"m:latest","context_length":4096}]}');
      const size = Math.round(JSON.stringify(await json(request)).length / 4);
      const choices = [{ message: { content: size > 4096 ? "nonsense" : "42" }, finish_reason: "stop" }];
      response.end(JSON.stringify({ choices, usage: { prompt_tokens: Math.min(size, 4096) } }));
    });
    return start([], { model: { provider: "ollama", baseURL: `${address}/v1`, name: "m" }, tools: [] });
  }

  it("Ollama's real window is learned, and the user is told once how to raise it", async () => {
    const { agent, of } = await ollama();
    for (let turn = 0; turn < 5; turn++) expect((await agent.run("word ".repeat(1000))).text).toBe("42");
    expect([agent.model().contextWindow, of("notice").length]).toEqual([4096, 1]);
    expect(of("notice")[0].text).toMatch(/4096.*OLLAMA_CONTEXT_LENGTH/);
  });

  it("the reply to a cut prompt is not the answer", async () => {
    const { agent, history } = await ollama();
    expect(await failure(agent, "word ".repeat(6000))).toMatchObject({
      kind: "context",
      why: expect.stringContaining("4096"),
    });
    expect((await history()).length).toBe(1);
  });

  it("any server draws one notice with its figure, and an honest count draws none", async () => {
    const cut = { text: "42", usage: { input: 2048 } };
    const { agent, of } = await start(["42", cut, cut]);
    await agent.run("word ".repeat(6000));
    expect(of("notice")).toEqual([]);
    await agent.run("again");
    await agent.run("again");
    expect(of("notice").map(({ text }) => text.includes("2048"))).toEqual([true]);
  });

  it("a Chinese prompt draws a notice only if it was cut", async () => {
    const counts = [3400, 1024].map((input) => ({ text: "42", usage: { input } }));
    const { agent, of } = await start(counts);
    await agent.run("茶叶店".repeat(2400));
    expect(of("notice")).toEqual([]);
    await agent.run("再说一遍");
    expect(of("notice").map(({ text }) => text.includes("1024"))).toEqual([true]);
  });
});

it("joins OpenRouter's fragments of reasoning by index, and sends them to no other model", async () => {
  const type = "reasoning.text";
  const encrypted = { type: "reasoning.encrypted", data: "x", index: 1 };
  const fragments = [
    { type, text: "Let me ", signature: null, index: 0 },
    { type, text: "think.", index: 0 },
    { type, signature: "sig", index: 0 },
    encrypted,
  ];
  const deltas = [...fragments.map((each) => ({ reasoning_details: [each] })), { content: "one" }];
  const { agent, model } = await start([{ deltas }, "two", "three"], { model: { provider: "openrouter" } });
  await agent.run("go");
  await agent.run("again");
  agent.useModel({ ...model, provider: "openrouter", name: "other" });
  await agent.run("again");
  expect(model.requests.slice(1).map(({ messages }) => messages[2].reasoning_details)).toEqual([
    [{ type, text: "Let me think.", signature: "sig", index: 0 }, encrypted],
    undefined,
  ]);
});

it("waits as long as Gemini's error body asks", async () => {
  const details = [{ "@type": "type.googleapis.com/google.rpc.RetryInfo", retryDelay: "33s" }];
  const stop = new AbortController();
  const { agent, of } = await start([{ status: 429, body: [{ error: { code: 429, message: "Quota.", details } }] }], {
    onEvent: ({ type }) => type === "retry" && stop.abort(),
  });
  await agent.run("go", { signal: stop.signal });
  expect(of("retry")[0].delayMs).toBe(33_000);
});

it.each([
  ["Range of input length should be [1, 30720]", 30_720],
  ["Invalid request: Your request exceeded model token limit: 8192 (requested: 9000)", 8192],
  ["Prompt exceeds max length", 128_000],
  ["Please reduce the length of the messages or completion.", 128_000],
  ["invalid params, context window exceeds limit (2013)", 128_000],
  ["input length and `max_tokens` exceed context limit: 90000 + 32000 > 100000", 100_000],
  ["The input token count (40000) exceeds the maximum number of tokens allowed (32768).", 32_768],
])("compresses and goes on after the overflow: %s", async (message, window) => {
  const { agent, of } = await start(["a", "b", refuse(message), "A summary.", "42"]);
  for (const prompt of ["one ".repeat(200), "two ".repeat(200)]) await agent.run(prompt);
  expect([(await agent.run("go")).text, of("compress").length, agent.model().contextWindow]).toEqual(["42", 1, window]);
});

it.each([
  ["rate-limit", "qwen", refuse("You exceeded your current quota.", 429, { code: "insufficient_quota" })],
  ["rate-limit", undefined, refuse("Allocated quota exceeded.", 429, { code: "insufficient_quota" })],
  ["billing", "openai", refuse("You exceeded your current quota.", 429, { code: "insufficient_quota" })],
  ["billing", "qwen", refuse("Access denied.", 400, { code: "Arrearage" })],
  ["blocked", "qwen", refuse("Inappropriate input.", 400, { code: "data_inspection_failed" })],
  ["billing", "glm", refuse("Usage limit reached for 5 hour.", 429, { code: "1308" })],
])("sees a failure of kind %s at %s in %j", async (kind, provider, fault) => {
  expect((await failure((await start(() => fault, { model: { provider } })).agent)).kind).toBe(kind);
});

it.each([
  ["Gemini", { usage: { prompt_tokens: 10, completion_tokens: 2, total_tokens: 50 } }, {}, [10, 40, 0]],
  ["Kimi", {}, { usage: { prompt_tokens: 10, completion_tokens: 2, cached_tokens: 8 } }, [10, 2, 8]],
])("counts the tokens of %s", async (_, outside, inside, [input, output, cached]) => {
  const chunk = { choices: [{ delta: { content: "42" }, finish_reason: "stop", ...inside }], ...outside };
  expect((await (await start([{ chunks: [chunk] }])).agent.run("go")).usage).toEqual({ input, output, cached });
});

describe("a <think> block", () => {
  it("at the start is reasoning however it is cut, and is sent back as it came", async () => {
    const whole = "\n<think>\nIs 1 < 2?</th </think>\n\nYes. <think> is a tag.";
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 1, max: 30 }), async (size) => {
        const deltas = whole.match(new RegExp(`.{1,${size}}`, "gs")).map((content) => ({ content }));
        const { agent, model, of } = await start([{ deltas }, "ok"]);
        expect((await agent.run("go")).text).toBe("Yes. <think> is a tag.");
        expect([textOf(of("reasoning")), textOf(of("text"))]).toEqual(["\nIs 1 < 2?</th ", "Yes. <think> is a tag."]);
        await agent.run("again");
        expect(model.requests[1].messages[2].content).toBe(whole);
      }),
      { numRuns: 10, examples: [[1]] },
    );
  });

  it.each(["<", "<th", "<thing>"])("is not seen in the answer %s", async (answer) => {
    expect((await (await start([answer])).agent.run("go")).text).toBe(answer);
  });
});

describe("a tool call that arrives as text", () => {
  it.each([
    'I will look.\n<tool_call>\n{"name": "time", "arguments": {}}\n</tool_call>',
    "Let me check. <tool_call><function=time></function></tool_call>",
    '[TOOL_CALLS][{"name": "time", "arguments": {}}]',
    '{"name": "time", "parameters": {}}',
  ])("is asked for again, and is never the answer: %s", async (text) => {
    const cured = await start([text, call("time"), "42"]);
    expect([(await cured.agent.run("go")).text, cured.of("tool_end").length]).toEqual(["42", 1]);
    expect((await failure((await start(() => text)).agent)).next).toContain("--jinja");
  });

  it.each([
    "Qwen wraps each call in <tool_call> tags.",
    'For example:\n```\n<tool_call>{"name": "time"}</tool_call>\n```',
    '{"name": "Ada", "parameters": {}}',
  ])("is not seen in the answer %s", async (answer) => {
    expect((await (await start([answer])).agent.run("go")).text).toBe(answer);
  });
});

describe("a refusal that names its cause changes the request", () => {
  const some = (test) => (request) => request.messages.some((each, index, all) => test(each, all[index - 1]));
  const userAfterTool = some((message, before) => message.role === "user" && before?.role === "tool");

  it.each([
    ["Unexpected role 'user' after role 'tool'", userAfterTool],
    ["Expected 'assistant' after 'tool', got 'user'", userAfterTool],
    ["Conversation roles must alternate user/assistant", userAfterTool],
    ["'messages.2': property 'reasoning_content' is unsupported", some((each) => "reasoning_content" in each)],
    ["Extra inputs are not permitted: reasoning_content", some((each) => "reasoning_content" in each)],
    ["System role not supported", some(({ role }) => role === "system")],
    ["messages[2].content: expected a string, got null", some(({ content }) => content === null)],
    ["function_response.name: Name cannot be empty.", some(({ role, name }) => role === "tool" && !name)],
    [
      "Tool call id was call_1 but must be a-z, A-Z, 0-9, with a length of 9.",
      some(({ role, tool_call_id }) => role === "tool" && !/^[a-z\d]{9}$/i.test(tool_call_id)),
    ],
  ])("%s", async (message, isRefused) => {
    const replies = [{ reasoning: "Hmm.", calls: [call("time")] }, "Stopped.", "42"];
    // The limit puts a note straight after the tool result.
    const { agent, model } = await start((request) => (isRefused(request) ? refuse(message) : replies.shift()), {
      maxSteps: 1,
    });
    await agent.run("go");
    expect([(await agent.run("more")).text, model.requests.length, model.refusals]).toEqual(["42", 4, []]);
  });

  it("Assistant message must have either content or tool_calls, but not both.", async ({ task }) => {
    const hasBoth = some(({ content, tool_calls }) => content && tool_calls);
    const replies = [{ text: "One moment.", calls: [call("time")] }, "42"];
    const { agent } = await start((request) => (hasBoth(request) ? refuse(task.name) : replies.shift()));
    expect((await agent.run("go")).text).toBe("42");
  });

  it.each([
    ["messages", "cache_control: Extra inputs are not permitted", (body) => body.cache_control],
    ["messages", "max_tokens: 32000 > 8192, which is the maximum allowed", (body) => body.max_tokens > 8192],
    [
      "responses",
      "Your organization must be verified to generate reasoning summaries.",
      (body) => body.reasoning.summary,
    ],
    [
      "responses",
      "Unsupported parameter: 'reasoning.effort' is not supported with this model.",
      (body) => body.reasoning,
    ],
  ])("%s: %s", async (api, message, isRefused) => {
    const { agent, model } = await start(({ body }) => (isRefused(body) ? refuse(message) : "42"), {
      model: { api, name: "gpt-6-luna" },
    });
    expect([(await agent.run("go")).text, model.requests.length]).toEqual(["42", 2]);
  });

  it.each([
    ["Invalid schema for function 't1': array schema missing items.", "t1", ["t0", "t2"]],
    ["tools.1.custom.input_schema: JSON schema is invalid.", "t1", ["t0", "t2"]],
    ["GenerateContentRequest.tools[0].function_declarations[1].parameters.items: missing field.", "t1", ["t0", "t2"]],
    ["Invalid 'tools': array too long. Expected an array with maximum length 2, but got 3.", "t2", ["t0", "t1"]],
  ])("%s", async (message, bad, kept) => {
    const names = ({ tools }) => tools.map((tool) => tool.function.name);
    const tools = ["t0", "t1", "t2"].map((name) => simpleTool(name, () => "ok"));
    const { agent, model, of } = await start((request) => (names(request).includes(bad) ? refuse(message) : "42"), {
      tools,
    });
    await agent.run("go");
    await agent.run("again");
    expect([names(model.requests[2]), textOf(of("notice"))]).toEqual([kept, expect.stringContaining(`tool ${bad} is`)]);
  });
});

it.each([
  [refuse("temperature must be below 1."), /names above/],
  [refuse("The model `x` does not exist.", 404), /model's name/],
  [refuse("registry.ollama.ai/library/x does not support tools"), /call tools/],
  [refuse("Function tools with reasoning_effort are not supported. Use /v1/responses."), /--api responses/],
  [refuse("Not Found", 404), /base URL/],
])("quotes a refusal that it cannot cure, and advises only what follows from it: %j", async (fault, advice) => {
  const { why, next } = await failure((await start(() => fault)).agent);
  expect([why.includes(fault.body.error.message), advice.test(next)]).toEqual([true, true]);
  if (fault.status === 400) expect(next).not.toMatch(/base URL|model's name/);
});

it("masks a credential that is given as a header", async () => {
  const model = await scriptedModel([refuse("Bad token gateway-secret-1", 401)]);
  const headers = { "X-Gateway-Token": "Bearer gateway-secret-1" };
  const { message } = await failure(createAgent({ model: { ...model, headers }, cwd: folder() }));
  expect([model.requests[0].headers["x-gateway-token"], message.includes("gateway-secret-1")]).toEqual([
    "Bearer gateway-secret-1",
    false,
  ]);
});

it("writes tool schemas the way that Kimi requires", async () => {
  const properties = { a: {}, b: { type: "number", anyOf: [{ minimum: 1 }] }, c: { items: { properties: {} } } };
  const tools = [{ ...simpleTool("t", () => "ok"), jsonSchema: { type: "object", properties } }];
  const { agent, model } = await start(["42"], { tools, model: { provider: "kimi" } });
  await agent.run("go");
  expect(model.requests[0].tools[0].function.parameters).toEqual({
    type: "object",
    required: [],
    properties: {
      a: { type: "string" },
      b: { anyOf: [{ type: "number", minimum: 1 }] },
      c: { type: "array", items: { type: "object", properties: {}, required: [] } },
    },
  });
});
