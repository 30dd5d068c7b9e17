/** LLMClient by itself, in a five-line loop. You get retries, streaming and every wire format, and nothing else. */
import { LLMClient, type Message } from "@mini-hermes/five-module/modules";

const llm = new LLMClient();
const clock = { name: "time", description: "The current time.", parameters: { type: "object", properties: {} } };
const tools = [{ type: "function" as const, function: clock }];

async function answer(history: Message[]): Promise<string> {
  while (true) {
    const { message, calls, text } = await llm.reply({ history, tools });
    if (message) history.push(message);
    if (calls.length === 0) return text;
    for (const { id } of calls) history.push({ role: "tool", tool_call_id: id, content: new Date().toISOString() });
  }
}

console.log(await answer([{ role: "user", content: "What time is it?" }]));
