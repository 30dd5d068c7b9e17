/** Anthropic's Messages format: `POST /messages`. */
import { type Format, halves, sign, words } from "../format.ts";
import { chatTool, parseIfJson, type SentMessage, textOf } from "../request.ts";
import type { Reply } from "../script.ts";
import type { Tokens } from "../usage.ts";

interface Body {
  model: string;
  max_tokens?: number;
  system?: string | Block[];
  messages: Turn[];
  tools?: { name: string; description?: string; input_schema?: object }[];
  tool_choice?: { type: string };
}

interface Turn {
  role: string;
  content: string | Block[];
}

/** Text, thinking, an image, a tool call (`tool_use`), or a tool result. */
interface Block {
  type: string;
  text?: string;
  thinking?: string;
  signature?: string;
  source?: { media_type: string; data: string };
  id?: string;
  name?: string;
  input?: unknown;
  tool_use_id?: string;
  content?: string | Block[];
}

const CHAT_FIELDS = ["stream_options", "max_completion_tokens", "reasoning_effort", "response_format"];
const MAX_IMAGE_BYTES = 5 * 1024 * 1024;

const STOP_REASONS: Record<string, string> = {
  stop: "end_turn",
  tool_calls: "tool_use",
  length: "max_tokens",
  content_filter: "refusal",
};
const ERROR_TYPES: Record<number, string> = {
  400: "invalid_request_error",
  401: "authentication_error",
  402: "billing_error",
  403: "permission_error",
  404: "not_found_error",
  413: "request_too_large",
  429: "rate_limit_error",
  529: "overloaded_error",
};

export const messages: Format<Body> = {
  toChat(body) {
    if (!Array.isArray(body.messages)) throw new Error("The request has no list of messages.");
    const system = body.system ? [{ role: "system", content: chatContent(body.system) }] : [];
    const offered = body.tool_choice?.type === "none" ? undefined : body.tools;
    const tools = offered?.map((tool) => chatTool(tool, tool.input_schema));
    return { messages: [...system, ...body.messages.flatMap(chatMessages)], tools };
  },

  findMistake(body, headers) {
    if (!headers["anthropic-version"]) return "anthropic-version: header is required.";
    if (!body.max_tokens) return "max_tokens: Field required.";
    const chatField = CHAT_FIELDS.find((field) => field in body);
    if (chatField) return `${chatField}: Extra inputs are not permitted.`;
    if (countCacheMarkers(body) > 4) return "A maximum of 4 blocks with cache_control may be provided.";
    if (blocksOf(body.system).some(isBlank)) return "system: text content blocks must contain non-whitespace text.";
    if (body.messages.at(-1)?.role === "assistant") return "The conversation must end with a user message.";

    for (const [index, { input_schema = {} }] of (body.tools ?? []).entries()) {
      const union = ["oneOf", "allOf", "anyOf"].find((keyword) => keyword in input_schema);
      if (union) return `tools.${index}.custom.input_schema: input_schema does not support ${union} at the top level.`;
    }
    for (const [index, turn] of body.messages.entries()) {
      const mistake = checkTurn(turn, index, body);
      if (mistake) return `messages.${index}: ${mistake}`;
    }
    return undefined;
  },

  whole(reply, body, usage) {
    const content = contentOf(reply, body).map((block) =>
      block.type === "tool_use" ? { ...block, input: parseIfJson(String(block.input) || "{}") } : block,
    );
    return { ...envelope(reply, body, usage), content, stop_reason: reply.end ? null : stopReason(reply) };
  },

  stream(reply, body, usage) {
    const message = envelope(reply, body, usage && { ...usage, output: 1 });
    const blockEvents = contentOf(reply, body).flatMap(eventsOf);
    // A broken stream also lacks the event that ends its last block.
    const lastBlockStop = blockEvents.splice(-1);
    const delta = { stop_reason: stopReason(reply) };
    const summary = { type: "message_delta", delta, usage: usage && { output_tokens: usage.output } };
    return {
      events: [{ type: "message_start", message }, { type: "ping" }, ...blockEvents],
      ending: [...lastBlockStop, summary, { type: "message_stop" }],
    };
  },

  errorBody: (status, message) => ({ type: "error", error: { type: ERROR_TYPES[status] ?? "api_error", message } }),
  errorEvent: (message) => ({ type: "error", error: { type: "overloaded_error", message } }),
  overflowMessage: (limit, size) => `prompt is too long: ${size} tokens > ${limit} maximum`,
};

function checkTurn({ role, content }: Turn, index: number, body: Body): string | undefined {
  const blocks = blocksOf(content);
  if (role !== "user" && role !== "assistant") return `The role "${role}" is not allowed.`;
  if (!blocks.length) return "All messages must have non-empty content.";

  const firstOther = blocks.findIndex(({ type }) => type !== "tool_result");
  if (firstOther >= 0 && blocks.findLastIndex(({ type }) => type === "tool_result") > firstOther) {
    return "tool_result blocks must come before any other block.";
  }
  const results = blocksOf(body.messages[index + 1]?.content).map((block) => block.tool_use_id);
  for (const block of [...blocks, ...blocks.flatMap((each) => (Array.isArray(each.content) ? each.content : []))]) {
    if (isBlank(block)) return "Text content blocks must contain non-whitespace text.";
    if (block.source && !/^image\/(jpeg|png|gif|webp)$/.test(block.source.media_type)) return "Unsupported image type.";
    if (block.source && block.source.data.length > MAX_IMAGE_BYTES) return "The image exceeds the 5 MB maximum.";
    if (block.type === "thinking" && block.signature !== signature(body, index, block.thinking)) {
      return "Invalid `signature` in `thinking` block. It was changed, or is bound to a different conversation.";
    }
    if (block.type !== "tool_use") continue;
    if (!body.tools?.length) return "Requests which include `tool_use` or `tool_result` blocks must define `tools`.";
    if (!/^[\w-]{1,64}$/.test(block.id ?? "")) return "tool_use.id should match pattern '^[a-zA-Z0-9_-]{1,64}$'.";
    if (!results.includes(block.id)) return `The tool_use ${block.id} has no tool_result block immediately after.`;
  }
  return undefined;
}

