/** One try at a model call: write the request in the model's format, send it, and check the reply. */
import { randomUUID } from "node:crypto";
import { estimateCost } from "@mini-hermes/core-loop";
import { type Api, findServer } from "@mini-hermes/core-loop/parts";
import { type ErrorKind, messageOf } from "../base/errors.ts";
import type { Reply } from "../types/messages.ts";
import { checkForCutPrompt } from "./cut-prompt.ts";
import { diagnose } from "./diagnose.ts";
import { Draft } from "./draft.ts";
import { chatFormat } from "./formats/chat.ts";
import { messagesFormat } from "./formats/messages.ts";
import { responsesFormat } from "./formats/responses.ts";
import { getJson, routeUnder } from "./http.ts";
import type { KnownEndpoint } from "./models.ts";
import type { LLMSettings } from "./options.ts";
import { prepareRequest } from "./prepare.ts";
import { badReply } from "./provider-error.ts";
import { streamResponse } from "./stream.ts";
import type { Request, WireFormat } from "./wire-format.ts";

const FORMATS: Record<Api, WireFormat> = { chat: chatFormat, responses: responsesFormat, messages: messagesFormat };
const LIST_TIMEOUT_MS = 10_000;

/** Where an attempt is sent, and what it sends. */
export interface Target {
  endpoint: KnownEndpoint;
  /** The first one is used. */
  keys: string[];
  request: Request;
}

/** Throws if the attempt fails. If the signal interrupts it, it returns the text that has arrived so far. */
export async function attemptCall(target: Target, settings: LLMSettings, signal: AbortSignal): Promise<Reply> {
  const { endpoint, keys } = target;
  const { policy, mask, emit, onEvent, onUsage } = settings;
  const format = FORMATS[endpoint.api];
  const draft = new Draft(endpoint, emit);
  const id = randomUUID();
  const { background } = target.request;
  let failure: { error: string; errorKind: ErrorKind } | undefined;
  onEvent({ type: "model_start", id, model: endpoint.name, provider: endpoint.provider, background });
  try {
    // A local server may be on either of two ports.
    if (endpoint.olderBaseURL) endpoint.baseURL = await findServer(endpoint);
    const request = await prepareRequest(target.request, endpoint, format, emit);
    const body = format.writeRequest(request, endpoint, draft);
    const headers = headersFor(endpoint, keys[0]);
    if (request.isSideCall) headers["x-mini-hermes-side-call"] = "1";
    const url = routeUnder(endpoint.baseURL, format.path);
    await streamResponse({ url, headers, body, signal }, format, draft, { ...policy, stream: request.stream });
    await checkForCutPrompt(request, draft, { endpoint, headers, emit, signal });

    // A new call id must differ from the stored ids, and from those that were rewritten for this server.
    const reply = draft.finish([...request.history, ...target.request.history], request.mayCallTools, mask);
    if (!background) endpoint.omitsThinkStart = draft.omitsThinkStart;
    if (request.mayCallTools && !reply.calls.length) checkForCallInText(reply.text, request);
    return { ...reply, usage: draft.usage };
  } catch (error) {
    if (signal.aborted) return draft.interrupted(mask);
    failure = { error: mask(messageOf(error)), errorKind: diagnose(error, mask, endpoint).error.kind };
    throw error;
  } finally {
    // A failed attempt is paid for too.
    const { usage, cacheWrite } = draft;
    const cost = usage && (draft.cost ?? estimateCost(endpoint, { ...usage, cacheWrite }));
    if (usage) onUsage(usage, cost);
    if (usage) onEvent({ type: "usage", usage, background, cost });
    onEvent({ type: "model_end", id, usage, cost, ...failure });
  }
}

/** The names of the models that the server offers. */
export async function listModels(endpoint: KnownEndpoint, mask: (text: string) => string, signal?: AbortSignal) {
  try {
    if (endpoint.olderBaseURL) endpoint.baseURL = await findServer(endpoint);
    const headers = headersFor(endpoint, endpoint.keys[0]);
    // Anthropic lists only 20 unless it is asked for more.
    const url = routeUnder(endpoint.baseURL, "/models");
    if (endpoint.provider === "anthropic") url.searchParams.set("limit", "1000");
    const body = await getJson(url, headers, LIST_TIMEOUT_MS, signal);
    const list = Array.isArray(body) ? body : (body as { data?: unknown } | undefined)?.data;
    if (list !== null && !Array.isArray(list)) throw badReply("The server did not send a list of models.");
    const ids: unknown[] = (list ?? []).map((model) => model?.id);
    // Gemini lists "models/gemini-…", but takes the name without that prefix.
    const prefix = endpoint.provider === "gemini" ? /^models\// : /^/;
    return ids.filter((id) => typeof id === "string").map((id) => mask(id.replace(prefix, "")));
  } catch (error) {
    signal?.throwIfAborted();
    throw diagnose(error, mask, endpoint).error;
  }
}

function headersFor(endpoint: KnownEndpoint, key = "none"): Record<string, string> {
  // Header names ignore letter case, and Node keeps the last value of each. So the user's headers win.
  return {
    "content-type": "application/json",
    accept: "application/json",
    "user-agent": "mini-hermes",
    ...(FORMATS[endpoint.api].headers?.(key, endpoint) ?? { authorization: `Bearer ${key}` }),
    ...endpoint.headers,
  };
}

/** How models write a tool call in their own syntax: Qwen and Hermes, Llama, Mistral, DeepSeek, Kimi, MiniMax. */
const CALL_MARKUP =
  /<(\w+:)?tool_call>\s*[{[<\w]|<function=[\w-]+>|<invoke name=|\[TOOL_CALLS\]|<[|｜](tool.?call|python_tag|DSML)/;
const CALL_AS_JSON = /^\s*(?:```(?:json)?\s*)?\[?\s*\{\s*"name":\s*"([\w-]+)",\s*"(?:arguments|parameters)":/;

/**
 * A server without a tool parser for its model passes the call on as text. That must not be taken for the answer.
 * We do not run such a call either, because the model may only be quoting text from a file or a web page.
 */
function checkForCallInText(text: string, { tools }: Request): void {
  if (!tools.length) return;
  const names = tools.map((tool) => tool.function.name);
  const outsideCode = text.replace(/```[\s\S]*?```|`[^`\n]*`/g, "");
  const start = outsideCode.search(CALL_MARKUP);
  const markup = start < 0 ? "" : outsideCode.slice(start, start + 200);
  // A sentence about such markup is still an answer. A call starts a line, or names one of our tools.
  const startsLine = /(^|\n)\s*$/.test(outsideCode.slice(Math.max(0, start - 20), start));
  const isMarkup = markup && (startsLine || markup.split(/[^\w-]+/, 6).some((word) => names.includes(word)));
  if (isMarkup || names.includes(CALL_AS_JSON.exec(text)?.[1] ?? "")) {
    throw badReply(`The reply holds a tool call as text: ${markup || text.slice(0, 200)}`, "CALL_AS_TEXT");
  }
}
