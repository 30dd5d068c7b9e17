/**
 * Fits a request to the server that is about to receive it. Stored history is never changed, so the same session can
 * go on with another model, in another format.
 */
import { createHash } from "node:crypto";
import type { Image } from "@mini-hermes/core-loop";
import { isObject } from "../base/json.ts";
import type { Emit } from "../types/events.ts";
import type { Message, StoredUserMessage } from "../types/messages.ts";
import type { KnownEndpoint } from "./models.ts";
import { isFromProvider, type Request, type WireFormat } from "./wire-format.ts";

export async function prepareRequest(
  request: Request,
  endpoint: KnownEndpoint,
  format: WireFormat,
  emit: Emit,
): Promise<Request> {
  const { quirks, refusedTools } = endpoint;
  let { system } = request;
  let history = withAllowedCallIds(request.history, endpoint, format);
  if (request.reminder) history.push({ role: "user", content: request.reminder });

  if (imagesIn(history).length) {
    const { withSendableImages } = await import("./images.ts");
    history = withSendableImages({ ...request, history }, endpoint, emit);
    if (!format.hasImagesInResults) history = moveImagesAfterResults(history);
  }
  if (system && quirks.has("refusesSystemRole")) {
    history = [{ role: "user", content: system }, ...history];
    system = undefined;
  }
  if (quirks.has("refusesUserAfterTool") || quirks.has("mustAlternate")) history = answerResults(history);
  if (quirks.has("refusesSystemRole") || quirks.has("mustAlternate")) history = joinUserMessages(history);

  let tools = request.tools.filter((tool) => !refusedTools.has(tool.function.name));
  if (endpoint.provider === "kimi") {
    tools = tools.map((tool) => {
      return { ...tool, function: { ...tool.function, parameters: schemaForKimi(tool.function.parameters) } };
    });
  }
  return { ...request, system, history, tools };
}

export function imagesIn(history: Message[]): Image[] {
  const images: Image[] = [];
  for (const message of history) if (message.role !== "assistant" && message.images) images.push(...message.images);
  return images;
}

/** A new id is a hash of the old one, so it is the same in a call and its result, and in every later request. */
function withAllowedCallIds(history: Message[], endpoint: KnownEndpoint, { callIdPattern }: WireFormat): Message[] {
  // Mistral allows exactly nine letters and digits.
  const needsShortIds = endpoint.quirks.has("needsShortCallIds");
  const newIds = new Map<string, string>();

  return history.map((message) => {
    if (message.role === "tool") {
      const id = newIds.get(message.tool_call_id);
      return id ? { ...message, tool_call_id: id } : message;
    }
    if (message.role === "user" || !message.tool_calls) return message;
    // Chat Completions servers may put meaning in their own ids, such as Kimi's "functions.read:0".
    if (!needsShortIds && endpoint.api === "chat" && isFromProvider(message, endpoint)) return message;

    const tool_calls = message.tool_calls.map((call) => {
      if (!needsShortIds && callIdPattern.test(call.id)) return call;
      const hash = createHash("sha256").update(call.id).digest("hex");
      const id = needsShortIds ? hash.slice(0, 9) : `call_${hash.slice(0, 24)}`;
      newIds.set(call.id, id);
      return { ...call, id };
    });
    return { ...message, tool_calls };
  });
}

/** Nothing may come between the results of one reply, so their images follow the last of them. */
function moveImagesAfterResults(history: Message[]): Message[] {
  let waiting: Image[] = [];
  return history.flatMap((message, index): Message[] => {
    if (message.role !== "tool") return [message];
    const { images = [], ...result } = message;
    waiting.push(...images);
    if (images.length) result.content += "\n[The image is in the next user message.]";
    if (!waiting.length || history[index + 1]?.role === "tool") return [result];

    const carrier: Message = { role: "user", content: "These are the images from the tool results.", images: waiting };
    waiting = [];
    return [result, carrier];
  });
}

/** After an interrupt or a note, a user message follows a tool result. Some servers want a reply between the two. */
function answerResults(history: Message[]): Message[] {
  return history.flatMap((message, index): Message[] => {
    const needsReply = message.role === "user" && history[index - 1]?.role === "tool";
    return needsReply ? [{ role: "assistant", content: "I have the results." }, message] : [message];
  });
}

/** A note or a failed turn leaves two user messages in a row, which some chat templates refuse. */
function joinUserMessages(history: Message[]): Message[] {
  const joined: Message[] = [];
  for (const message of history) {
    if (message.role !== "user" || joined.at(-1)?.role !== "user") {
      joined.push(message);
      continue;
    }
    const before = joined.pop() as StoredUserMessage;
    const content = `${before.content}\n\n${message.content}`;
    joined.push({ role: "user", content, images: imagesIn([before, message]) });
  }
  return joined;
}

/** Kimi wants a `type` on every schema but none beside `anyOf`, and a `required` list on every object. */
function schemaForKimi(given: unknown): Record<string, unknown> {
  const schema = isObject(given) ? { ...given } : {};
  const { type, anyOf, properties, items } = schema;
  if (Array.isArray(anyOf)) {
    return { ...schema, type: undefined, anyOf: anyOf.map((choice) => schemaForKimi({ type, ...choice })) };
  }
  if (isObject(properties)) {
    schema.type ??= "object";
    schema.properties = Object.fromEntries(
      Object.entries(properties).map(([name, each]) => [name, schemaForKimi(each)]),
    );
  }
  if (isObject(items)) {
    schema.type ??= "array";
    schema.items = schemaForKimi(items);
  }
  const types = typesOf(schema);
  if (types.length === 1) schema.type ??= types[0];
  if (schema.type === "object") schema.required ??= [];
  return schema;
}

/** The types that a schema's values have. A schema that allows anything is given as a string. */
function typesOf(schema: Record<string, unknown>): string[] {
  if (schema.$ref || schema.oneOf || schema.allOf) return [];
  const values: unknown = "const" in schema ? [schema.const] : (schema.enum ?? [""]);
  const typeOf = (value: unknown): string => (Array.isArray(value) ? "array" : typeof value);
  const given = [values].flat().filter((value) => value !== null);
  return given.length && given.every(Number.isInteger) ? ["integer"] : [...new Set(given.map(typeOf))];
}
