/**
 * LLMClient: what does the model say? The caller gets a whole reply, an interrupted one, or an error that explains
 * itself. Retries, spare keys and fallback models are all handled here, and half a reply is never returned as whole.
 *
 * Providers differ in their wire format, which is the JSON that they accept and return. We write the request again
 * for each attempt, so a fallback model may use another format.
 */
import { setTimeout as sleep } from "node:timers/promises";
import { AgentError } from "./base/errors.ts";
import { attemptCall, type Target } from "./llm/attempt.ts";
import { type Diagnosis, diagnoseAttempt } from "./llm/diagnose.ts";
import type { KnownEndpoint } from "./llm/models.ts";
import { type LLMClientOptions, type LLMSettings, withDefaults } from "./llm/options.ts";
import { adjustRequest, confirmAdjustments } from "./llm/quirks.ts";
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
    const { models, stream, emit } = this.settings;

    // The event holds only the new messages. `kept` counts the messages before them, which are unchanged.
    const kept = history === this.lastRequest.history ? this.lastRequest.length : 0;
    this.lastRequest = { history, length: history.length, tools };
    emit({ type: "request", model: models.active().name, kept, messages: history.slice(kept) });
    return this.withRetries({ system, history, tools, stream, mayCallTools, background: false }, signal);
  }

  /** One question outside the conversation, such as a request for a summary. Its text is not streamed to the user. */
  async ask(
    prompt: string,
    signal: AbortSignal = new AbortController().signal,
    { isSideCall = false } = {},
  ): Promise<string> {
    const history: Message[] = [{ role: "user", content: this.settings.mask(prompt) }];
    const request = {
      history,
      tools: [],
      stream: this.settings.stream,
      mayCallTools: false,
      background: true,
      isSideCall,
    };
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
        const reply = await attemptCall(failover.current, settings, signal);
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
}

/** Follows one model call through its attempts, and decides what to try after each failure. */
class Failover {
  /** What the next attempt uses. */
  current: Target & { untriedKeys: number; retries: number };
  private readonly fallbacks: KnownEndpoint[];
  /** Why each earlier model was given up, the latest first. */
  private readonly earlier: string[] = [];

  constructor(
    private readonly request: Request,
    private readonly settings: LLMSettings,
  ) {
    const [main, ...fallbacks] = settings.models.chain();
    this.current = startOn(main as KnownEndpoint, request);
    this.fallbacks = fallbacks;
  }

  succeeded(): void {
    const { endpoint, keys, request } = this.current;
    endpoint.skipUntil = 0;
    // The next call starts with the key that worked.
    endpoint.keys = [...new Set([...keys, ...endpoint.keys])];
    confirmAdjustments(request, endpoint, this.settings.emit);
  }

  // #region after-failure
  /** The cheapest remedy comes first. Says how long to wait and why, or throws if nothing is left to try. */
  afterFailure(thrown: unknown): { delayMs: number; reason: string } {
    const { current, settings } = this;
    // The kind of error says what may help: `rotate` means another key, and `retry` the same request a little later.
    const failure = diagnoseAttempt(thrown, settings.mask, current.endpoint);
    const { error, rotate, retry, reminder } = failure;
    const reason = `${error.what} (${error.why})`;

    // 1. Change the request, if the server named something in it that it does not accept.
    const adjusted = adjustRequest(failure, current.endpoint, current.request, settings.emit);
    if (adjusted) {
      current.request = adjusted;
      return { delayMs: 0, reason: `${reason} Adjusting the request.` };
    }
    // Only MessageStore can shorten a history that is too long, so that error goes up to the loop.
    if (error.kind === "context") throw error;

    // 2. Try the next key. One that only hit a rate limit goes to the back of the queue, and a refused one is dropped.
    if (rotate) {
      const failedKey = current.keys.shift();
      if (retry && failedKey) current.keys.push(failedKey);
      current.untriedKeys--;
      if (current.untriedKeys > 0) return { delayMs: 0, reason: `${reason} Trying the next key.` };
    }

    // 3. Wait, and ask again. If the model itself made the mistake, such as an empty reply, we tell it so.
    const isWorthWaiting = retry || (rotate && current.keys.length > 0);
    if (isWorthWaiting && current.retries < settings.policy.retries) {
      if (reminder) current.request = { ...current.request, reminder };
      return { delayMs: this.backoff(current.retries++, failure), reason };
    }

    // 4. Go on with the next model. For a minute, later calls also try that one first.
    current.endpoint.skipUntil = Date.now() + 60_000;
    const next = this.fallbacks.shift();
    const why = [error.why, ...this.earlier].join(" Before that: ");
    if (!next) throw new AgentError(error.kind, error.what, why, error.next);
    this.earlier.unshift(reason);
    this.current = startOn(next, this.request);
    return { delayMs: 0, reason: `${reason} Falling back to ${next.name}.` };
  }
  // #endregion after-failure

  /** Exponential backoff: each wait is twice the last, unless the provider says how long to wait. */
  private backoff(retries: number, { requestedWaitMs }: Diagnosis): number {
    const { baseMs, maxMs } = this.settings.policy;
    // The random part (jitter) keeps agents that failed together from all coming back together.
    const doubled = baseMs * 2 ** retries * (1 + Math.random() / 2);
    return Math.round(Math.min(maxMs, requestedWaitMs ?? doubled));
  }
}

function startOn(endpoint: KnownEndpoint, request: Request): Failover["current"] {
  return { endpoint, request, keys: [...endpoint.keys], untriedKeys: endpoint.keys.length, retries: 0 };
}
