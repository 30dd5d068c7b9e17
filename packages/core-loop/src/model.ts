/** One plain model call: send the whole conversation and the list of tools, get one message back. */
import type { ChatCompletionMessageParam } from "openai/resources";
import type { AssistantMessage, Message } from "./messages.ts";
import { type ModelOptions, resolveEndpoint } from "./provider/endpoint.ts";
import { connectTo } from "./provider/sdk.ts";
import { type Tool, toolDefinition } from "./tool.ts";

export type Model = (messages: Message[], tools: Tool[]) => Promise<AssistantMessage>;

export interface CallOptions {
  signal?: AbortSignal;
  /** Told what each call cost, in tokens. */
  onUsage?(usage: { input: number; output: number; cached: number }): void;
}

// #region model
/** DeepSeek by default; `options` or the environment choose another provider or address. */
export function createModel(options?: ModelOptions, { signal, onUsage }: CallOptions = {}): Model {
  const endpoint = resolveEndpoint(options);

  return async (messages, tools) => {
    const sdk = await connectTo(endpoint);
    const request = {
      model: endpoint.name,
      messages: messages as ChatCompletionMessageParam[],
      tools: tools.length ? tools.map(toolDefinition) : undefined,
      ...endpoint.body,
    };
    const { choices, usage } = await sdk.chat.completions.create(request, { signal });

    const cached = usage?.prompt_tokens_details?.cached_tokens ?? 0;
    if (usage) onUsage?.({ input: usage.prompt_tokens, output: usage.completion_tokens, cached });
    if (!choices?.[0]?.message) throw new Error(`${endpoint.baseURL} sent no message. Check the base URL.`);
    // The message is kept whole: providers add fields, such as their reasoning, that must be sent back.
    return choices[0].message as AssistantMessage;
  };
}
// #endregion model
