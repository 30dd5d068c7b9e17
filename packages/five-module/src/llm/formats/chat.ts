/**
 * OpenAI's Chat Completions format, which almost every provider and local server accepts.
 *
 * History is already stored in this shape, so writing a request is mostly a matter of choosing which reasoning to
 * send back. Reading takes more code, because servers stream tool calls in many different ways.
 */
import type { ToolCall } from "@mini-hermes/core-loop";
import type { ChatCompletionCreateParams, ChatCompletionMessageParam } from "openai/resources/chat/completions";
import { isObject, tryParse } from "../../base/json.ts";
import type { Message, StoredAssistantMessage, StoredUserMessage } from "../../types/messages.ts";
import type { Draft, DraftCall } from "../draft.ts";
import type { KnownEndpoint } from "../models.ts";
import { errorInReply } from "../provider-error.ts";
import {
  dataURL,
  isFromProvider,
  maySendSigned,
  type Request,
  textAsWritten,
  type WireFormat,
} from "../wire-format.ts";

export const chatFormat: WireFormat = {
  path: "/chat/completions",
  hasImagesInResults: false,
  callIdPattern: /^[\w-]{1,40}$/,
  writeRequest,
  createReader: (draft) => (chunk) => readChunk(draft, chunk),
  endsWithDone: true,
};

/** Providers add these fields to OpenAI's format. */
type Reasoning = Pick<StoredAssistantMessage, "reasoning_content" | "reasoning" | "reasoning_details">;
type WireMessage = ChatCompletionMessageParam & Reasoning & { name?: string };
type Body = Omit<ChatCompletionCreateParams, "messages" | "stream"> & { cache_control?: object; tool_stream?: boolean };

/** What Gemini accepts in place of its own signature, on a call that another model made. */
const NO_SIGNATURE = { google: { thought_signature: "skip_thought_signature_validator" } };

function writeRequest(request: Request, endpoint: KnownEndpoint): ChatCompletionCreateParams {
  const { system, history, tools, mayCallTools, background, stream } = request;
  const { quirks } = endpoint;
  const messages = wireMessages(history, endpoint);
  if (system) messages.unshift({ role: "system", content: system });

  const body: Body = { model: endpoint.name, ...endpoint.body };
  if (background && !quirks.has("refusesThinkingOptions")) Object.assign(body, endpoint.noThinking);
  // Many servers ignore `tool_choice`, so the only sure way to forbid calls is to offer no tools.
  if (mayCallTools && tools.length) body.tools = tools;
  // Claude caches only on request. OpenRouter puts this marker at the end of the conversation.
  const isClaudeAtOpenRouter = endpoint.provider === "openrouter" && endpoint.name.includes("claude");
  if (isClaudeAtOpenRouter && !background && !quirks.has("refusesCacheControl"))
    body.cache_control ??= { type: "ephemeral" };
  if (!stream) return { ...body, messages };
  // Without this, GLM sends nothing while it writes a long call, and the silent connection may be cut.
  if (endpoint.provider === "glm" && body.tools) body.tool_stream ??= true;
  if (!quirks.has("refusesStreamOptions")) body.stream_options = { include_usage: true };
  return { ...body, stream, messages };
}

/** A message is always written the same way, so each request starts with the last one and the prompt cache can serve it. */
function wireMessages(history: Message[], endpoint: KnownEndpoint): WireMessage[] {
  const { quirks } = endpoint;
  // DeepSeek and Kimi want reasoning on every assistant message, even if it is empty. So may any server that sends it.
  let needsReasoning = quirks.has("needsReasoning") || /deepseek|^kimi$/i.test(endpoint.source);
  let calls: ToolCall[] = [];

  return history.map((message): WireMessage => {
    if (message.role === "user") return userMessage(message);
    if (message.role === "tool") {
      const { tool_call_id } = message;
      const content = message.content || (quirks.has("refusesEmptyContent") ? "(no output)" : "");
      const call = quirks.has("needsToolName") ? calls.find(({ id }) => id === tool_call_id) : undefined;
      return { role: "tool", tool_call_id, content, name: call?.function.name };
    }

    calls = message.tool_calls ?? [];
    const reply: WireMessage = {
      role: "assistant",
      content: textAsWritten(message, endpoint) || (quirks.has("refusesEmptyContent") ? "(calling tools)" : null),
      tool_calls: callsOf(message, endpoint),
    };
    if (calls.length && quirks.has("refusesTextWithCalls")) reply.content = null;
    if (quirks.has("refusesReasoning")) return reply;

    const own: Reasoning = isFromProvider(message, endpoint) ? message : {};
    needsReasoning ||= own.reasoning_content !== undefined;
    reply.reasoning_content = own.reasoning_content ?? (needsReasoning ? "" : undefined);
    if (maySendSigned(message, endpoint)) {
      reply.reasoning = own.reasoning;
      reply.reasoning_details = own.reasoning_details;
    }
    return reply;
  });
}

function userMessage({ content, images }: StoredUserMessage): WireMessage {
  if (!images?.length) return { role: "user", content };
  const parts = images.map((image) => ({ type: "image_url" as const, image_url: { url: dataURL(image) } }));
  return { role: "user", content: [{ type: "text", text: content }, ...parts] };
}

function callsOf(message: StoredAssistantMessage, endpoint: KnownEndpoint): ToolCall[] | undefined {
  if (maySendSigned(message, endpoint)) return message.tool_calls;
  return message.tool_calls?.map((call, index) => {
    const needsSignature = endpoint.provider === "gemini" && index === 0;
    return { ...call, extra_content: needsSignature ? NO_SIGNATURE : undefined };
  });
}

