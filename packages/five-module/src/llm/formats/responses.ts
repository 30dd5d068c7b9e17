/**
 * OpenAI's Responses format. OpenAI's newer models can reason and call tools in one reply only in this format.
 *
 * We use it without state on the server (`store: false`), so every request holds the whole history as a list of items.
 * The model's reasoning comes back encrypted. We store the reply's items as they came, and send them back unchanged.
 */
import type { Image, ToolCall } from "@mini-hermes/core-loop";
import type * as OpenAI from "openai/resources/responses/responses";
import type { Message, StoredAssistantMessage } from "../../types/messages.ts";
import type { Draft } from "../draft.ts";
import type { KnownEndpoint } from "../models.ts";
import { badReply, errorInReply } from "../provider-error.ts";
import { dataURL, maySendSigned, type Request, textAsWritten, type WireFormat } from "../wire-format.ts";

export const responsesFormat: WireFormat = {
  path: "/responses",
  hasImagesInResults: true,
  callIdPattern: /^[\w-]{1,64}$/,
  writeRequest,
  createReader,
};

type Item = OpenAI.ResponseOutputMessage | OpenAI.ResponseReasoningItem | OpenAI.ResponseFunctionToolCall;
type Part = OpenAI.ResponseInputText | OpenAI.ResponseInputImage;
type StreamEvent = OpenAI.ResponseStreamEvent | (OpenAI.Response & { type?: undefined });

const SMALLEST_CAP = 16;
const REASONING_MODEL = /(^|\/)(gpt-([5-9]|oss)|o\d)/;
const MODEL_WITHOUT_REASONING = /(^|\/)(chat)?gpt-[34]/;

function writeRequest(request: Request, endpoint: KnownEndpoint): OpenAI.ResponseCreateParams {
  const { system, history, tools, mayCallTools, stream } = request;
  const { maxTokens, body: userFields } = endpoint.options;
  const body: OpenAI.ResponseCreateParams = {
    model: endpoint.name,
    store: false,
    instructions: system || undefined,
    max_output_tokens: maxTokens && Math.max(SMALLEST_CAP, maxTokens),
    ...reasoningOptions(request, endpoint),
    ...userFields,
    input: history.flatMap((message) => itemsOf(message, endpoint)),
  };
  if (tools.length) {
    // If `strict` is left out, the server tries strict mode, in which every optional argument becomes required.
    body.tools = tools.map(({ function: tool }) => ({ type: "function", ...tool, strict: false }));
    // Removing the tools would change the start of the prompt, and the server would then discard the reasoning.
    if (!mayCallTools) body.tool_choice = "none";
  }
  return stream ? { ...body, stream } : body;
}

function reasoningOptions({ background }: Request, { name, quirks }: KnownEndpoint) {
  const options: Pick<OpenAI.ResponseCreateParams, "include" | "reasoning"> = {};
  if (quirks.has("refusesThinkingOptions") || MODEL_WITHOUT_REASONING.test(name)) return options;
  options.include = ["reasoning.encrypted_content"];
  if (REASONING_MODEL.test(name)) {
    // Some models do not reason unless they are given an effort. The summary is the part that the user can read.
    const wantsSummary = !background && !quirks.has("refusesReasoningSummary");
    options.reasoning = { effort: background ? "low" : "medium", summary: wantsSummary ? "auto" : undefined };
  }
  return options;
}

function itemsOf(message: Message, endpoint: KnownEndpoint): OpenAI.ResponseInputItem[] {
  if (message.role === "assistant") return replyItems(message, endpoint);
  const content = contentOf(message.content, message.images);
  if (message.role === "user") return [{ type: "message", role: "user", content }];
  return [{ type: "function_call_output", call_id: message.tool_call_id, output: content }];
}

function contentOf(text: string, images: Image[] = []): string | Part[] {
  if (!images.length) return text;
  return [
    { type: "input_text", text },
    ...images.map((image) => ({ type: "input_image" as const, image_url: dataURL(image), detail: "auto" as const })),
  ];
}

function replyItems(message: StoredAssistantMessage, endpoint: KnownEndpoint): OpenAI.ResponseInputItem[] {
  const calls = (message.tool_calls ?? []).map(callItem);
  if (!message.native || !maySendSigned(message, endpoint)) {
    // These items have no ids, because the server refuses an item's id without the reasoning that came with it.
    const content = textAsWritten(message, endpoint);
    return content ? [{ type: "message", role: "assistant", content }, ...calls] : calls;
  }
  // Each call is taken from `tool_calls`, where its id and arguments may have been repaired.
  const items = (message.native as Item[]).flatMap((item): Item[] => {
    if (item.type !== "function_call") return [item];
    const call = calls.shift();
    return call ? [{ ...item, ...call }] : [];
  });
  // The server refuses reasoning that nothing follows.
  return items.slice(0, items.findLastIndex(({ type }) => type !== "reasoning") + 1);
}

