/** A reply arrives in pieces. They collect in a draft, and only a draft that proves to be whole becomes a reply. */
import type { ToolCall } from "@mini-hermes/core-loop";
import { storableArguments } from "../base/json.ts";
import type { Emit, Usage } from "../types/events.ts";
import type { Reply, StoredAssistantMessage } from "../types/messages.ts";
import { badReply, providerError } from "./bad-reply.ts";
import { endingOf } from "./finish-reason.ts";
import type { Request } from "./request.ts";
import { addCallDelta, type CallDelta, type DraftCall, withUniqueIds } from "./tool-call-deltas.ts";

export interface Draft {
  emit: Emit;
  text: string;
  calls: DraftCall[];
  opaque: Pick<StoredAssistantMessage, "source" | "reasoning_content" | "reasoning" | "reasoning_details">;
  finishReason?: string;
  /** The server said that it had sent everything. */
  closed?: boolean;
  usage?: Usage;
}

/** One streamed event, or a whole unstreamed response. */
export interface Chunk {
  choices?: { delta?: Delta; message?: Delta; finish_reason?: string | null; error?: unknown }[];
  error?: unknown;
  usage?: {
    prompt_tokens?: number;
    completion_tokens?: number;
    prompt_cache_hit_tokens?: number;
    prompt_tokens_details?: { cached_tokens?: number };
  };
}

interface Delta extends Omit<Draft["opaque"], "source"> {
  content?: string | { text?: string }[] | null;
  refusal?: string | null;
  tool_calls?: CallDelta[];
}

export function emptyDraft(source: string, emit: Emit): Draft {
  return { emit, text: "", calls: [], opaque: { source } };
}

export function addChunk(draft: Draft, { choices, error, usage }: Chunk): void {
  const choice = choices?.[0];
  if (error || choice?.error) throw providerError(error ?? choice?.error);
  if (usage) {
    const cached = usage.prompt_cache_hit_tokens ?? usage.prompt_tokens_details?.cached_tokens ?? 0;
    draft.usage = { input: usage.prompt_tokens ?? 0, output: usage.completion_tokens ?? 0, cached };
  }
  draft.finishReason = choice?.finish_reason || draft.finishReason;

  const delta = choice?.delta ?? choice?.message ?? {};
  const { opaque } = draft;
  for (const field of ["reasoning_content", "reasoning"] as const) {
    if (delta[field]) opaque[field] = (opaque[field] ?? "") + delta[field];
  }
  if (delta.reasoning_details?.length) {
    opaque.reasoning_details ??= [];
    opaque.reasoning_details.push(...delta.reasoning_details);
  }
  const [thought, text] = [delta.reasoning_content || delta.reasoning, textOf(delta.content) || delta.refusal];
  if (thought) draft.emit({ type: "reasoning", text: thought });
  if (text) {
    draft.text += text;
    draft.emit({ type: "text", text });
  }
  for (const call of delta.tool_calls ?? []) addCallDelta(draft.calls, call);
}

/** Some servers send a list of parts in place of a string. */
function textOf(content: Delta["content"]): string {
  return Array.isArray(content) ? content.map((part) => part.text ?? "").join("") : (content ?? "");
}

/** Throws unless the draft is a whole reply. A stream that just stops looks exactly like a short answer. */
export function finish(draft: Draft, request: Request, mask: (text: string) => string): Reply {
  const { finishReason = "", closed } = draft;
  if (!finishReason && !closed) throw badReply("The stream ended before the reply did.");
  const end = endingOf(finishReason);
  if (!draft.text.trim() && !draft.calls.length) {
    // Asking again would spend the whole cap again.
    throw end === "length" ? badReply("All of it went on reasoning.", "CAP_SPENT") : badReply("The reply was empty.");
  }
  // Calls run because they are there. The finish reason often says "stop" all the same.
  const calls = request.tools ? withUniqueIds(draft.calls, request.history) : [];
  // No arguments yet, at the cap, means cut off and not "none".
  const last = calls.at(-1);
  if (last && end === "length") last.json ||= "{";

  const text = mask(draft.text);
  if (!text.trim() && !calls.length) return { text: "", calls, end };
  const message: StoredAssistantMessage = { role: "assistant", content: text || null, ...draft.opaque };
  if (calls.length) message.tool_calls = calls.map((call) => storedCall(call, mask));
  return { message, text, calls, end };
}

/** The text so far is kept, and marked. Calls are not: they may be unfinished, and they never ran. */
export function interrupted(draft: Draft, mask: (text: string) => string): Reply {
  const text = mask(draft.text);
  const content = `${text}\n[interrupted by the user]`;
  const message: StoredAssistantMessage = { role: "assistant", content, ...draft.opaque, interrupted: true };
  return { message: text.trim() ? message : undefined, text, calls: [], end: "interrupted" };
}

/** A name or arguments that a provider would refuse must not enter history: every later request would fail. */
function storedCall({ id, name, json, extra }: DraftCall, mask: (text: string) => string): ToolCall {
  const safeName = name.replace(/[^\w-]/g, "_").slice(0, 64) || "unnamed";
  const call: ToolCall = {
    id,
    type: "function",
    function: { name: safeName, arguments: mask(storableArguments(json)) },
  };
  return extra === undefined ? call : { ...call, extra_content: extra };
}
