// OpenAI Agents SDK in chat-completions mode, streamed. Multi-turn history is a MemorySession.
import { Agent, MemorySession, OpenAIProvider, Runner, setTracingDisabled, tool } from "@openai/agents";
import { z } from "zod";
import { main, zodSchema } from "../lib/driver.mjs";

setTracingDisabled(true);

await main(({ baseUrl, model, tools, maxSteps, multiTurn }) => {
  const modelProvider = new OpenAIProvider({ baseURL: baseUrl, apiKey: "mock", useResponses: false });
  const runner = new Runner({ modelProvider, tracingDisabled: true });
  const session = multiTurn ? new MemorySession() : undefined;
  const agent = new Agent({
    name: "bench",
    model,
    tools: tools.map(({ name, description, params, run }) =>
      tool({
        name,
        description,
        parameters: zodSchema(z, params),
        execute: (args, _, details) => run(args, details?.signal),
      }),
    ),
  });

  return async (prompt, signal) => {
    const result = await runner.run(agent, prompt, { stream: true, maxTurns: maxSteps, session, signal });
    for await (const _ of result);
    await result.completed;
    return { text: result.finalOutput };
  };
});
