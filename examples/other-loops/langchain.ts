/** The layers in LangChain. With a checkpointer, LangChain would keep the history and the layers' state for you. */
import { ChatOpenAI } from "@langchain/openai";
import { type LayerState, layerMiddleware } from "@mini-hermes/adapters/langchain";
import { type BaseMessage, createAgent, HumanMessage, tool } from "langchain";
import { type Chat, type Endpoint, layers, saveFile } from "./app.ts";

export async function turn(endpoint: Endpoint, chat: Chat<BaseMessage> & { state?: LayerState }, input: string) {
  const { name, description, parameters, run } = saveFile(chat.cwd);
  const agent = createAgent({
    model: new ChatOpenAI({
      model: endpoint.name,
      apiKey: endpoint.apiKey,
      configuration: { baseURL: endpoint.baseURL },
    }),
    tools: [tool(run, { name, description, schema: parameters })],
    middleware: [layerMiddleware(layers, { ...chat, effects: { save_file: { path: "W" } } })],
  });
  const result = await agent.invoke({ messages: [...chat.history, new HumanMessage(input)], layers: chat.state });
  Object.assign(chat, { history: result.messages, state: result.layers });
  return result.messages.at(-1)?.text;
}
