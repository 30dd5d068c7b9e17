/**
 * Anthropic's Messages format. A message is a list of blocks: text, an image, thinking, a tool call or a tool result.
 *
 * Claude signs each thinking block, and the signature covers everything before it: the system prompt, the tools and
 * the earlier messages. If any of those has changed, for example by compression, the request is refused. So we store
 * a hash of that prefix with each reply, and send the reply's thinking back only while the hash still matches.
 */
import { createHash } from "node:crypto";
import type * as Anthropic from "@anthropic-ai/sdk/resources/messages";
import type { Image, ToolCall } from "@mini-hermes/core-loop";
import { tryParse } from "../../base/json.ts";
import { callsIn, type Message, type StoredAssistantMessage } from "../../types/messages.ts";
import type { Draft } from "../draft.ts";
import type { KnownEndpoint } from "../models.ts";
import { errorInReply } from "../provider-error.ts";
import { maySendSigned, type Request, textAsWritten, type WireFormat } from "../wire-format.ts";

export const messagesFormat: WireFormat = {
  path: "/messages",
  headers,
  hasImagesInResults: true,
  callIdPattern: /^[\w-]{1,64}$/,
  writeRequest,
  createReader,
};

type Block = Anthropic.ContentBlockParam;
type Turn = { role: "user" | "assistant"; content: Block[] };

/** This format requires a cap on the output. It covers thinking as well as the answer. */
const DEFAULT_CAP = 32_000;
/** From Claude 4.6 on, the model decides for itself how much to think. */
const ADAPTIVE_THINKING = /claude-[a-z]+-(4[-.][6-9]|[5-9])/;

function headers(key: string, { baseURL }: KnownEndpoint): Record<string, string> {
  // This is the version that compatible servers know. The `headers` option can name another.
  const standard = { "x-api-key": key, "anthropic-version": "2023-06-01" };
  // Some of those servers read the key only as a bearer token.
  return baseURL.startsWith("https://api.anthropic.com/") ? standard : { ...standard, authorization: `Bearer ${key}` };
}

function writeRequest(request: Request, endpoint: KnownEndpoint, draft: Draft): Anthropic.MessageCreateParams {
  const { name, quirks, options, contextWindow, outputLimit = DEFAULT_CAP } = endpoint;
  const system: Anthropic.TextBlockParam[] = textBlocks(request.system);
  const tools = toolsOf(request);
  const { turns, prefixHash } = turnsOf(request.history, [system, tools], endpoint);
  draft.fields.boundTo = prefixHash;

  const body: Anthropic.MessageCreateParams = {
    model: name,
    max_tokens: options.maxTokens ?? Math.min(outputLimit, Math.ceil(contextWindow / 4)),
    messages: turns,
  };
  if (system.length) body.system = system;
  if (tools.length) body.tools = tools;
  if (!request.background && ADAPTIVE_THINKING.test(name) && !quirks.has("refusesThinkingOptions")) {
    body.thinking = { type: "adaptive", display: "summarized" };
  }
  if (!request.background && !quirks.has("refusesCacheControl")) {
    // Anthropic caches only on request. The first marker covers the whole conversation so far. The second covers
    // the tools and the system prompt, which a new session or a compressed one can still use.
    body.cache_control = { type: "ephemeral" };
    if (system[0]) system[0].cache_control = { type: "ephemeral" };
  }
  Object.assign(body, options.body);
  // Removing the tools instead would invalidate every signature.
  if (tools.length && !(request.mayCallTools && request.tools.length)) body.tool_choice = { type: "none" };
  return request.stream ? { ...body, stream: true } : body;
}

function toolsOf({ tools, history }: Request): Anthropic.Tool[] {
  if (tools.length) {
    return tools.map(({ function: { name, description, parameters } }) => {
      return { name, description, input_schema: { ...parameters, type: "object" } };
    });
  }
  // A history with tool calls is refused unless the request defines tools, even if none may be called now.
  const names = new Set(callsIn(history).map((call) => call.function.name));
  return [...names].map((name) => ({ name, description: "No longer available.", input_schema: { type: "object" } }));
}

function turnsOf(history: Message[], preamble: unknown, endpoint: KnownEndpoint) {
  const turns: Turn[] = [];
  const prefix = createHash("sha256").update(JSON.stringify(preamble));
  const hashSoFar = (): string => prefix.copy().digest("hex").slice(0, 16);

  for (const message of history) {
    let blocks: Block[];
    if (message.role === "assistant") {
      const isStillValid = message.native && maySendSigned(message, endpoint) && message.boundTo === hashSoFar();
      const calls = (message.tool_calls ?? []).map(callBlock);
      blocks = isStillValid
        ? storedBlocks(message, calls)
        : [...textBlocks(textAsWritten(message, endpoint)), ...calls];
    } else {
      const content = [...textBlocks(message.content), ...(message.images ?? []).map(imageBlock)];
      blocks = message.role === "user" ? content : [resultBlock(message.tool_call_id, content)];
    }
    prefix.update(JSON.stringify(blocks));

    // Tool results count as the user's. All the results of one reply must be in the very next message.
    const role = message.role === "assistant" ? "assistant" : "user";
    const last = turns.at(-1);
    if (last?.role === role) last.content.push(...blocks);
    else if (blocks.length) turns.push({ role, content: blocks });
  }
  return { turns, prefixHash: hashSoFar() };
}

