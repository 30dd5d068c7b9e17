/** The layers in a loop written by hand on the `openai` SDK. */
import { mountLayers, tool } from "@mini-hermes/five-module/layer";
import OpenAI from "openai";
import { type Chat, type Endpoint, layers, saveFile } from "./app.ts";

export async function turn(endpoint: Endpoint, chat: Chat<OpenAI.ChatCompletionMessageParam>, input: string) {
  const { completions } = new OpenAI({ baseURL: endpoint.baseURL, apiKey: endpoint.apiKey }).chat;
  const model = async (messages: typeof chat.history, tools?: OpenAI.ChatCompletionTool[]) =>
    (await completions.create({ model: endpoint.name, messages, tools })).choices[0]?.message;
  const ask = async (content: string) => (await model([{ role: "user", content }]))?.content ?? "";

  const own = tool({ ...saveFile(chat.cwd), effects: ({ path }) => [{ path, access: "W" }] });
  const mounted = await mountLayers(layers, { ...chat, ask, tools: [own] });
  try {
    const history = [...chat.history, ...(await mounted.beforeTurn(input))];
    for (let calls = 0; calls < 10; calls++) {
      const reply = await model([{ role: "system", content: mounted.prompt }, ...history], mounted.definitions);
      if (!reply) break;
      history.push(reply);
      for (const call of reply.tool_calls?.filter((each) => each.type === "function") ?? []) {
        const content = await mounted.call(call.function.name, call.function.arguments);
        history.push({ role: "tool", tool_call_id: call.id, content });
      }
      if (reply.tool_calls?.length) continue;
      const objection = await mounted.beforeAnswer(reply.content ?? "");
      if (objection) {
        history.push({ role: "user", content: objection });
        continue;
      }
      await mounted.afterTurn(reply.content ?? "");
      Object.assign(chat, { history, saved: mounted.save() });
      return reply.content;
    }
    throw new Error("The model gave no answer within 10 model calls.");
  } finally {
    await mounted.close();
  }
}
