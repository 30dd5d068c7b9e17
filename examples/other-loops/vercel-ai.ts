/** The layers in the Vercel AI SDK. */
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { mountLayers } from "@mini-hermes/five-module/layer";
import { generateText, jsonSchema, type ModelMessage, stepCountIs, type ToolSet } from "ai";
import { type Chat, type Endpoint, layers, saveFile } from "./app.ts";

export async function turn({ baseURL, apiKey, name }: Endpoint, chat: Chat<ModelMessage>, input: string) {
  const model = createOpenAICompatible({ name: "host", baseURL, apiKey })(name);
  const ask = async (prompt: string) => (await generateText({ model, prompt })).text;

  const mounted = await mountLayers(layers, { ...chat, ask });
  try {
    const own = saveFile(chat.cwd);
    const tools: ToolSet = {
      [own.name]: { description: own.description, inputSchema: own.parameters, execute: mounted.guarded(own, own.run) },
    };
    for (const each of mounted.tools) tools[each.name] = { ...each, inputSchema: jsonSchema(each.jsonSchema) };

    const messages = [...chat.history, ...(await mounted.beforeTurn(input))];
    const result = await generateText({ model, system: mounted.prompt, messages, tools, stopWhen: stepCountIs(10) });
    await mounted.afterTurn(result.text);
    Object.assign(chat, { history: [...messages, ...result.response.messages], saved: mounted.save() });
    return result.text;
  } finally {
    await mounted.close();
  }
}
