/** Every failure is sorted into a class. The class decides whether to try again, and what to tell the person. */
import type { ErrorKind } from "../base/errors.ts";

/** What is known about a failure. */
export interface Facts {
  status: number | undefined;
  /** For matching: the whole chain of causes, with their codes and the provider's error body. */
  text: string;
  /** For showing: the provider's own words, shortened and with secrets masked. */
  message: string;
  /** The provider, the host and the model's name. */
  server: string;
  isLocal: boolean;
}

export interface ErrorClass {
  kind: ErrorKind;
  when(facts: Facts): boolean;
  /** Whether the same request may work a little later. */
  retry?: boolean;
  /** Whether another key may work. */
  rotate?: boolean;
  /** What the model is told on the next attempt, if the mistake was its own. */
  reminder?: string;
  /** Names in braces, such as `{model}`, are filled in by `diagnose`. */
  what: string;
  next: string;
}

const FORBIDDEN = /\bDENIED\b|\bE(PERM|ACCES|ROFS)\b|bwrap:|\bsandbox(ed)?[ :]|content_filter/;
const MODERATED =
  /content.(exists risk|policy|filter)|flagged|usage policy|_policy\b|moderation|data_?inspection_?failed/i;
const BAD_KEY = /(invalid|incorrect|valid).api.key|api key (not valid|expired)/i;
const PACE = /rate.?limit|too many requests|slow_down|in_flight_budget|tokens per min/i;
const QUOTA =
  /insufficient.(quota|balance|credit)|credit.balance|(spend|usage)_limit_(exceeded|reached)|billing_error|arrearage|exceeded_current_quota|余额不足|"code":"?(1113|1308)\b/i;
const OVERFLOW = new RegExp(
  [
    "context.(length|window|size|limit)",
    "(prompt|input) (is )?too long",
    "maximum prompt length",
    "input token.*exceed",
    "request.too.large",
    "no user query found", // Ollama
    "range of input length", // Qwen
    "exceeded model token limit", // Kimi
    'prompt (exceeds max length|超长)|"code":"?1261\\b', // GLM
    "reduce the length of the (messages|prompt)", // Groq
    "max_seq_len|max_prompt_tokens", // SiliconFlow
  ].join("|"),
  "i",
);
const UNKNOWN_MODEL =
  /model.{0,80}(not.found|not exist|not available|decommissioned)|(unknown|invalid|no such|valid|supported( API)?) model/i;
const NO_CONNECTION =
  /\bE(CONN\w+|NOTFOUND|AI_AGAIN|PIPE|\w+UNREACH)\b|socket|fetch failed|connection error|terminated/i;

/** The first that matches wins. The status is not enough: a 429 may mean a rate limit or an empty account. */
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
    when: (facts) => (QUOTA.test(facts.text) && !isQwenPace(facts)) || (facts.status === 402 && !PACE.test(facts.text)),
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
    next: "Set {key} to a current key for this address.{otherSite}",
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
    kind: "model",
    when: ({ text }) => text.includes("CALL_AS_TEXT"),
    retry: true,
    reminder:
      "Your last reply had a tool call written as text, so nothing was run. Make the call through the tool-calling interface.",
    what: "{model} wrote a tool call as plain text, so nothing was run.",
    next: "The server needs a tool-call parser for this model: --jinja for llama-server, --enable-auto-tool-choice and --tool-call-parser for vLLM, or a template with tools for Ollama. Or choose another model.",
  },
  {
    // Asked again in the same words, a model that thinks it has finished says nothing again.
    kind: "model",
    when: ({ text }) => text.includes("EMPTY_AFTER_RESULT"),
    retry: true,
    reminder: "Your last reply was empty. Go on from the tool results: call another tool, or write your answer.",
    what: "{model} at {address} did not give a whole answer.",
    next: "Send the message again later, or choose another model.",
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
    what: "No server is running at {addresses}.",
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
    when: ({ text }) => text.includes("WEB_PAGE"),
    retry: true,
    what: "{address} sent a web page and not a model's reply.",
    next: "Check the base URL (most end in /v1), and whether the network wants you to sign in.",
  },
  {
    kind: "model",
    when: ({ status = 0, text }) => status >= 500 || status === 409 || (!status && text.includes("BAD_REPLY")),
    retry: true,
    what: "{model} at {address} did not give a whole answer.",
    next: "Send the message again later, or choose another model.",
  },
  refusal(
    ({ text }) => /\/responses|responses api|reasoning_effort/i.test(text),
    "If this model needs OpenAI's Responses format, set its api to responses (--api responses).",
  ),
  refusal(
    ({ text }) => /not support (tool|function)|tool.{0,20}(not supported|requires? --)/i.test(text),
    "Choose a model that can call tools, or turn tool calling on in the server.",
  ),
  refusal(
    ({ text }) => UNKNOWN_MODEL.test(text),
    "Check the model's name. /model lists the ones that the server offers.",
  ),
  refusal(
    ({ status = 0 }) => status === 404 || status === 405 || status < 400,
    "Check the base URL (most end in /v1), the model's name, and that the server speaks this api.",
  ),
  refusal(() => true, "Change what the provider names above. If that is in the conversation, start a new session."),
];

/** Qwen uses OpenAI's code for an empty account to mean its limit on tokens a minute. */
function isQwenPace({ status, text, server }: Facts): boolean {
  const isQwen = /qwen|aliyun|alibabacloud|allocated quota/i.test(`${server} ${text}`);
  return status === 429 && isQwen && /insufficient_quota/.test(text) && !/\bfree\b/i.test(text);
}

/** A refusal that no retry can fix. The provider's words are quoted, and the advice follows from them. */
function refusal(when: ErrorClass["when"], next: string): ErrorClass {
  return {
    kind: "model",
    when: (facts) => facts.status !== undefined && when(facts),
    what: "{address} refused the request for {model}.",
    next,
  };
}

export const UNKNOWN: ErrorClass = {
  kind: "unknown",
  when: () => true,
  what: "Something unexpected went wrong.",
  next: "Try again. If it repeats, report it with its stack trace (`--verbose` prints one).",
};
