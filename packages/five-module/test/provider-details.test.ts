import { createAgent } from "@mini-hermes/five-module";
import { LLMClient } from "@mini-hermes/five-module/modules";
import { call, scriptedModel } from "@mini-hermes/scripted-model";
import fc from "fast-check";
import { afterEach, describe, expect, it, vi } from "vitest";
import { folder, simpleTool, start } from "./harness.ts";

afterEach(() => vi.unstubAllEnvs());

const tools = [simpleTool("note", () => "noted")];
const textOf = (events) => events.map(({ text }) => text).join("");

it.each([
  ["OPENAI", "chat", "/v1"],
  ["ANTHROPIC", "messages", ""],
])("sends %s_API_KEY to the address that was set with it", async (prefix, api, path) => {
  const server = await scriptedModel(["42"]);
  vi.stubEnv(`${prefix}_API_KEY`, "gateway-key");
  vi.stubEnv(`${prefix}_BASE_URL`, new URL(server.baseURL).origin + path);
  vi.stubEnv(`${prefix}_MODEL`, "gateway-model");
  const agent = createAgent({ cwd: folder() });
  expect(agent.model().baseURL).toBe(server.baseURL);
  await agent.run("go");
  await agent.close();

  const [{ model, headers, api: used }] = server.requests;
  expect([model, headers.authorization, used]).toEqual(["gateway-model", "Bearer gateway-key", api]);
});

describe.each(["chat", "responses", "messages"])("after a tool result, in the %s format", (api) => {
  it.each([[""], [{ reasoning: "Done, I think." }]])("the reply %j is retried with a reminder", async (empty) => {
    const script = [call("note"), empty, empty, "42"];
    const { agent, model, history } = await start(script, { tools, server: { api } });
    expect((await agent.run("go")).text).toBe("42");

    const reminders = model.requests.map(
      ({ messages }) => JSON.stringify(messages).split("reply was empty").length - 1,
    );
    expect([reminders, model.refusals]).toEqual([[0, 0, 1, 1], []]);
    expect(JSON.stringify(await history())).not.toContain("reply was empty");
  });
});

describe("OpenRouter", () => {
  it.each([
    ["anthropic/claude-haiku-5.5", { type: "ephemeral" }],
    ["deepseek/deepseek-v4.1-flash", undefined],
  ])("is asked to cache for %s: %j", async (name, marker) => {
    const { agent, model } = await start(["42"], { model: { provider: "openrouter", name } });
    await agent.run("go");
    expect(model.requests[0].cache_control).toEqual(marker);
  });

  it.each([
    [{ cost: 0.25 }, 0.25],
    [{ cost: 0.25, is_byok: true, cost_details: { upstream_inference_cost: 2 } }, 2.25],
  ])("says what a call cost: %j", async (charge, cost) => {
    const usage = { prompt_tokens: 10, completion_tokens: 1, ...charge };
    const chunks = [{ choices: [{ delta: { content: "42" }, finish_reason: "stop" }], usage }];
    const { agent } = await start([{ chunks }], { model: { provider: "openrouter" } });
    expect((await agent.run("go")).cost).toBe(cost);
  });
});

it.each([
  ["glm", true],
  ["qwen", undefined],
])("asks %s to stream tool calls: %j", async (provider, expected) => {
  const { agent, model } = await start(["42"], { model: { provider } });
  await agent.run("go");
  expect(model.requests[0].tool_stream).toBe(expected);
});

describe("a failure that no retry can cure", () => {
  const failed = (code) => ({ chunks: [{ type: "response.failed", response: { error: { code, message: "No." } } }] });
  const spendLimit = {
    type: "rate_limit_error",
    message: "No.",
    details: { error_code: "enforced_spend_limit_reached" },
  };
  const delta = {
    stop_reason: "refusal",
    stop_details: { type: "refusal", category: "cyber", explanation: "Malware." },
  };

  it.each([
    ["messages", "billing", "No.", { status: 429, body: { type: "error", error: spendLimit } }],
    ["responses", "blocked", "No.", failed("bio_policy")],
    ["responses", "model", "No.", failed("data_residency_mismatch")],
    [
      "messages",
      "blocked",
      "cyber: Malware.",
      { chunks: [{ type: "message_delta", delta }, { type: "message_stop" }] },
    ],
  ])("in the %s format is of kind %s, and is sent once", async (api, kind, why, reply) => {
    const { agent, model } = await start(() => reply, { server: { api } });
    await expect(agent.run("go")).rejects.toMatchObject({ kind, why: expect.stringContaining(why) });
    expect(model.requests.length).toBe(1);
  });
});

it.each([
  [{ enum: [1, 2, 3] }, "integer"],
  [{ enum: [0.5, 1] }, "number"],
  [{ const: true }, "boolean"],
  [{ enum: ["a", "b"] }, "string"],
  [{ enum: ["auto", 1] }, undefined],
  [{ oneOf: [{ type: "number" }, { type: "boolean" }] }, undefined],
])("gives the schema %j the type %s for Kimi", async (schema, type) => {
  const server = await scriptedModel(["42"]);
  const parameters = { type: "object", properties: { value: schema } };
  const offered = [{ type: "function", function: { name: "set", description: "Set it.", parameters } }];
  const client = new LLMClient({ model: { ...server, provider: "kimi" } });
  await client.reply({ history: [{ role: "user", content: "go" }], tools: offered });
  expect(server.requests[0].tools[0].function.parameters.properties.value).toEqual({ ...schema, type });
});

describe("reasoning that has only its closing tag", () => {
  it("is taken out of the answer however it is cut, and is not shown as text a second time", async () => {
    const whole = "Is 1 < 2?\n</think>\n\nYes.";
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 1, max: 30 }), async (size) => {
        const deltas = whole.match(new RegExp(`.{1,${size}}`, "gs")).map((content) => ({ content }));
        const { agent, model, events, of } = await start([{ deltas }, { deltas }, "Plain."]);
        expect((await agent.run("go")).text).toBe("Yes.");
        const kept = events.slice(events.findLastIndex(({ type }) => type === "discard") + 1);
        expect(textOf(kept.filter(({ type }) => type === "text"))).toBe("Yes.");

        events.length = 0;
        await agent.run("again");
        await agent.run("and again");
        expect([textOf(of("reasoning")), textOf(of("text"))]).toEqual(["Is 1 < 2?\n", "Yes.Plain."]);
        expect(model.requests[1].messages[2].content).toBe(whole);
      }),
      { numRuns: 5, examples: [[1], [30]] },
    );
  });

  it.each(["End it with </think> here.", "Use `</think>`.", "```\n</think>\n```", "Write <think>\n</think>"])(
    "is not seen in the answer %j",
    async (answer) => {
      expect((await (await start([answer])).agent.run("go")).text).toBe(answer);
    },
  );
});
