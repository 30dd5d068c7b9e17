/**
 * Notices when a server has cut the prompt without reporting an error.
 *
 * Ollama does this whenever a prompt is longer than its context window, which is often only 4,096 tokens. The model
 * then answers without having seen the system prompt or the tools. The sign is a token count far below what we sent.
 */
import { AgentError } from "../base/errors.ts";
import type { Emit } from "../types/events.ts";
import type { Draft } from "./draft.ts";
import { getJson } from "./http.ts";
import type { KnownEndpoint } from "./models.ts";
import type { Request } from "./wire-format.ts";

interface Context {
  endpoint: KnownEndpoint;
  headers: Record<string, string>;
  emit: Emit;
  signal: AbortSignal;
}

/** Four letters a token can be a third too high for real text, so a smaller difference than this means nothing. */
const SUSPICIOUS_SHARE = 0.6;
const SMALLEST_WINDOW = 500;
const COMFORTABLE_WINDOW = 32_000;
const ASK_TIMEOUT_MS = 2_000;
const HOW_TO_RAISE =
  "To raise it, restart Ollama with OLLAMA_CONTEXT_LENGTH=64000, or set the context length in its app.";

/** Throws a context error if the prompt was certainly cut, so that history is compressed and the call is made again. */
export async function checkForCutPrompt(request: Request, draft: Draft, context: Context): Promise<void> {
  const { endpoint, emit } = context;
  const counted = draft.usage?.input ?? 0;
  const isOllama = draft.isFromOllama || endpoint.provider === "ollama" || endpoint.baseURL.includes(":11434");
  if (!isOllama && counted < SMALLEST_WINDOW) return;

  const sent = estimateTokens(request);
  const looksCut = counted >= SMALLEST_WINDOW && counted < sent * SUSPICIOUS_SHARE && sent - counted > 1000;
  const mayBeOllama = isOllama || (looksCut && endpoint.provider === "custom");
  if (mayBeOllama && endpoint.ollamaWindow === undefined && !request.background) await learnOllamaWindow(context);

  const window = endpoint.ollamaWindow;
  const figures = `The server read only ${counted} tokens of a prompt of about ${sent}`;
  // Ollama first drops whole messages. If that is not enough, it cuts the rest to fill the window exactly.
  if (window && (counted >= window - 1 || (sent > window && counted < sent * 0.75))) {
    const why = `${figures}, because Ollama's context window is ${window} tokens.`;
    emit({ type: "retry", attempt: 1, delayMs: 0, reason: `${why} The reply is discarded.` });
    const what = `The conversation does not fit the context window of ${endpoint.name}.`;
    throw new AgentError("context", what, why, HOW_TO_RAISE);
  }
  if (looksCut && !endpoint.warnedOfCutPrompt && !request.background) {
    endpoint.warnedOfCutPrompt = true;
    const advice = isOllama
      ? HOW_TO_RAISE
      : "Raise it on the server (OLLAMA_CONTEXT_LENGTH for Ollama), or set contextWindow so that history is compressed in time.";
    emit({ type: "notice", text: `${figures}. It may have cut the prompt to fit its context window. ${advice}` });
  }
}

/** Ollama reports the window only for a model that is loaded, which is why we ask after the first reply. */
async function learnOllamaWindow({ endpoint, headers, emit, signal }: Context): Promise<void> {
  const url = new URL(`${endpoint.baseURL.replace(/\/v1$/, "")}/api/ps`);
  const body = await getJson(url, headers, ASK_TIMEOUT_MS, signal).catch(() => signal.throwIfAborted());
  const { models } = (body ?? {}) as { models?: ({ name?: string; context_length?: number } | null)[] };
  const names = [endpoint.name, `${endpoint.name}:latest`].map((name) => name.toLowerCase());
  const running = Array.isArray(models) ? models : [];
  const window = Number(running.find((model) => names.includes(String(model?.name).toLowerCase()))?.context_length);
  endpoint.ollamaWindow = window > 0 ? window : null;
  if (!endpoint.ollamaWindow) return;

  endpoint.contextWindow = Math.min(window, endpoint.options.contextWindow ?? window);
  if (window >= COMFORTABLE_WINDOW) return;
  const text = `Ollama runs ${endpoint.name} with a context window of only ${window} tokens, and cuts longer prompts.`;
  emit({ type: "notice", text: `${text} ${HOW_TO_RAISE}` });
}

/** Counts only what every server reads, so it leaves out reasoning and images. */
function estimateTokens({ system = "", history, tools, mayCallTools }: Request): number {
  let size = weigh(system) + (mayCallTools ? JSON.stringify(tools).length : 0);
  for (const message of history) {
    size += weigh(message.content ?? "");
    if (message.role === "assistant")
      for (const call of message.tool_calls ?? []) size += call.function.arguments.length;
  }
  return Math.round(size / 4);
}

/**
 * A Chinese character takes three bytes, but counts here as one and a half letters. Models that were trained on Chinese
 * often read two characters as one token, and an estimate that is too high would report a cut that did not happen.
 */
function weigh(text: string): number {
  return text.length + (Buffer.byteLength(text) - text.length) / 4;
}