/** The reply's blocks in their original order. Each call is taken from `tool_calls`, where it may have been repaired. */
function storedBlocks({ native }: StoredAssistantMessage, calls: Block[]): Block[] {
  return (native as Block[]).flatMap((block) => {
    if (block.type === "tool_use") return calls.shift() ?? [];
    return block.type === "text" ? textBlocks(block.text) : block;
  });
}

/** A text block with nothing but whitespace is refused. */
function textBlocks(text: string | undefined): Anthropic.TextBlockParam[] {
  return text?.trim() ? [{ type: "text", text }] : [];
}

function imageBlock({ mediaType, data }: Image): Anthropic.ImageBlockParam {
  const media_type = mediaType as Anthropic.Base64ImageSource["media_type"];
  return { type: "image", source: { type: "base64", media_type, data } };
}

function callBlock({ id, function: { name, arguments: json } }: ToolCall): Block {
  return { type: "tool_use", id, name, input: tryParse(json) ?? {} };
}

function resultBlock(id: string, blocks: (Anthropic.TextBlockParam | Anthropic.ImageBlockParam)[]): Block {
  const texts = blocks.filter((block) => block.type === "text");
  // Some compatible servers read a result only if it is a string.
  const content = texts.length === blocks.length ? (texts[0]?.text ?? "(no output)") : blocks;
  return { type: "tool_result", tool_use_id: id, content };
}

type StreamEvent = Anthropic.RawMessageStreamEvent | Anthropic.Message | { type?: "error"; error?: unknown };
type Counts = Partial<Anthropic.MessageDeltaUsage>;

function createReader(draft: Draft): (event: object) => void {
  /** A call's arguments arrive as pieces of JSON, which collect in `json`. */
  const blocks: (Anthropic.ContentBlock & { json?: string })[] = [];
  /** A delta names its block by index. Some servers give every block the same index, or none, so the latest wins. */
  const blockAt = new Map<number, (typeof blocks)[number]>();
  const counts: Counts = {};

  function startBlock(index: number, block: Anthropic.ContentBlock): void {
    blocks.push(block);
    blockAt.set(index, block);
    if (block.type === "text") draft.addText(block.text);
    if (block.type === "thinking") draft.addReasoning(block.thinking);
  }

  function addDelta(index: number, delta: Anthropic.RawContentBlockDelta): void {
    const block = blockAt.get(index);
    if (delta.type === "text_delta") {
      if (block?.type === "text") block.text = (block.text ?? "") + delta.text;
      draft.addText(delta.text);
    } else if (delta.type === "thinking_delta" && block?.type === "thinking") {
      block.thinking = (block.thinking ?? "") + delta.thinking;
      draft.addReasoning(delta.thinking);
    } else if (delta.type === "signature_delta" && block?.type === "thinking") {
      block.signature = (block.signature ?? "") + delta.signature;
    } else if (delta.type === "input_json_delta" && block) block.json = (block.json ?? "") + delta.partial_json;
  }

  /** Each figure is a running total. `input_tokens` leaves out what was read from the cache or written to it. */
  function count(update: Counts | undefined): void {
    if (!update) return;
    Object.assign(counts, Object.fromEntries(Object.entries(update).filter(([, tokens]) => tokens)));
    const cached = counts.cache_read_input_tokens ?? 0;
    draft.cacheWrite = counts.cache_creation_input_tokens ?? 0;
    const input = (counts.input_tokens ?? 0) + cached + draft.cacheWrite;
    draft.usage = { input, output: counts.output_tokens ?? 0, cached };
  }

  function end(): void {
    for (const block of blocks) {
      if (block.type !== "tool_use") continue;
      // Without streaming, a call that hit the output cap arrives as a valid object with some arguments missing.
      const isCutOff = draft.finishReason === "max_tokens" && block === blocks.at(-1);
      const input = typeof block.input === "string" ? block.input : JSON.stringify(block.input ?? {});
      draft.calls.push({ id: block.id ?? "", name: block.name ?? "", json: block.json || (isCutOff ? "{" : input) });
    }
    if (blocks.some(({ type }) => type === "thinking" || type === "redacted_thinking")) {
      // A call only keeps its place here, because it is stored in `tool_calls`.
      draft.fields.native = blocks.map((block) => (block.type === "tool_use" ? { type: block.type } : block));
    } else draft.fields.boundTo = undefined;
    draft.hasEnded = true;
  }

  return (received) => {
    const event = received as StreamEvent;
    switch (event.type) {
      case "message_start":
        return count(event.message?.usage);
      case "content_block_start":
        return startBlock(event.index, event.content_block);
      case "content_block_delta":
        return addDelta(event.index, event.delta);
      case "message_delta":
        draft.finishReason = event.delta?.stop_reason ?? draft.finishReason;
        draft.finishDetails ||= describeStop(event.delta?.stop_details);
        return count(event.usage);
      case "message_stop":
        if (!draft.hasEnded) end();
        return;
      // A response that was not streamed.
      case "message":
        for (const [index, block] of (event.content ?? []).entries()) startBlock(index, block);
        draft.finishReason = event.stop_reason ?? "unknown";
        draft.finishDetails = describeStop(event.stop_details);
        count(event.usage);
        return end();
      case "error":
      case undefined:
        if (event.type || event.error) throw errorInReply(event);
    }
  };
}

function describeStop(details: Anthropic.RefusalStopDetails | null | undefined): string {
  return [details?.category, details?.explanation].filter(Boolean).join(": ");
}
