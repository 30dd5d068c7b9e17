/** The messages of step 1, with what the agent must remember about each one, and the shape of one model call. */
import type { AssistantMessage, Image, ToolCall, ToolMessage, UserMessage } from "@mini-hermes/core-loop";
import type { Api, toolDefinition } from "@mini-hermes/core-loop/parts";

/** The fields that are added here are stored, but are never sent to a provider as they are. */
export type Message = StoredUserMessage | StoredAssistantMessage | StoredToolMessage;

export interface StoredUserMessage extends UserMessage {
  /** Who wrote it, if it is a note. A message with no origin is the user's own. */
  origin?: string;
  pinned?: boolean;
}

export interface StoredAssistantMessage extends AssistantMessage {
  /** Other providers' names for `reasoning_content`. All three are sent back only to their `source`. */
  reasoning?: string;
  reasoning_details?: unknown[];
  /** The provider that wrote the message. */
  source?: string;
  /** The wire format that it came in. Default: "chat". */
  api?: Api;
  /** The model that wrote it, if it has signed or encrypted reasoning. No other model is sent that reasoning. */
  model?: string;
  /** The reply as Responses items or Messages blocks, with its signed or encrypted reasoning. */
  native?: unknown[];
  /** A hash of the request that it answered. Claude's signatures are valid only after that very request. */
  boundTo?: string;
  /** The `<think>` block that the text opened with. It is not part of the answer, but it is sent back. */
  thinkBlock?: string;
  interrupted?: boolean;
}

export interface StoredToolMessage extends ToolMessage {
  /** Compression keeps this result until the turn ends. */
  keep?: boolean;
  /** The tool ran, but what it ran failed. */
  failed?: boolean;
}

/** Text for the model that the user did not type. */
export interface Note {
  /** Who wrote it, such as "memory" or "skill:tdd". */
  origin: string;
  text: string;
  /** Compression copies a pinned note as it is, and never summarises it. */
  pinned?: boolean;
  images?: Image[];
  /** The model should read this even if the user sends nothing more. A front end may then call `agent.continue()`. */
  wake?: boolean;
}

export type ToolDefinition = ReturnType<typeof toolDefinition>;

export interface ModelRequest {
  system?: string;
  history: Message[];
  tools?: ToolDefinition[];
}

export interface Reply {
  /** The reply as history keeps it. It is missing when there is nothing to keep. */
  message?: StoredAssistantMessage;
  text: string;
  calls: RawCall[];
  /** "length" means that the model hit its output limit. */
  end: "complete" | "length" | "interrupted";
  usage?: Usage;
}

/** A tool call as the model wrote it. The tool may not exist, and `json` may not parse. */
export interface RawCall {
  id: string;
  name: string;
  json: string;
}

/** In tokens, as the provider counted them. `input` is the whole prompt, and `cached` the part read from its cache. */
export interface Usage {
  input: number;
  output: number;
  cached: number;
}

/** The result of a call that an interrupt or a crash cut short. */
export const INTERRUPTED_CALL =
  "This call was interrupted before it gave a result. It may have run in part, so check before you repeat it.";

/** The result of a call that was interrupted before its tool started, for example while it waited for approval. */
export const CALL_NEVER_RAN = "This call was interrupted before it started, so it never ran.";

export function userMessage(content: string, images?: Image[]): StoredUserMessage {
  return images?.length ? { role: "user", content, images } : { role: "user", content };
}

/** Providers have no role for notes. A note is sent as a user message, inside a tag that says who wrote it. */
export function noteMessage({ origin, text, pinned, images }: Note): StoredUserMessage {
  const escaped = text.replace(/<(?=\/?note\b)/gi, "&lt;");
  const message = { ...userMessage(`<note from=${JSON.stringify(origin)}>\n${escaped}\n</note>`, images), origin };
  return pinned ? { ...message, pinned } : message;
}

/** Opens a turn that `agent.continue` starts, in which the model reads the notes that have arrived. */
export const READ_THE_NOTES = noteMessage({
  origin: "loop",
  text: "The notes above arrived after your last answer. Act on them, or tell the user what they say.",
});

export function isFromUser(message: Message): message is StoredUserMessage {
  return message.role === "user" && !message.origin;
}

export function callsIn(history: Message[]): ToolCall[] {
  return history.flatMap((message) => (message.role === "assistant" && message.tool_calls) || []);
}
