/** How long to wait. The SDK's own retries are off, since two policies would multiply each other. */
export interface RetryPolicy {
  /** Further tries on one model after the first. */
  retries: number;
  /** The first wait. Each later one is twice the one before. */
  baseMs: number;
  /** The longest wait, whatever `Retry-After` asks for. */
  maxMs: number;
  /** How long a server may send nothing at all. */
  stallMs: number;
}

export const DEFAULT_POLICY: RetryPolicy = { retries: 4, baseMs: 500, maxMs: 60_000, stallMs: 180_000 };

export function backoff(retry: number, policy: RetryPolicy, headers: Headers | undefined): number {
  // The random part keeps agents that failed together from all coming back together.
  const doubled = policy.baseMs * 2 ** retry * (1 + Math.random() / 2);
  return Math.round(Math.min(policy.maxMs, retryAfter(headers) ?? doubled));
}

function retryAfter(headers: Headers | undefined): number | undefined {
  const [ms, hint] = [headers?.get("retry-after-ms") || Number.NaN, headers?.get("retry-after") || Number.NaN];
  return [Number(ms), Number(hint) * 1000, Date.parse(String(hint)) - Date.now()].find((wait) => wait >= 0);
}
