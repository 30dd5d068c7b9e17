/**
 * Servers that call themselves compatible still disagree about details. When a refusal names one of them, we change
 * the request, try again at once, and remember the change for that model.
 */
import type { Emit } from "../types/events.ts";
import type { Diagnosis } from "./diagnose.ts";
import type { Facts } from "./error-classes.ts";
import { QUIRKS, type Quirk } from "./known-quirks.ts";
import type { KnownEndpoint } from "./models.ts";
import { imagesIn } from "./prepare.ts";
import { MAX_IMAGES, maySendSigned, type Request, signedPart } from "./wire-format.ts";

/** A chat template that rejects the history shows as a 500, and OpenRouter refuses images with a 404. */
const REFUSALS = [400, 404, 413, 415, 422, 500];

/** The request to try next, or undefined if nothing new was learned. No change is tried twice, so the retries end. */
export function adjustRequest({ error, facts }: Diagnosis, endpoint: KnownEndpoint, request: Request, emit: Emit) {
  const mayBeAdjustable = error.kind === "model" || facts.status === 413;
  if (!mayBeAdjustable || !REFUSALS.includes(facts.status ?? 0)) return undefined;
  if (dropTools(facts, endpoint, request, emit)) return request;
  if (dropSignedReasoning(facts, endpoint, request) || lowerOutputCap(facts, endpoint)) return request;

  const withoutImages = dropImages(facts, endpoint, request);
  const namesImages = /image|vision|multi.?modal|mmproj/i.test(facts.text) || facts.status === 413;
  if (withoutImages && namesImages) return withoutImages;
  if (learnQuirk(facts, endpoint)) return request;
  // A text-only server often refuses an image without saying so, with words such as "invalid content type".
  const mayBeTextOnly = endpoint.vision === undefined && (facts.status === 400 || facts.status === 422);
  return mayBeTextOnly ? withoutImages : undefined;
}

/** The request worked without the suspected images, so they were the cause, and later requests leave them out too. */
export function confirmAdjustments({ suspects }: Request, endpoint: KnownEndpoint, emit: Emit): void {
  if (!suspects) return;
  for (const image of suspects.images) endpoint.refused.add(image);
  const images = suspects.images.length === 1 ? "an image" : `${suspects.images.length} images`;
  const text = `${endpoint.name} is sent a placeholder for ${images}, because the provider refused: ${suspects.refusal}`;
  emit({ type: "notice", text });
}

function learnQuirk({ text }: Facts, { quirks }: KnownEndpoint): boolean {
  const quirk = (Object.keys(QUIRKS) as Quirk[]).find((name) => !quirks.has(name) && QUIRKS[name].test(text));
  if (quirk) quirks.add(quirk);
  return quirk !== undefined;
}

/** One tool with a schema that the provider dislikes, or one tool too many, would otherwise fail every request. */
function dropTools({ text, message }: Facts, endpoint: KnownEndpoint, request: Request, emit: Emit): boolean {
  const offered = request.tools.map((tool) => tool.function.name).filter((name) => !endpoint.refusedTools.has(name));
  const refused = toolsNamedIn(text, offered);
  if (!refused.length) return false;
  for (const name of refused) endpoint.refusedTools.add(name);
  const tools = refused.length === 1 ? `The tool ${refused[0]} is` : `The tools ${refused.join(", ")} are`;
  emit({ type: "notice", text: `${tools} left out, because the provider refused the request: ${message}` });
  return true;
}

function toolsNamedIn(text: string, offered: string[]): string[] {
  const isAboutCount =
    /too many (tools|functions)|\btools\W.{0,60}(too long|maximum|at most)|(maximum|at most).{0,30}(tools|function)/i;
  if (isAboutCount.test(text)) {
    const limit = Number(/(?:maximum|at most|limit|max)\D{0,40}(\d+)/i.exec(text)?.[1] ?? 128);
    // The agent's own tools come first in the list, so the ones at the end are dropped.
    if (limit > 0 && offered.length > limit) return offered.slice(limit);
  }
  if (!/schema|parameters|declarations|description/i.test(text)) return [];
  // Groq also names a tool when it is the model's call that does not fit the schema.
  if (/tool_use_failed|failed_generation|call validation/.test(text)) return [];

  const quoted = [...text.matchAll(/(?:function|tool)(?: name)?:? \\?['"`]?([\w-]+)/gi)].map((match) => match[1]);
  const name = offered.find((each) => quoted.includes(each));
  if (name) return [name];
  // Gemini says "tools[0].function_declarations[7]", Anthropic "tools.7.custom", and OpenAI "tools[7].function".
  const index = /function_?declarations\[(\d+)/i.exec(text)?.[1] ?? /\btools[.[](\d+)/.exec(text)?.[1];
  return index === undefined ? [] : offered.slice(Number(index), Number(index) + 1);
}

/** A provider refuses its own signed reasoning if, for example, the key now belongs to another account. */
function dropSignedReasoning({ text }: Facts, endpoint: KnownEndpoint, { history }: Request): boolean {
  if (!/signature|encrypted.content|different conversation|\brs_\w+|thinking\W+blocks?/i.test(text)) return false;
  const signed = history
    .filter((message) => message.role === "assistant")
    .filter((reply) => reply.native || reply.reasoning_details || reply.tool_calls?.[0]?.extra_content)
    .filter((reply) => maySendSigned(reply, endpoint));
  for (const reply of signed) endpoint.refused.add(signedPart(reply));
  return signed.length > 0;
}

/** Messages requires a cap on the output, and our default is more than some models allow. */
function lowerOutputCap({ text }: Facts, endpoint: KnownEndpoint): boolean {
  if (endpoint.api !== "messages" || endpoint.options.maxTokens || endpoint.outputLimit) return false;
  const limit = /max_tokens(?:: \d+ >|\D{0,60}(?:\[1,|or equal to|at most|<=|>)) ?(\d+)/.exec(text)?.[1];
  if (limit) endpoint.outputLimit = Number(limit);
  return limit !== undefined;
}

/** A refusal does not say which image is damaged. So we leave out one at a time, the newest first, and then all. */
function dropImages(facts: Facts, endpoint: KnownEndpoint, request: Request): Request | undefined {
  const sent = [...new Set(imagesIn(request.history))].filter((image) => !endpoint.refused.has(image)).reverse();
  const tried = request.suspects?.images ?? [];
  if (endpoint.vision === false || tried.length === sent.length) return undefined;

  const next = tried[0] ? sent.indexOf(tried[0]) + 1 : 0;
  const isAboutAll = facts.status === 413 || /not support|support image|vision|multi.?modal|mmproj/i.test(facts.text);
  const images = isAboutAll || next >= Math.min(sent.length, MAX_IMAGES) ? sent : sent.slice(next, next + 1);
  return { ...request, suspects: { images, refusal: facts.message } };
}
