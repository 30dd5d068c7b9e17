/**
 * LLMClient: what does the model say? The caller gets a whole reply, an interrupted one, or an error that explains
 * itself. Retries, spare keys and fallback models are all handled here, and half a reply is never returned as whole.
 */
import { setTimeout as sleep } from "node:timers/promises";
import { ConfigError } from "@mini-hermes/core-loop";
import { diagnose } from "./llm/diagnose.ts";
import { sendRequest } from "./llm/exchange.ts";
import { failover } from "./llm/failover.ts";
import { type LLMClientOptions, type LLMSettings, withDefaults } from "./llm/options.ts";
import { emptyDraft, finish, interrupted } from "./llm/reply.ts";
import { type Request, requestBody, sourceOf } from "./llm/request.ts";
import type { Emit } from "./types/events.ts";
import type { Message, ModelRequest, Reply } from "./types/messages.ts";

export class LLMClient {
  private readonly settings: LLMSettings;
  /** The last request, so that the next `request` event only has to hold the new messages. */
  private sent = { history: [] as Message[], length: 0 };

  /** The options are `model`, `fallbacks`, `retry`, `stream` and `onEvent`. With none, the environment decides. */
  constructor(options: LLMClientOptions = {}) {
    this.settings = withDefaults(options);
  }

  /** One model call in a conversation. If the request has no `tools`, any tool call in the reply is dropped. */
  reply(request: ModelRequest, signal: AbortSignal = new AbortController().signal): Promise<Reply> {
    const { models, emit } = this.settings;
    const { history } = request;
    const kept = history === this.sent.history ? this.sent.length : 0;
    this.sent = { history, length: history.length };
    emit({ type: "request", model: models.active().name, kept, messages: history.slice(kept) });
    return this.withRetries({ ...request, background: false }, signal, emit);
  }

  /** One question outside the conversation, such as a request for a summary. Its text is not streamed to the user. */
  async ask(prompt: string, signal: AbortSignal = new AbortController().signal): Promise<string> {
    const history: Message[] = [{ role: "user", content: this.settings.mask(prompt) }];
    const { text, end } = await this.withRetries({ history, background: true }, signal, () => {});
    signal.throwIfAborted();
    if (end === "length" || !text.trim()) throw new Error("The model's answer was empty or cut off.");
    return text;
  }

  // #region retries
  private async withRetries(request: Request, signal: AbortSignal, emit: Emit): Promise<Reply> {
    const { models, policy, stream, mask, reportUsage } = this.settings;
    const route = failover(models, policy);

    for (let attempt = 1; !signal.aborted; attempt++) {
      const { endpoint, key } = route.current();
      const draft = emptyDraft(sourceOf(endpoint), emit);
      try {
        const body = requestBody(request, endpoint, stream);
        await sendRequest(draft, { endpoint, key, body, stallMs: policy.stallMs }, signal);
        const reply = finish(draft, request, mask);
        route.succeeded();
        return { ...reply, usage: draft.usage };
      } catch (thrown) {
        if (signal.aborted) return interrupted(draft, mask);
        if (thrown instanceof ConfigError) throw thrown;

        // This throws when no retry, key or model is left to try.
        const { delayMs, reason } = route.after(diagnose(thrown, mask, endpoint));
        emit({ type: "retry", attempt, delayMs, reason });
        await sleep(delayMs, undefined, { signal }).catch(() => {});
      } finally {
        if (draft.usage) reportUsage(draft.usage, request.background);
      }
    }
    return { text: "", calls: [], end: "interrupted" };
  }
  // #endregion retries
}
