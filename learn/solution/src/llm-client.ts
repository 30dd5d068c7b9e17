// #from system-prompt
/** LLMClient gets one whole reply from the model. */
import { setTimeout as sleep } from "node:timers/promises";
import OpenAI from "openai";
import type { LoopController } from "./loop-controller.ts";
import type { Message, Reply, ToolCall } from "./messages.ts";

const MAX_ATTEMPTS = 5; // #from retries

// #from streaming
/** A piece of a reply. The SDK's type lacks `reasoning_content`, because only other providers send it. */
type Delta = OpenAI.ChatCompletionChunk.Choice.Delta & { reasoning_content?: string | null };
// #end

interface Options {
  model: string;
  // #from retries
  /** The wait before the first retry. Each later wait is twice as long. */
  retryMs: number;
  // #end
  // #from streaming
  /** Receives the reply's text piece by piece, as it arrives. */
  onText(text: string): void;
  // #end
  controller: LoopController; // #from conversation
}

export class LLMClient {
  // The client reads OPENAI_BASE_URL and OPENAI_API_KEY. Its own retries are off, so that we control them.
  private client = new OpenAI({ maxRetries: 0 });

  constructor(private options: Options) {}

  complete(messages: Message[], tools?: OpenAI.ChatCompletionTool[]): Promise<Reply> {
    // #before retries: return this.request(messages, tools);
    // #before streaming: return this.withRetries(() => this.request(messages, tools));
    return this.withRetries(() => this.request(messages, tools, this.options.onText));
  }

  // #from compression
  /** Asks a question outside the conversation. No tools are offered, and the user does not see the reply. */
  async ask(question: string): Promise<string> {
    const reply = await this.withRetries(() => this.request([{ role: "user", content: question }]));
    return reply.content;
  }
  // #end

  // #from retries
  private async withRetries(request: () => Promise<Reply>): Promise<Reply> {
    const { signal } = this.options.controller; // #from conversation
    for (let attempt = 1; ; attempt++) {
      try {
        return await request();
      } catch (error) {
        // #from conversation
        // An interrupted request looks like a broken connection, but it must not be sent again.
        signal.throwIfAborted();
        // #end
        if (attempt === MAX_ATTEMPTS || !isTemporary(error)) throw error;
        const waitMs = retryAfterMs(error) ?? this.options.retryMs * 2 ** (attempt - 1);
        console.error(`${error}\nTrying again in ${waitMs} ms.`);
        // #before conversation: await sleep(waitMs);
        await sleep(waitMs, undefined, { signal });
      }
    }
  }
  // #end

  // #until streaming
  // private async request(messages: Message[], tools?: OpenAI.ChatCompletionTool[]): Promise<Reply> {
  //   const response = await this.client.chat.completions.create({ model: this.options.model, messages, tools });
  //   const message = response.choices[0]?.message;
  //   const calls = message?.tool_calls?.filter((call) => call.type === "function") ?? [];
  //   return toReply(message?.content ?? "", calls);
  // }
  // #end
  // #from streaming
  private async request(
    messages: Message[],
    tools?: OpenAI.ChatCompletionTool[],
    onText?: (text: string) => void,
  ): Promise<Reply> {
    const { model } = this.options;
    const { signal } = this.options.controller; // #from conversation
    // #before conversation: const stream = await this.client.chat.completions.create({ model, messages, tools, stream: true });
    const stream = await this.client.chat.completions.create({ model, messages, tools, stream: true }, { signal });
    const calls: ToolCall[] = [];
    let text = "";
    let reasoning: string | undefined;
    let finished = false;

    for await (const chunk of stream) {
      const choice = chunk.choices[0];
      if (!choice) continue;
      const { content, reasoning_content: thought, tool_calls: fragments }: Delta = choice.delta;
      if (typeof thought === "string") reasoning = (reasoning ?? "") + thought;
      if (content) {
        text += content;
        onText?.(content);
      }
      for (const fragment of fragments ?? []) addFragment(calls, fragment);
      if (choice.finish_reason) finished = true;
    }
    if (text) onText?.("\n");

    // A stream that was cut can look complete. Only the finish reason proves that it is.
    if (!finished) throw new Error("The stream ended before the reply was complete.");
    return { ...toReply(text, calls), reasoning_content: reasoning };
  }
  // #end
}

/** Providers refuse a history that holds an empty reply, or an empty list of tool calls. */
function toReply(text: string, calls: ToolCall[]): Reply {
  if (calls.length > 0) return { role: "assistant", content: text, tool_calls: calls };
  return { role: "assistant", content: text || "(no answer)" };
}

// #from retries
/** A rate limit, a server error or a broken connection may pass. A wrong key or a bad request will not. */
function isTemporary(error: unknown): boolean {
  const status = error instanceof OpenAI.APIError ? error.status : undefined;
  return status === undefined || status === 429 || status >= 500;
}

/** The provider may say how many seconds to wait, in the Retry-After header. */
function retryAfterMs(error: unknown): number | undefined {
  const seconds = error instanceof OpenAI.APIError ? Number(error.headers?.get("retry-after")) : 0;
  return seconds > 0 ? seconds * 1000 : undefined;
}
// #end

// #from streaming
/** A tool call arrives in fragments. `index` says which call a fragment belongs to. */
function addFragment(calls: ToolCall[], fragment: OpenAI.ChatCompletionChunk.Choice.Delta.ToolCall): void {
  const call = calls[fragment.index] ?? { id: "", type: "function", function: { name: "", arguments: "" } };
  call.id ||= fragment.id ?? "";
  call.function.name ||= fragment.function?.name ?? "";
  call.function.arguments += fragment.function?.arguments ?? "";
  calls[fragment.index] = call;
}
// #end
