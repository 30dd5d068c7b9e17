import Anthropic from "@anthropic-ai/sdk";
import { call, scriptedModel } from "@mini-hermes/scripted-model";
import OpenAI from "openai";
import { describe, expect, it } from "vitest";

const FIRST = { reasoning: "Let me add.", text: "One moment.", calls: [call("add", { a: 2 })] };
const question = { role: "user", content: "Add." };

describe("Messages, through Anthropic's SDK", () => {
  async function secondRequest() {
    const model = await scriptedModel([FIRST, "42"]);
    const sdk = new Anthropic({ baseURL: new URL(model.baseURL).origin, apiKey: "k", maxRetries: 0 });
    const first = { model: "m", max_tokens: 99, system: "Be brief.", tools: [{ name: "add", input_schema: {} }] };
    const { content, stop_reason } = await sdk.messages.stream({ ...first, messages: [question] }).finalMessage();
    expect([content.map(({ type }) => type), content[2].input, stop_reason]).toEqual([
      ["thinking", "text", "tool_use"],
      { a: 2 },
      "tool_use",
    ]);
    const results = [{ type: "tool_result", tool_use_id: content[2].id, content: "42" }];
    const messages = [{ ...question }, { role: "assistant", content }, { role: "user", content: results }];
    return { model, sdk, body: { ...first, messages }, content, results };
  }

  it("takes its own reply back, and shows scripts the conversation in the Chat Completions shape", async () => {
    const { model, sdk, body } = await secondRequest();
    expect((await sdk.messages.create(body)).content).toEqual([{ type: "text", text: "42" }]);
    expect(model.requests[1].messages.map(({ role }) => role)).toEqual(["system", "user", "assistant", "tool"]);
    expect([model.lastToolResult(), model.requests[1].api, model.requests[1].body]).toEqual(["42", "messages", body]);
  });

  it.each([
    ["changed thinking", /signature/, ({ content }) => Object.assign(content[0], { thinking: "Other." })],
    ["a changed system prompt", /signature/, ({ body }) => Object.assign(body, { system: "Other." })],
    ["a changed earlier message", /signature/, ({ body }) => Object.assign(body.messages[0], { content: "Other." })],
    ["another model's thinking", /signature/, ({ body }) => Object.assign(body, { model: "other" })],
    ["calls without tools", /define `tools`/, ({ body, content }) => content.shift() && delete body.tools],
    ["a bad call id", /pattern/, ({ content }) => Object.assign(content[2], { id: "add:0" })],
    ["text before a result", /before/, ({ results }) => results.unshift({ type: "text", text: "Hi." })],
    ["blank text", /non-whitespace/, ({ content }) => Object.assign(content[1], { text: " " })],
  ])("refuses %s", async (_, reason, spoil) => {
    const second = await secondRequest();
    spoil(second);
    await expect(second.sdk.messages.create(second.body)).rejects.toThrow(reason);
  });
});

describe("Responses, through OpenAI's SDK", () => {
  async function secondRequest() {
    const model = await scriptedModel([FIRST, "42"]);
    const sdk = new OpenAI({ baseURL: model.baseURL, apiKey: "k", maxRetries: 0 });
    const first = { model: "m", store: false, tools: [{ type: "function", name: "add", parameters: {} }] };
    const { output } = await sdk.responses.stream({ ...first, input: [question] }).finalResponse();
    expect(output.map(({ type }) => type)).toEqual(["reasoning", "message", "function_call"]);
    const input = [question, ...output, { type: "function_call_output", call_id: output[2].call_id, output: "42" }];
    return { model, sdk, body: { ...first, input }, input };
  }

  it("takes its own reply back", async () => {
    const { model, sdk, body } = await secondRequest();
    expect([(await sdk.responses.create(body)).output_text, model.lastToolResult()]).toEqual(["42", "42"]);
  });

  it.each([
    ["changed reasoning", /not be verified/, ({ input }) => Object.assign(input[1], { encrypted_content: "x" })],
    ["another model's reasoning", /not be verified/, ({ body }) => Object.assign(body, { model: "other" })],
    ["item ids without their reasoning", /required 'reasoning'/, ({ input }) => input.splice(1, 1)],
    ["reasoning with nothing after it", /following item/, ({ input }) => input.splice(2)],
    ["a call without its output", /No tool result/, ({ input }) => input.pop()],
    ["a Chat Completions field", /max_tokens/, ({ body }) => Object.assign(body, { max_tokens: 99 })],
  ])("refuses %s", async (_, reason, spoil) => {
    const second = await secondRequest();
    spoil(second);
    await expect(second.sdk.responses.create(second.body)).rejects.toThrow(reason);
  });
});
