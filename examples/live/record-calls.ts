/**
 * Records the model calls that chapter 0 of the book shows, from any Chat Completions server that needs no key:
 *
 *   pnpm exec tsx examples/live/record-calls.ts http://127.0.0.1:8080/v1 granite-4.0-350m
 *
 * It uses plain `fetch`, so what it saves in recorded-calls.json is what went over the wire.
 */
import { writeFileSync } from "node:fs";

const [baseURL, model] = process.argv.slice(2);
if (!baseURL || !model) throw new Error("Give the server's base URL and the model's name.");

// #region post
async function post(request: object): Promise<Response> {
  const response = await fetch(`${baseURL}/chat/completions`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(request),
  });
  if (!response.ok) throw new Error(`${response.status}: ${await response.text()}`);
  return response;
}
// #endregion post

async function call(messages: object[], options: object = {}) {
  const request = { model, messages, temperature: 0, max_tokens: 60, ...options };
  const response = (await (await post(request)).json()) as {
    choices: [{ message: { tool_calls?: { id: string }[] } }];
  };
  return { request, response, reply: response.choices[0].message };
}

const user = (content: string) => ({ role: "user", content });
const system = { role: "system", content: "Answer in one short sentence." };
const introduction = [system, user("My shop is called Green Leaf. What is the capital of Japan?")];
const followUp = user("What is my shop called?");
const portQuestion = user("Which port is set in shop.toml?");
const parameters = { type: "object", properties: { path: { type: "string" } }, required: ["path"] };
const tools = [{ type: "function", function: { name: "read", description: "Read a text file.", parameters } }];

const first = await call(introduction);
const withHistory = await call([...introduction, first.reply, followUp]);
const withoutHistory = await call([system, followUp]);
const cutOff = await call([user("Explain how green tea is made.")], { max_tokens: 8 });

const toolCall = await call([system, portQuestion], { tools });
const id = toolCall.reply.tool_calls?.[0]?.id;
if (!id) throw new Error("The model did not call the tool. Try another model.");
const history = [portQuestion, toolCall.reply, { role: "tool", tool_call_id: id, content: "port = 8417" }];
const toolResult = await call([system, ...history], { tools });
const withClock = { ...system, content: `It is 09:41. ${system.content}` };
const changedStart = await call([withClock, ...history], { tools });

const streamRequest = { ...toolCall.request, stream: true };
const events = (await (await post(streamRequest)).text()).trim().split("\n\n");

const calls = Object.entries({ first, withHistory, withoutHistory, cutOff, toolCall, toolResult, changedStart });
const recording = {
  version: 1,
  calls: Object.fromEntries(calls.map(([name, { request, response }]) => [name, { request, response }])),
  stream: { request: streamRequest, events },
};
writeFileSync(new URL("recorded-calls.json", import.meta.url), `${JSON.stringify(recording, null, 2)}\n`);
