// pi-agent-core on pi-ai. The Agent owns the history; it always streams and has no step limit.
import { Agent } from "@mariozechner/pi-agent-core";
import { jsonSchema, main } from "../lib/driver.mjs";

await main(({ baseUrl, model, tools }) => {
  const agent = new Agent({
    getApiKey: () => "mock",
    initialState: {
      model: {
        id: model,
        name: model,
        api: "openai-completions",
        provider: "mock",
        baseUrl,
        reasoning: false,
        input: ["text"],
        cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
        contextWindow: 1_000_000,
        maxTokens: 4096,
      },
      tools: tools.map(({ name, description, params, run }) => ({
        name,
        label: name,
        description,
        parameters: jsonSchema(params),
        execute: async (_, args, signal) => ({
          content: [{ type: "text", text: await run(args, signal) }],
          details: {},
        }),
      })),
    },
  });
  agent.subscribe(() => {});

  return async (prompt, signal) => {
    signal?.addEventListener("abort", () => agent.abort());
    await agent.prompt(prompt);
    const last = agent.state.messages.at(-1);
    if (last.errorMessage) throw new Error(last.errorMessage);
    return { text: last.content.map((part) => part.text ?? "").join(""), finish: last.stopReason };
  };
});