function callItem({ id, function: { name, arguments: json } }: ToolCall): OpenAI.ResponseFunctionToolCall {
  return { type: "function_call", call_id: id, name, arguments: json };
}

/** Deltas are only shown to the user. The reply itself is built from finished items, when the last event arrives. */
function createReader(draft: Draft): (event: object) => void {
  const startedCalls: OpenAI.ResponseFunctionToolCall[] = [];
  const finished: OpenAI.ResponseOutputItem[] = [];
  const streamed = { text: false, reasoning: false };

  function end(response: OpenAI.Response): void {
    if (response.usage) addUsage(draft, response.usage);
    if (response.error || response.status === "failed") throw errorInReply(response.error ?? "The response failed.");
    const { status = "completed", incomplete_details } = response;
    draft.finishReason = incomplete_details?.reason ?? status;

    const items = itemsIn(response, finished);
    const calls = items.filter((item) => item.type === "function_call");
    const unfinished = startedCalls.slice(calls.length);
    if (unfinished.length && status === "completed") throw badReply("A tool call was never finished.");
    draft.calls = [...calls, ...unfinished].map((call) => {
      const isCutOff = call.status === "incomplete" || unfinished.includes(call);
      return { id: call.call_id ?? "", name: call.name ?? "", json: isCutOff ? "{" : (call.arguments ?? "") };
    });

    for (const item of items) {
      if (item.type === "reasoning" && !streamed.reasoning) draft.addReasoning(textOf(item.summary));
      if (item.type === "message" && !streamed.text) draft.addText(textOf(item.content));
    }
    if (!unfinished.length) draft.fields.native = itemsToStore(items);
    draft.hasEnded = true;
  }

  return (received) => {
    const event = received as StreamEvent;
    switch (event.type) {
      case "response.output_text.delta":
      case "response.refusal.delta":
        streamed.text = true;
        return draft.addText(event.delta);
      case "response.reasoning_summary_text.delta":
      case "response.reasoning_text.delta":
        streamed.reasoning = true;
        return draft.addReasoning(event.delta);
      case "response.reasoning_summary_part.added":
        return draft.addReasoning(streamed.reasoning ? "\n\n" : "");
      case "response.output_item.added":
        if (event.item?.type === "function_call") startedCalls.push(event.item);
        return;
      case "response.output_item.done":
        if (event.item) finished.push(event.item);
        return;
      case "response.completed":
      case "response.incomplete":
      case "response.failed": {
        const status = event.type.replace("response.", "") as OpenAI.ResponseStatus;
        return end({ ...event.response, status });
      }
      case "error":
        throw errorInReply(event);
      case undefined:
        // A response that was not streamed, or an error in the shape of Chat Completions.
        if (event.output || event.error) end(event);
    }
  };
}

/** Some servers list the items only in the last event, and some only before it. Azure adds the encrypted content late. */
function itemsIn({ output }: OpenAI.Response, finished: OpenAI.ResponseOutputItem[]): Item[] {
  const listed = output ?? [];
  const items = listed.length > finished.length ? listed : finished;
  return items.flatMap((item): Item[] => {
    if (item.type === "message" || item.type === "function_call") return [item];
    if (item.type !== "reasoning") return [];
    const copies = [...finished, ...listed]
      .filter((each) => each.type === "reasoning")
      .filter(({ id }) => id === item.id);
    return [copies.find((copy) => copy.encrypted_content) ?? item];
  });
}

/** Undefined if the plain text and calls say everything, or if the server could not take the items back. */
function itemsToStore(items: Item[]): Item[] | undefined {
  const reasoning = items.filter((item) => item.type === "reasoning");
  if (reasoning.some((item) => !item.encrypted_content && !item.content?.length)) return undefined;
  if (!reasoning.length && !items.some((item) => item.type === "message" && item.phase)) return undefined;
  // The arguments are already stored in `tool_calls`.
  return items.map((item) => (item.type === "function_call" ? { ...item, arguments: "" } : item));
}

function textOf(parts: ({ text: string } | { refusal: string })[] | undefined): string {
  return (parts ?? []).map((part) => ("text" in part ? part.text : part.refusal)).join("");
}

function addUsage(draft: Draft, usage: Partial<OpenAI.ResponseUsage>): void {
  const details: { cached_tokens?: number; cache_write_tokens?: number } = usage.input_tokens_details ?? {};
  draft.cacheWrite = details.cache_write_tokens ?? 0;
  draft.usage = {
    input: usage.input_tokens ?? 0,
    output: usage.output_tokens ?? 0,
    cached: details.cached_tokens ?? 0,
  };
}
