// LangGraph's prebuilt ReAct agent, streaming tokens. Multi-turn history is a MemorySaver thread.
import { tool } from "@langchain/core/tools";
import { MemorySaver } from "@langchain/langgraph";
import { createReactAgent } from "@langchain/langgraph/prebuilt";
import { ChatOpenAI } from "@langchain/openai";
import { z } from "zod";
import { main, zodSchema } from "../lib/driver.mjs";

process.env.LANGSMITH_TRACING = "false";
process.env.LANGCHAIN_TRACING_V2 = "false";

await main(({ baseUrl, model, tools, maxSteps, multiTurn }) => {
  const agent = createReactAgent({
    llm: new ChatOpenAI({ model, apiKey: "mock", configuration: { baseURL: baseUrl } }),
    tools: tools.map(({ name, description, params, run }) =>
      tool((args, config) => run(args, config.signal), { name, description, schema: zodSchema(z, params) }),
    ),
    checkpointer: multiTurn ? new MemorySaver() : undefined,
  });

  return async (prompt, signal) => {
    const stream = await agent.stream(
      { messages: [{ role: "user", content: prompt }] },
      {
        streamMode: ["messages", "values"],
        recursionLimit: 2 * maxSteps,
        configurable: { thread_id: "bench" },
        signal,
      },
    );
    let last;
    for await (const [mode, value] of stream) if (mode === "values") last = value.messages.at(-1);
    return { text: last.text, finish: last.response_metadata?.finish_reason };
  };
});