/** As at Anthropic, a signature covers the model, the thinking, and everything that came before the reply. */
function signature({ model, system, tools, messages: turns }: Body, index: number, thinking = ""): string {
  const before = turns.slice(0, index).map(({ role, content }) => [role, blocksOf(content)]);
  return `signed-${sign(model, blocksOf(system), tools, before, thinking)}`;
}

/** A call's `input` is still JSON text here. */
function contentOf({ reasoning, text, calls = [] }: Reply, body: Body): Block[] {
  const content: Block[] = [];
  if (reasoning !== undefined) {
    const signed = signature(body, body.messages.length, reasoning);
    content.push({ type: "thinking", thinking: reasoning, signature: signed });
  }
  if (text) content.push({ type: "text", text });
  for (const { id, function: called } of calls) {
    content.push({ type: "tool_use", id, name: called.name, input: called.arguments });
  }
  return content;
}

function eventsOf(block: Block, index: number): object[] {
  const stream = (empty: Partial<Block>, deltas: object[]): object[] => [
    { type: "content_block_start", index, content_block: { ...block, ...empty } },
    ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
    { type: "content_block_stop", index },
  ];
  if (block.type === "thinking") {
    const deltas = words(block.thinking).map((thinking) => ({ type: "thinking_delta", thinking }));
    const signed = { type: "signature_delta", signature: block.signature };
    return stream({ thinking: "", signature: "" }, [...deltas, signed]);
  }
  if (block.type === "text") {
    const deltas = words(block.text).map((text) => ({ type: "text_delta", text }));
    return stream({ text: "" }, deltas);
  }
  const deltas = halves(String(block.input)).map((partial_json) => ({ type: "input_json_delta", partial_json }));
  return stream({ input: {} }, deltas);
}

function envelope({ id, usage: scripted }: Reply, body: Body, tokens: Tokens | undefined): object {
  // Anthropic caches only on request, and `input_tokens` leaves out what the cache served.
  const cached = tokens && (scripted || countCacheMarkers(body)) ? tokens.cached : 0;
  const usage = tokens && {
    input_tokens: tokens.input - cached,
    cache_read_input_tokens: cached,
    cache_creation_input_tokens: 0,
    output_tokens: tokens.output,
  };
  const message = { id: `msg_${id}`, type: "message", role: "assistant", model: "scripted" };
  return { ...message, content: [], stop_reason: null, usage };
}

function stopReason({ finish, calls }: Reply): string {
  if (finish) return STOP_REASONS[finish] ?? finish;
  return calls?.length ? "tool_use" : "end_turn";
}

function chatMessages({ role, content }: Turn): SentMessage[] {
  const ofType = (...types: string[]): Block[] => blocksOf(content).filter(({ type }) => types.includes(type));
  if (role === "assistant") {
    const calls = ofType("tool_use").map(({ id = "", name = "", input }) => ({
      id,
      function: { name, arguments: JSON.stringify(input) },
    }));
    const reply = { role, content: chatContent(ofType("text")) || null };
    return [{ ...reply, reasoning_content: ofType("thinking")[0]?.thinking, tool_calls: calls[0] && calls }];
  }
  const results = ofType("tool_result").map((block) => ({
    role: "tool",
    tool_call_id: block.tool_use_id,
    content: chatContent(block.content),
  }));
  // Clients merge neighbouring user messages into one, so each text block counts as a message again.
  const groups: Block[][] = [];
  for (const block of ofType("text", "image")) {
    if (!groups.length || (block.type === "text" && groups.at(-1)?.some(({ text }) => text))) groups.push([]);
    groups.at(-1)?.push(block);
  }
  return [...results, ...groups.map((blocks) => ({ role, content: chatContent(blocks) }))];
}

function chatContent(content: string | Block[] | undefined): SentMessage["content"] {
  const blocks = blocksOf(content);
  if (!blocks.some(({ source }) => source)) return textOf(blocks);
  return blocks.map(({ text, source }) => {
    if (!source) return { type: "text", text };
    return { type: "image_url", image_url: { url: `data:${source.media_type};base64,${source.data}` } };
  });
}

function blocksOf(content: string | Block[] = []): Block[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : content;
}

function isBlank({ type, text }: Block): boolean {
  return type === "text" && !text?.trim();
}

function countCacheMarkers(body: Body): number {
  const blocks = [...blocksOf(body.system), ...body.messages.flatMap(({ content }) => blocksOf(content))];
  return [body, ...(body.tools ?? []), ...blocks].filter((each) => "cache_control" in each).length;
}
