/**
 * LLMClient: what does the model say? The caller gets a whole reply, an interrupted one, or an error worth reading.
 *
 * Retries, other keys and other models are all hidden here. Half a reply never leaves this module as an answer.
 */
import { setTimeout as sleep } from "node:timers/promises";
import { ConfigError } from "@mini-hermes/core-loop";
import { diagnose } from "../errors/diagnose.ts";
import type { Emit, Usage } from "../events.ts";
import type { Message } from "../messages.ts";
import type { ToolDefinition } from "../tool-runner/tool-runner.ts";
import type { RetryPolicy } from "./backoff.ts";
import { fillDraft } from "./exchange.ts";
import { failover } from "./failover.ts";
import type { Models } from "./models.ts";
import { emptyDraft, finish, interrupted, type Reply } from "./reply.ts";
import { type Request, requestBody, sourceOf } from "./request.ts";

interface Parts {
  models: Models;
  policy: RetryPolicy;
  stream: boolean;
  mask(text: string): string;
  emit: Emit;
  count(usage: Usage, background: boolean): void;
}

export class LLMClient {
  /** The last request, so that the next `request` event can hold only what is new. */
  private sent = { history: [] as Message[], length: 0 };

  constructor(private readonly parts: Parts) {}

  /** With `tools` undefined, any call that the model makes anyway is dropped. */
  reply(system: string, history: Message[], tools: ToolDefinition[] | undefined, signal: AbortSignal): Promise<Reply> {
    const { models, emit } = this.parts;
    const kept = history === this.sent.history ? this.sent.length : 0;
    this.sent = { history, length: history.length };
    emit({ type: "request", model: models.active().name, kept, messages: history.slice(kept) });
    return this.withRetries({ system, history, tools, background: false }, signal, emit);
  }

  /** One call outside history. Nobody watches it, so it sends no events but its usage. */
  async ask(prompt: string, signal: AbortSignal): Promise<string> {
    const history: Message[] = [{ role: "user", content: this.parts.mask(prompt) }];
    const { text, end } = await this.withRetries({ history, background: true }, signal, () => {});
    signal.throwIfAborted();
    if (end === "length" || !text.trim()) throw new Error("The model's answer was empty or cut off.");
    return text;
  }

  // #region persist
  private async withRetries(request: Request, signal: AbortSignal, emit: Emit): Promise<Reply> {
    const { models, policy, stream, mask, count } = this.parts;
    const route = failover(models, policy);

    for (let attempt = 1; !signal.aborted; attempt++) {
      const { endpoint, key } = route.current();
      const draft = emptyDraft(sourceOf(endpoint), emit);
      try {
        const body = requestBody(request, endpoint, stream);
        await fillDraft(draft, { endpoint, key, body, stallMs: policy.stallMs }, signal);
        const reply = finish(draft, request, mask);
        route.succeeded();
        return reply;
      } catch (thrown) {
        if (signal.aborted) return interrupted(draft, mask);
        if (thrown instanceof ConfigError) throw thrown;

        // Throws when no retry, key or model is left to try.
        const { delayMs, reason } = route.after(diagnose(thrown, mask, endpoint));
        emit({ type: "retry", attempt, delayMs, reason });
        await sleep(delayMs, undefined, { signal }).catch(() => {});
      } finally {
        if (draft.usage) count(draft.usage, request.background);
      }
    }
    return { text: "", calls: [], end: "interrupted" };
  }
  // #endregion persist
}
