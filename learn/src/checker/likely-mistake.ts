/**
 * Nearly everyone makes one of a few slips in a first agent, and each ends in a stack trace that does not name it.
 * This only adds a suggestion to a failure. It never decides whether a stage passes.
 */
import type { Call, Step } from "@mini-hermes/scripted-model";
import { messages } from "../messages/language.ts";
import { type Run, textOf } from "./evidence.ts";

/** What Node, zod and Python say when they are given the text of the arguments in place of the parsed object. */
const UNPARSED =
  /"paths?(\[0\])?" argument must be .*Received undefined|expected object, received string|string indices must be|must be a mapping, not str|'str' object has no attribute 'get'/;

/** What a promise becomes when it is turned into text, in JavaScript and in Python. */
const PROMISE = /^\{\}$|\[object Promise\]|<coroutine object/;

export function likelyMistake(run: Run): string | undefined {
  const { likely } = messages;
  const sent = run.lastRequest?.messages.filter(Boolean) ?? [];
  const results = sent.filter(({ role }) => role === "tool");
  const calls = sent.flatMap(({ tool_calls: each }) => (Array.isArray(each) ? each : []));
  const isText = (content: unknown) => typeof content === "string" || Array.isArray(content);

  if (results.length > 0 && calls.length === 0) return likely.replyNotAdded;
  if (results.some((result) => !isText(result.content) || PROMISE.test(textOf(result)))) return likely.notAwaited;
  if (results.length < calls.length) return likely.resultNotAdded;
  if (/type coroutine is not JSON serializable/.test(run.outcome.stderr)) return likely.notAwaited;

  const errors = [run.outcome.stderr, ...results.map(textOf)].join("\n");
  return lastCalls(run).length > 0 && UNPARSED.test(errors) ? likely.notParsed : undefined;
}

/** The tool calls in the newest reply of the scripted model that had any. */
export function lastCalls({ arrivals }: Run): Call[] {
  return arrivals.map(({ reply }) => callsIn(reply)).findLast((calls) => calls.length > 0) ?? [];
}

function callsIn(reply: Step): Call[] {
  if (typeof reply === "string") return [];
  if (Array.isArray(reply)) return reply;
  return "function" in reply ? [reply] : (reply.calls ?? []);
}
