/**
 * A wire format turns history into a request, and a response into a reply. Each one is a file in `formats/`.
 * Everything else, such as retries, timeouts and error classes, is the same for all of them.
 */
import type { Image } from "@mini-hermes/core-loop";
import { PROVIDERS } from "@mini-hermes/core-loop/parts";
import type { Message, StoredAssistantMessage, ToolDefinition } from "../types/messages.ts";
import type { Draft } from "./draft.ts";
import type { KnownEndpoint } from "./models.ts";

export interface WireFormat {
  /** The route under the base URL. */
  path: string;
  /** The headers that carry the key. Default: a bearer token. */
  headers?(key: string, endpoint: KnownEndpoint): Record<string, string>;
  /** Whether a tool result may hold images. If not, they are moved to a user message after the results. */
  hasImagesInResults: boolean;
  /** The call ids that the format allows. Others are rewritten. */
  callIdPattern: RegExp;
  /** Returns the body. If the format needs to store something about the request with the reply, it puts it in the draft. */
  writeRequest(request: Request, endpoint: KnownEndpoint, draft: Draft): object;
  /** Returns the function that adds to the draft one streamed event, or a whole response that was not streamed. */
  createReader(draft: Draft): (event: object) => void;
  /** Whether `[DONE]`, or the end of a response that was not streamed, is enough to show that the reply is whole. */
  endsWithDone?: boolean;
}

/** One model call, before it is written in any format. */
export interface Request {
  system?: string;
  history: Message[];
  tools: ToolDefinition[];
  stream: boolean;
  /** False for the last call after a limit, in which the model has to answer. */
  mayCallTools: boolean;
  /** A call outside history, such as a summary. It needs no thinking and no caching. */
  background: boolean;
  /** A background call that a layer made. A header says so, which lets the scripted model keep it out of its script. */
  isSideCall?: boolean;
  /** A message for the model after the history, for this call only. */
  reminder?: string;
  /** Images that are left out, to find out whether they caused this refusal. */
  suspects?: { images: Image[]; refusal: string };
}

/** The most images in one request: the strictest of the providers' limits. */
export const MAX_IMAGES = 20;

/** Whether this provider wrote the reply, in this format. Only then may it be sent the reply's reasoning. */
export function isFromProvider({ source, api = "chat" }: StoredAssistantMessage, endpoint: KnownEndpoint): boolean {
  // Version 0.1.0 did not know the providers that are chosen last, and stored their replies as a custom server's.
  const isStoredAsCustom = source === `custom:${endpoint.name}` && PROVIDERS[endpoint.provider]?.chosenLast === true;
  return api === endpoint.api && (source === endpoint.source || isStoredAsCustom);
}

/** Signed and encrypted reasoning is valid only for the very model that wrote it. */
export function maySendSigned(message: StoredAssistantMessage, endpoint: KnownEndpoint): boolean {
  const { model = endpoint.name } = message;
  return model === endpoint.name && isFromProvider(message, endpoint) && !endpoint.refused.has(signedPart(message));
}

/** The object that stands for a reply's signed reasoning in `endpoint.refused`. It is shared by copies of the reply. */
export function signedPart(message: StoredAssistantMessage): object {
  return message.native ?? message.reasoning_details ?? message.tool_calls?.[0]?.function ?? message;
}

/** A reply's text, with the `<think>` block that it opened with if this provider wrote it. */
export function textAsWritten(message: StoredAssistantMessage, endpoint: KnownEndpoint): string {
  const thinkBlock = isFromProvider(message, endpoint) ? message.thinkBlock : undefined;
  return (thinkBlock ?? "") + (message.content ?? "");
}

export function dataURL({ mediaType, data }: { mediaType: string; data: string }): string {
  return `data:${mediaType};base64,${data}`;
}
