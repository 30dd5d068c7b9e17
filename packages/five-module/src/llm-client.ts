/**
 * LLMClient: what does the model say? The caller gets a whole reply, an interrupted one, or an error that explains
 * itself. Retries, spare keys and fallback models are all handled here, and half a reply is never returned as whole.
 *
 * Providers differ in their wire format, which is the JSON that they accept and return. We write the request again
 * for each attempt, so a fallback model may use another format.
 */
import { setTimeout as sleep } from "node:timers/promises";
import { attemptCall } from "./llm/attempt.ts";
import { Failover } from "./llm/failover.ts";
import { type LLMClientOptions, type LLMSettings, withDefaults } from "./llm/options.ts";
import type { Request } from "./llm/wire-format.ts";
import type { Message, ModelRequest, Reply, ToolDefinition } from "./types/messages.ts";

export class LLMClient {
  private readonly settings: LLMSettings;
  /** `history` is an array that keeps growing, so `length` records how long it was when we sent it. */
  private lastRequest = { history: [] as Message[], length: 0, tools: [] as ToolDefinition[] };

  /** The options are `model`, `fallbacks`, `retry`, `stream` and `onEvent`. With none, the environment decides. */
  constructor(options: LLMClientOptions = {}) {
    this.settings = withDefaults(options);
  }

  /** One model call in a conversation. If the request has no `tools`, any tool call in the reply is dropped. */
  reply(request: ModelRequest, signal: AbortSignal = new AbortController().signal): Promise<Reply> {
    // If the request has no tools, we still pass the last request's. Some formats need the list, and forbid calls instead.
    const { system, history, tools = this.lastRequest.tools } = request;
    const mayCallTools = request.tools !== undefined;

    this.announceRequest(history, tools);
    return this.withRetries({ system, history, tools, mayCallTools, background: false }, signal);
  }

  /** One question outside the conversation, such as a request for a summary. Its text is not streamed to the user. */
  async ask(prompt: string, signal = new AbortController().signal, { isSideCall = false } = {}): Promise<string> {
    const history: Message[] = [{ role: "user", content: this.settings.mask(prompt) }];
    const request = { history, tools: [], mayCallTools: false, background: true, isSideCall };
    const { text, end } = await this.withRetries(request, signal);
    signal.throwIfAborted();
    if (end === "length" || !text.trim()) throw new Error("The model's answer was empty or cut off.");
    return text;
  }

  // #region retries
  private async withRetries(request: Request, signal: AbortSignal): Promise<Reply> {
    // A background call is one made by `ask`. It emits no text or retry events, so the user does not see it.
    const settings = request.background ? { ...this.settings, emit: () => {} } : this.settings;
    // Failover starts with the main model and its first key. After each failure it chooses what to try next.
    const failover = new Failover(request, settings);

    for (let attempt = 1; !signal.aborted; attempt++) {
      try {
        const reply = await attemptCall(failover.target(), settings, signal);
        if (reply.end !== "interrupted") failover.succeeded();
        return reply;
      } catch (error) {
        // This throws when no retry, key or model is left to try.
        const { delayMs, reason } = failover.afterFailure(error);
        settings.emit({ type: "retry", attempt, delayMs, reason });
        // An interrupt ends the wait early, and then the loop.
        await sleep(delayMs, undefined, { signal }).catch(() => {});
      }
    }
    return { text: "", calls: [], end: "interrupted" };
  }
  // #endregion retries

  /** Emits a `request` event with only the new messages. `kept` counts the messages before them, which are unchanged. */
  private announceRequest(history: Message[], tools: ToolDefinition[]): void {
    const { models, emit } = this.settings;
    const kept = history === this.lastRequest.history ? this.lastRequest.length : 0;
    this.lastRequest = { history, length: history.length, tools };
    emit({ type: "request", model: models.active().name, kept, messages: history.slice(kept) });
  }
}
