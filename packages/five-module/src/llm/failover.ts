/** Decides what to try after a failure. The cheapest remedy comes first: a changed request, another key, a wait, another model. */
import { ConfigError } from "@mini-hermes/core-loop";
import { AgentError } from "../base/errors.ts";
import type { Target } from "./attempt.ts";
import { type Diagnosis, diagnose, windowNamedIn } from "./diagnose.ts";
import type { KnownEndpoint } from "./models.ts";
import type { LLMSettings, RetryPolicy } from "./options.ts";
import { adjustRequest } from "./quirks.ts";
import type { Request } from "./wire-format.ts";

/** For how long a model that has failed is tried only after its fallbacks. */
const SKIP_MS = 60_000;

const CALL_REMINDER =
  "Your last reply had a tool call written as text, so nothing was run. Make the call through the tool-calling interface.";

/** Follows one model call through its attempts. */
export class Failover {
  private current: ReturnType<typeof startOn>;
  private readonly fallbacks: KnownEndpoint[];
  /** Why each earlier model was given up, the latest first. */
  private readonly earlier: string[] = [];

  constructor(
    private readonly request: Request,
    private readonly settings: LLMSettings,
  ) {
    const [first, ...fallbacks] = settings.models.chain();
    this.current = startOn(first as KnownEndpoint, request);
    this.fallbacks = fallbacks;
  }

  /** What the next attempt should use. */
  target(): Target {
    const { endpoint, keys, request } = this.current;
    return { endpoint, key: keys[0], request };
  }

  succeeded(): void {
    const { endpoint, keys } = this.current;
    endpoint.skipUntil = 0;
    // The next call starts with the key that worked.
    endpoint.keys = [...new Set([...keys, ...endpoint.keys])];
  }

  /** Says how long to wait before the next attempt, and why. Throws if nothing is left to try. */
  afterFailure(thrown: unknown): { delayMs: number; reason: string } {
    if (thrown instanceof ConfigError || thrown instanceof AgentError) throw thrown;
    const { current, request } = this;
    const { policy, mask, emit } = this.settings;
    const failure = diagnose(thrown, mask, current.endpoint);
    const { error, facts, retry, rotate } = failure;
    const reason = `${error.what} (${error.why})`;

    const mayBeAdjustable = error.kind === "model" || facts.status === 413;
    const adjustment = mayBeAdjustable && adjustRequest(facts, current.endpoint, request);
    if (adjustment) {
      if (adjustment.notice) emit({ type: "notice", text: adjustment.notice });
      return { delayMs: 0, reason: `${reason} Adjusting the request.` };
    }
    if (error.kind === "context") {
      // Only MessageStore can shorten history. We note the window that the error names, so it knows how far to go.
      const { endpoint } = current;
      endpoint.contextWindow = Math.min(endpoint.contextWindow, windowNamedIn(facts.text) ?? Infinity);
      throw error;
    }
    if (facts.text.includes("CALL_AS_TEXT")) {
      current.request = { ...request, history: [...request.history, { role: "user", content: CALL_REMINDER }] };
    }

    if (rotate) {
      const failedKey = current.keys.shift();
      // A key that only hit a rate limit is worth another try. A refused one is not.
      if (retry && failedKey) current.keys.push(failedKey);
      current.untriedKeys--;
      if (current.untriedKeys > 0) return { delayMs: 0, reason: `${reason} Trying the next key.` };
    }
    const isWorthWaiting = retry || (rotate && current.keys.length > 0);
    if (isWorthWaiting && current.retries < policy.retries) {
      return { delayMs: backoff(current.retries++, policy, failure), reason };
    }

    current.endpoint.skipUntil = Date.now() + SKIP_MS;
    const next = this.fallbacks.shift();
    const why = [error.why, ...this.earlier].join(" Before that: ");
    if (!next) throw new AgentError(error.kind, error.what, why, error.next);
    this.earlier.unshift(reason);
    this.current = startOn(next, request);
    return { delayMs: 0, reason: `${reason} Falling back to ${next.name}.` };
  }
}

function startOn(endpoint: KnownEndpoint, request: Request) {
  return { endpoint, request, keys: [...endpoint.keys], untriedKeys: endpoint.keys.length, retries: 0 };
}

/** Exponential backoff: each wait is twice the last, unless the provider says how long to wait. */
function backoff(retry: number, policy: RetryPolicy, failure: Diagnosis): number {
  // The random part (jitter) keeps agents that failed together from all coming back together.
  const doubled = policy.baseMs * 2 ** retry * (1 + Math.random() / 2);
  return Math.round(Math.min(policy.maxMs, requestedWait(failure) ?? doubled));
}

/** In milliseconds. `Retry-After` holds seconds or a date. Gemini has no such header, and puts the wait in the body. */
function requestedWait({ headers = {}, facts }: Diagnosis): number | undefined {
  const retryAfter = headers["retry-after"] || undefined;
  const inBody = /retryDelay\W+([\d.]+)s/.exec(facts.text) ?? /(?:retry|try again) in ([\d.]+)s\b/i.exec(facts.text);
  const waits = [
    Number(headers["retry-after-ms"] || undefined),
    Number(retryAfter) * 1000,
    Date.parse(String(retryAfter)) - Date.now(),
    Number(inBody?.[1]) * 1000,
  ];
  return waits.find((wait) => wait >= 0);
}
