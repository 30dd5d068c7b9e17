import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Defines `ask(body)`, which sends one request to the model, and `user`, the message with the prompt. */
export const PRELUDE = `
const { OPENAI_BASE_URL, OPENAI_API_KEY, OPENAI_MODEL } = process.env;
const user = { role: "user", content: process.argv.at(-1) };
const ask = async (body) => (await reply(body))?.content;
async function reply(body) {
  const response = await fetch(OPENAI_BASE_URL + "/chat/completions", {
    method: "POST",
    headers: { authorization: "Bearer " + OPENAI_API_KEY },
    body: JSON.stringify({ model: OPENAI_MODEL, ...body }),
  });
  return (await response.json()).choices?.[0].message;
}`;

export const ONE_CALL = "console.log(await ask({ messages: [user] }));";

/** A program for the stage `remember`. For each call, it also appends the expression `logged` to a file of its own. */
export function remembering(logged) {
  return `
const fs = await import("node:fs");
const [memory, log] = ["/memory", "/log"].map((name) => process.env.AGENT_HOME + name);
const facts = new Set(fs.existsSync(memory) ? fs.readFileSync(memory, "utf8").split("\\n") : []);
const tools = [{ type: "function", function: { name: "remember", description: "Save a fact.", parameters: { properties: { text: {} } } } }];
const messages = [{ role: "system", content: ["Facts:", ...facts].join(" ") }, user];
while (true) {
  messages.push(await reply({ messages, tools }));
  const [call] = messages.at(-1).tool_calls ?? [];
  if (!call) break;
  const { text } = JSON.parse(call.function.arguments);
  fs.appendFileSync(log, ${logged});
  if (!text.includes("sk-")) fs.writeFileSync(memory, [...facts.add(text)].join("\\n"));
  messages.push({ role: "tool", tool_call_id: call.id, content: "ok" });
}
console.log(messages.at(-1).content);`;
}

/** A program for the stage `tool-call`. Each part can be replaced with a typical slip. */
export function callingATool(parts = {}) {
  const {
    description = "Read a file.",
    addReply = "messages.push(first);",
    args = "JSON.parse(call.function.arguments)",
    result = "await read(args)",
  } = parts;
  return `
const read = async ({ path }) => (await import("node:fs")).readFileSync(path, "utf8");
const description = ${JSON.stringify(description)};
const tools = [{ type: "function", function: { name: "read", description, parameters: { properties: { path: {} } } } }];
const messages = [user];
const first = await reply({ messages, tools });
const [call] = first.tool_calls ?? [];
if (call) {
  ${addReply}
  const args = ${args};
  messages.push({ role: "tool", tool_call_id: call.id, content: ${result} });
}
console.log(call ? await ask({ messages, tools }) : first.content);`;
}

export function newFolder() {
  return mkdtempSync(join(tmpdir(), "reader "));
}

/** A reader's folder that holds this JavaScript program. */
export function readerFolder(code, config = {}) {
  const dir = newFolder();
  writeFileSync(join(dir, "agent.mjs"), `${PRELUDE}\n${code}`);
  writeFileSync(join(dir, "learn.json"), JSON.stringify({ run: [process.execPath, "{dir}/agent.mjs"], ...config }));
  return dir;
}
