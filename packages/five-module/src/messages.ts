/** Step 1's messages, plus what the agent must remember about each. The additions are never sent as they are. */
import type { AssistantMessage, ToolMessage, UserMessage } from "@mini-hermes/core-loop";

export type Message = Said | Answered | ToolMessage;

export interface Said extends UserMessage {
  /** Set on a note: who wrote it. A message without one is the user's own. */
  origin?: string;
  pinned?: boolean;
}

export interface Answered extends AssistantMessage {
  /** Other providers' names for reasoning. Like it, they go back only to their `source`. */
  reasoning?: string;
  reasoning_details?: unknown[];
  /** The provider that wrote it. */
  source?: string;
  interrupted?: boolean;
}

/** A provider sees a note as a user message, so its text says that it is not one. */
export function noteMessage({ origin, text, pinned }: { origin: string; text: string; pinned?: boolean }): Said {
  const content = `<note from=${JSON.stringify(origin)}>\n${text.replace(/<(?=\/?note\b)/gi, "&lt;")}\n</note>`;
  return { role: "user", content, origin, ...(pinned && { pinned }) };
}

export function isFromUser(message: Message): message is Said {
  return message.role === "user" && !message.origin;
}
