/** The layers in the OpenAI Agents SDK. */
import { mountLayers } from "@mini-hermes/five-module/layer";
import { Agent, type AgentInputItem, OpenAIProvider, run, setTracingDisabled, tool } from "@openai/agents";
import { type Chat, type Endpoint, layers, saveFile } from "./app.ts";

// Left on, the SDK sends each run to OpenAI, whichever model it uses.
setTracingDisabled(true);

export async function turn({ baseURL, apiKey, name }: Endpoint, chat: Chat<AgentInputItem>, input: string) {
  const model = await new OpenAIProvider({ baseURL, apiKey, useResponses: false }).getModel(name);
  const ask = async (prompt: string) => (await run(new Agent({ name: "ask", model }), prompt)).finalOutput ?? "";

  const mounted = await mountLayers(layers, { ...chat, ask });
  try {
    const own = saveFile(chat.cwd);
    // The SDK's type asks for a closed list of JSON Schema keywords. At run time it passes any schema on.
    const added = mounted.tools.map((each) => tool({ ...each, parameters: each.jsonSchema as never, strict: false }));
    const tools = [tool({ ...own, execute: mounted.guarded(own, own.run) }), ...added];

    const agent = new Agent({ name: "host", model, instructions: mounted.prompt, tools });
    const { history, finalOutput = "" } = await run(agent, [...chat.history, ...(await mounted.beforeTurn(input))]);
    await mounted.afterTurn(finalOutput);
    Object.assign(chat, { history, saved: mounted.save() });
    return finalOutput;
  } finally {
    await mounted.close();
  }
}
