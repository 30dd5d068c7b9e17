/** What to try after a failure, cheapest first: a changed request, another key, a wait, another model. */
import { AgentError } from "../base/errors.ts";
import { backoff, type RetryPolicy } from "./backoff.ts";
import type { Diagnosis } from "./diagnose.ts";
import type { KnownEndpoint, Models } from "./models.ts";
import { learnQuirk } from "./quirks.ts";
import { windowNamedIn } from "./window.ts";

const REST_MS = 60_000;

export interface Route {
  current(): { endpoint: KnownEndpoint; key: string | undefined };
  succeeded(): void;
  after(failure: Diagnosis): { delayMs: number; reason: string };
}

export function failover(models: Models, policy: RetryPolicy): Route {
  const [first, ...fallbacks] = models.chain();
  let on = startOn(first as KnownEndpoint);
  const earlier: string[] = [];

  function after({ error, facts, headers, retry, rotate }: Diagnosis): { delayMs: number; reason: string } {
    const reason = `${error.what} (${error.why})`;
    if (error.kind === "context") {
      // Only MessageStore can cure an overflow. It helps to know the real window.
      on.endpoint.contextWindow = Math.min(on.endpoint.contextWindow, windowNamedIn(facts.text) ?? Infinity);
      throw error;
    }
    if (learnQuirk(on.endpoint.quirks, facts)) return { delayMs: 0, reason: `${reason} Adjusting the request.` };

    if (rotate) {
      const failed = on.keys.shift();
      // A key that was only too fast is worth another try. A refused one is not.
      if (retry && failed) on.keys.push(failed);
      if (--on.untriedKeys > 0) return { delayMs: 0, reason: `${reason} Trying the next key.` };
    }
    const worthWaiting = retry || (rotate && on.keys.length > 0);
    if (worthWaiting && on.retries < policy.retries) return { delayMs: backoff(on.retries++, policy, headers), reason };

    on.endpoint.restsUntil = Date.now() + REST_MS;
    const next = fallbacks.shift();
    if (!next) throw new AgentError(error.kind, error.what, [error.why, ...earlier].join(" Before that: "), error.next);
    earlier.unshift(reason);
    on = startOn(next);
    return { delayMs: 0, reason: `${reason} Falling back to ${next.name}.` };
  }

  return {
    current: () => ({ endpoint: on.endpoint, key: on.keys[0] }),
    succeeded() {
      on.endpoint.restsUntil = 0;
      // The next call starts with the key that worked.
      on.endpoint.keys = [...new Set([...on.keys, ...on.endpoint.keys])];
    },
    after,
  };
}

function startOn(endpoint: KnownEndpoint) {
  return { endpoint, keys: [...endpoint.keys], untriedKeys: endpoint.keys.length, retries: 0 };
}
