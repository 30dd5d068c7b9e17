/** The layers in the OpenAI Agents SDK. */
import { withLayers } from "@mini-hermes/adapters/openai-agents";
import { Agent, type AgentInputItem, OpenAIProvider, setTracingDisabled, tool, user } from "@openai/agents";
import { type Chat, type Endpoint, layers, saveFile } from "./app.ts";

// Left on, the SDK sends each run to OpenAI, whichever model it uses.
setTracingDisabled(true);

export async function turn({ baseURL, apiKey, name }: Endpoint, chat: Chat<AgentInputItem>, input: string) {
  const model = await new OpenAIProvider({ baseURL, apiKey, useResponses: false }).getModel(name);
  const own = saveFile(chat.cwd);
  const agent = new Agent({ name: "host", model, tools: [tool({ ...own, execute: own.run })] });

  const layered = withLayers(agent, layers, { ...chat, effects: { save_file: { path: "W" } } });
  const { history, finalOutput } = await layered.run([...chat.history, user(input)]);
  Object.assign(chat, { history, saved: layered.save() });
  return finalOutput;
}
