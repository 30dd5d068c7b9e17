/** Every failure is sorted into a class. The class decides whether to try again, and what to tell the person. */
import type { ErrorKind } from "../base/errors.ts";

/** What can be read off a failure. `text` is its whole chain of causes, with their codes. */
export interface Facts {
  status: number | undefined;
  text: string;
  isLocal: boolean;
}

export interface ErrorClass {
  kind: ErrorKind;
  when(facts: Facts): boolean;
  /** Whether the same request may work a little later. */
  retry?: boolean;
  /** Whether another key may work. */
  rotate?: boolean;
  /** `{model}`, `{address}` and `{key}` are filled in. */
  what: string;
  next: string;
}

const FORBIDDEN = /\bDENIED\b|\bE(PERM|ACCES|ROFS)\b|bwrap:|\bsandbox(ed)?[ :]|content_filter/;
const MODERATED = /content.(exists risk|policy|filter)|flagged|usage policy|moderation/i;
const BAD_KEY = /(invalid|incorrect|valid).api.key|api key (not valid|expired)/i;
const PACE = /rate.?limit|too many requests|slow_down|in_flight_budget|tokens per min/i;
const QUOTA = /insufficient.(quota|balance|credit)|credit.balance|(spend|usage)_limit_exceeded/i;
const OVERFLOW =
  /context.(length|window|size)|(prompt|input) (is )?too long|maximum prompt length|input token.*exceed|request.too.large|no user query found/i;
const NO_CONNECTION =
  /\bE(CONN\w+|NOTFOUND|AI_AGAIN|PIPE|\w+UNREACH)\b|socket|fetch failed|connection error|terminated/i;

/** The first that matches wins. A status alone misleads: a 429 may be a pause or an empty account. */
export const CLASSES: ErrorClass[] = [
  {
    // First, because a sandbox refuses a connection with an error that reads like a network fault.
    kind: "blocked",
    when: ({ status, text }) =>
      status === undefined
        ? FORBIDDEN.test(text)
        : (status < 429 && MODERATED.test(text)) ||
          (status === 403 && /blocked|sandbox|allow.?list|policy|proxy/i.test(text)),
    what: "A guard, a sandbox or a content policy blocked this.",
    next: "Trying again will not help. Change the rule named above, or fork the session before what it objects to.",
  },
  // #region classes
  {
    kind: "billing",
    when: ({ status, text }) => QUOTA.test(text) || (status === 402 && !PACE.test(text)),
    rotate: true,
    what: "The account at {address} is out of credit or over its spending limit.",
    next: "Top it up or raise the limit, or put another account's key in {key}.",
  },
  {
    kind: "rate-limit",
    when: ({ status, text }) => status === 429 || PACE.test(text),
    retry: true,
    rotate: true,
    what: "{address} is limiting the rate of requests.",
    next: "Wait a minute and send the message again, or add a second key or a fallback model.",
  },
  // #endregion classes
  {
    kind: "auth",
    when: ({ status, text }) => status === 401 || status === 403 || BAD_KEY.test(text),
    rotate: true,
    what: "{address} wants a key, or did not accept the one it got.",
    next: "Set {key} to a current key for this address.",
  },
  {
    kind: "context",
    when: ({ status, text }) => status === 413 || OVERFLOW.test(text),
    what: "The conversation does not fit the context window of {model}.",
    next: "Send less at once, start a new session, or use a model or a server setting with a larger window.",
  },
  {
    kind: "model",
    when: ({ text }) => text.includes("CAP_SPENT"),
    what: "{model} used up its output cap before it began to answer.",
    next: "Raise the model's maxTokens setting, lower its reasoning effort, or ask for a smaller piece of work.",
  },
  {
    kind: "timeout",
    when: ({ status, text }) => status === 408 || status === 504 || (!status && /timed? ?out/i.test(text)),
    retry: true,
    what: "{address} took too long to answer.",
    next: "Send the message again. For a slow model, raise retry.stallMs.",
  },
  {
    kind: "local-server",
    when: ({ status, text, isLocal }) => !status && isLocal && text.includes("ECONNREFUSED"),
    what: "No server is running at {address}.",
    next: "Start it (for example `ollama serve` or `llama-server`), or correct the port in the base URL.",
  },
  {
    kind: "network",
    when: ({ status, text }) => status === 407 || (!status && /certificate|\bEPROTO\b/i.test(text)),
    what: "No trusted connection to {address} could be made.",
    next: "Check http or https in the base URL, the login in HTTPS_PROXY, and NODE_EXTRA_CA_CERTS for a private CA.",
  },
  {
    kind: "network",
    when: ({ status, text }) => !status && NO_CONNECTION.test(text),
    retry: true,
    what: "The connection to {address} failed.",
    next: "Check the network, the base URL and any HTTPS_PROXY or NO_PROXY setting, then send the message again.",
  },
  {
    kind: "model",
    when: ({ status = 0, text }) => status >= 500 || status === 409 || text.includes("BAD_REPLY"),
    retry: true,
    what: "{model} at {address} did not give a whole answer.",
    next: "Send the message again later, or choose another model. If it never works, check the base URL.",
  },
  {
    kind: "model",
    when: ({ status }) => status !== undefined,
    what: "{address} refused the request for {model}.",
    next: "Check the model's name and the base URL (most end in /v1), and that the model can call tools.",
  },
];

export const UNKNOWN: ErrorClass = {
  kind: "unknown",
  when: () => true,
  what: "Something unexpected went wrong.",
  next: "Try again. If it repeats, report it with its stack trace (`--verbose` prints one).",
};
