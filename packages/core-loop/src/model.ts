/**
 * One model call: send the whole conversation and the list of tools, and get one message back.
 *
 * There is no streaming and no retry here. Step 2 adds both.
 */
import type { ChatCompletionMessageParam } from "openai/resources";
import type { AssistantMessage, Message } from "./messages.ts";
import { type ModelOptions, resolveEndpoint } from "./provider/endpoint.ts";
import { connectTo } from "./provider/sdk.ts";
import { type Tool, toolDefinition } from "./tool.ts";

/** To the loop, a model is just this function. You can pass one of your own. */
export type Model = (messages: Message[], tools: Tool[]) => Promise<AssistantMessage>;

export interface CallOptions {
  signal?: AbortSignal;
  /** Called after each model call with the number of tokens that it used. */
  onUsage?(usage: { input: number; output: number; cached: number }): void;
}

// #region model
/** With no options, this uses the first provider whose key is in the environment, such as DEEPSEEK_API_KEY. */
export function createModel(options?: ModelOptions, { signal, onUsage }: CallOptions = {}): Model {
  const endpoint = resolveEndpoint(options);

  return async (messages, tools) => {
    const sdk = await connectTo(endpoint);
    const request = {
      model: endpoint.name,
      messages: messages as ChatCompletionMessageParam[],
      tools: tools.length ? tools.map(toolDefinition) : undefined,
      ...endpoint.body, // Extra fields from the options, such as `temperature`.
    };
    const { choices, usage } = await sdk.chat.completions.create(request, { signal });

    if (usage) {
      const cached = usage.prompt_tokens_details?.cached_tokens ?? 0;
      onUsage?.({ input: usage.prompt_tokens, output: usage.completion_tokens, cached });
    }
    const message = choices?.[0]?.message;
    if (!message) throw new Error(`${endpoint.baseURL} sent no message. Check the base URL.`);
    // We keep every field of the message, because providers add some, such as reasoning, that must be sent back.
    return message as AssistantMessage;
  };
}
// #endregion model
