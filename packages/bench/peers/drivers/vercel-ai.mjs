// Vercel AI SDK: streamText. The caller owns the history and keeps each finished step.
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { stepCountIs, streamText, tool } from "ai";
import { z } from "zod";
import { main, zodSchema } from "../lib/driver.mjs";

await main(({ baseUrl, model, tools, maxSteps }) => {
  const provider = createOpenAICompatible({ name: "mock", baseURL: baseUrl, apiKey: "mock" });
  const toolSet = Object.fromEntries(
    tools.map(({ name, description, params, run }) => [
      name,
      tool({
        description,
        inputSchema: zodSchema(z, params),
        execute: (args, { abortSignal }) => run(args, abortSignal),
      }),
    ]),
  );
  const history = [];

  return async (prompt, abortSignal) => {
    history.push({ role: "user", content: prompt });
    const result = streamText({
      model: provider(model),
      messages: [...history],
      tools: toolSet,
      stopWhen: stepCountIs(maxSteps),
      abortSignal,
    });
    let failure;
    for await (const part of result.fullStream) if (part.type === "error") failure ??= part.error;
    if (failure) throw failure;
    history.push(...(await result.response).messages);
    return { text: await result.text, finish: await result.finishReason };
  };
});
