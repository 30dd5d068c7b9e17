/** The layers in the Vercel AI SDK. */
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { withLayers } from "@mini-hermes/adapters/ai-sdk";
import { generateText, type ModelMessage, tool } from "ai";
import { type Chat, type Endpoint, layers, saveFile } from "./app.ts";

export async function turn({ baseURL, apiKey, name }: Endpoint, chat: Chat<ModelMessage>, input: string) {
  const { description, parameters, run } = saveFile(chat.cwd);
  const options = await withLayers(layers, {
    ...chat,
    model: createOpenAICompatible({ name: "host", baseURL, apiKey })(name),
    messages: [...chat.history, { role: "user", content: input }],
    tools: { save_file: tool({ description, inputSchema: parameters, execute: run }) },
    effects: { save_file: { path: "W" } },
  });
  const { text } = await generateText(options);
  Object.assign(chat, { history: options.history(), saved: options.save() });
  return text;
}