/** One streamed event, or a whole response. Any field may be missing, so the SDK's stricter type does not fit. */
interface Chunk {
  choices?: { delta?: Delta; message?: Delta; finish_reason?: string | null; error?: unknown; usage?: ChunkUsage }[];
  error?: unknown;
  usage?: ChunkUsage;
  system_fingerprint?: string;
}

interface Delta extends Reasoning {
  content?: string | { text?: string }[] | null;
  refusal?: string | null;
  tool_calls?: CallDelta[];
}

interface CallDelta {
  index?: number | null;
  id?: string | null;
  function?: { name?: string | null; arguments?: unknown };
  extra_content?: unknown;
}

interface ChunkUsage {
  prompt_tokens?: number;
  completion_tokens?: number;
  total_tokens?: number;
  cached_tokens?: number;
  /** OpenRouter's charge in US dollars. With the user's own key for the maker (BYOK), the maker's charge comes on top. */
  cost?: number;
  is_byok?: boolean;
  cost_details?: { upstream_inference_cost?: number };
  prompt_cache_hit_tokens?: number;
  prompt_tokens_details?: { cached_tokens?: number; cache_write_tokens?: number };
}

function readChunk(draft: Draft, { choices, error, usage, system_fingerprint }: Chunk): void {
  const choice = choices?.[0];
  if (error || choice?.error) throw errorInReply(error ?? choice?.error);
  // Kimi puts the usage inside the choice.
  const counts = usage ?? choice?.usage;
  if (counts) addUsage(draft, counts);
  draft.isFromOllama ||= system_fingerprint === "fp_ollama";
  addDelta(draft, choice?.delta ?? choice?.message ?? {});
  if (choice?.finish_reason) {
    draft.finishReason = choice.finish_reason;
    draft.hasEnded = true;
  }
}

function addUsage(draft: Draft, counts: ChunkUsage): void {
  const { prompt_tokens_details: details } = counts;
  const input = counts.prompt_tokens ?? 0;
  draft.cacheWrite = details?.cache_write_tokens ?? 0;
  if (draft.fields.source === "openrouter" && typeof counts.cost === "number") {
    draft.cost = counts.cost + ((counts.is_byok && counts.cost_details?.upstream_inference_cost) || 0);
  }
  draft.usage = {
    input,
    // Gemini leaves thinking out of `completion_tokens`, but not out of the total.
    output: Math.max(counts.completion_tokens ?? 0, input ? (counts.total_tokens ?? 0) - input : 0),
    cached: counts.prompt_cache_hit_tokens ?? details?.cached_tokens ?? counts.cached_tokens ?? 0,
  };
}

function addDelta(draft: Draft, delta: Delta): void {
  const { fields } = draft;
  for (const field of ["reasoning_content", "reasoning"] as const) {
    if (delta[field]) fields[field] = (fields[field] ?? "") + delta[field];
  }
  const details = delta.reasoning_details?.filter(isObject) ?? [];
  for (const detail of details) {
    fields.reasoning_details ??= [];
    addReasoningDetail(fields.reasoning_details as Detail[], detail);
  }
  draft.addReasoning(delta.reasoning_content || delta.reasoning || details.map(({ text }) => text ?? "").join(""));

  // Some servers send a list of parts in place of a string.
  const text = Array.isArray(delta.content) ? delta.content.map((part) => part.text ?? "").join("") : delta.content;
  draft.addText(text || delta.refusal);
  for (const call of delta.tool_calls ?? []) addCallDelta(draft.calls, call);
}

type Detail = Record<string, unknown>;

/** OpenRouter streams one block of reasoning as many fragments, with the signature last. It wants them back as one. */
function addReasoningDetail(details: Detail[], fragment: Detail): void {
  const field = { "reasoning.text": "text", "reasoning.summary": "summary" }[String(fragment.type)];
  const block = details.findLast(({ index }) => index === fragment.index);
  const startsNewBlock = block?.signature && field && fragment[field];
  if (!field || !block || block.type !== fragment.type || startsNewBlock) {
    details.push({ ...fragment });
    return;
  }
  const joined = `${block[field] ?? ""}${fragment[field] ?? ""}`;
  for (const [name, value] of Object.entries(fragment)) block[name] ||= value;
  block[field] = joined;
}

/**
 * A streamed call comes in pieces, and `index` is meant to say which call a piece belongs to. Real servers
 * leave it out, give every call index 0, start at 1, leave out the id, or repeat the name in every piece.
 */
function addCallDelta(calls: (DraftCall & { index?: number })[], delta: CallDelta): void {
  const id = delta.id || "";
  const index = delta.index ?? undefined;
  const name = delta.function?.name || "";
  const piece = delta.function?.arguments ?? "";
  const json = typeof piece === "string" ? piece : JSON.stringify(piece);

  const atIndex = calls.filter((call) => index === undefined || (call.index ?? index) === index);
  // A signature may come ahead of its call, which then has neither a name nor an id yet.
  let call = atIndex.findLast((each) => !id || each.id === id || !(each.id || each.name));
  const isComplete = Boolean(call?.name && name && isObject(tryParse(call.json)));
  // Some servers end by repeating the call, with or without its arguments.
  const isRepeat =
    isComplete && name === call?.name && Boolean(call.id) && (!json || (id !== "" && json === call.json));

  // If there is no new id, the next call starts with another name, or with any name after a complete call.
  if (!call || (isComplete && !isRepeat) || (!id && name && call.name && name !== call.name)) {
    call = { id, index, name: "", json: "" };
    calls.push(call);
  }
  call.id ||= id;
  if (name !== call.name) call.name += name;
  if (!isRepeat) call.json += json;
  call.signature = delta.extra_content ?? call.signature;
}
