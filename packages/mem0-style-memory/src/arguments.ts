/** What callers of `openMemory` pass is checked here. Above all, a missing user must never mean "anyone". */
import { randomUUID } from "node:crypto";
import type { ChatMessage, Line } from "./memory-types.ts";
import type { NewLine } from "./transcripts.ts";

const LONGEST_NAME = 500;
const LONGEST_TEXT = 100_000;
const MOST_RESULTS = 1000;
const ROLES = ["user", "assistant", "tool", "function", "system", "developer"];

export function name(value: unknown, what: string): string {
  if (typeof value === "string" && value && value.length <= LONGEST_NAME) return value;
  throw new TypeError(`${what} must be a string of 1 to ${LONGEST_NAME} characters.`);
}

export function text(value: unknown, what: string): string {
  if (typeof value !== "string") throw new TypeError(`${what} must be a string.`);
  if (value.length > LONGEST_TEXT) {
    throw new RangeError(`${what} has ${value.length} characters, and the limit is ${LONGEST_TEXT}. Split it up.`);
  }
  return value;
}

export function project(value: unknown = ""): string {
  if (typeof value === "string") return value;
  throw new TypeError("project must be a string, or be left out.");
}

export function limit(topK = 10): number {
  if (Number.isInteger(topK) && topK >= 0 && topK <= MOST_RESULTS) return topK;
  throw new RangeError(`topK must be a whole number from 0 to ${MOST_RESULTS}.`);
}

/** System prompts and notes are dropped: they hold recalled text, which must never be learned again. */
export function messages(input: string | ChatMessage[]): { isUser: boolean; text: string }[] {
  if (typeof input === "string") return [{ isUser: true, text: text(input, "What to add") }];
  if (!Array.isArray(input)) throw new TypeError("Pass a text, or a list of messages: [{ role, content }].");
  return input.map(message).flatMap(({ role, content, origin }) => {
    const parts = Array.isArray(content) ? content.map((part) => part.text ?? "").join("\n") : (content ?? "");
    const said = text(parts, "A message");
    const isOurs = origin || role === "system" || role === "developer" || said.startsWith("<note from=");
    return isOurs || !said.trim() ? [] : [{ isUser: role === "user", text: said }];
  });
}

/** A message in another shape would be passed over, and look like one with nothing to remember. */
function message(given: ChatMessage, index: number): ChatMessage {
  if (ROLES.includes(given?.role) && (given.role !== "user" || given.content !== undefined)) return given;
  throw new TypeError(`Message ${index} must be { role, content }, with one of the roles ${ROLES.join(", ")}.`);
}

export function lines(given: Line[], now: number): NewLine[] {
  if (!Array.isArray(given)) throw new TypeError("Pass a list of lines: [{ id, speaker, text, at }].");
  return given.map((line, index) => {
    if (typeof line !== "object" || !line) throw new TypeError(`Line ${index} must be { id, speaker, text, at }.`);
    const at = new Date(line.at ?? now).getTime();
    if (Number.isNaN(at)) throw new TypeError(`The "at" of line ${index} is no time. Give a Date, or ISO 8601 text.`);
    return {
      id: name(String(line.id ?? randomUUID()), `The id of line ${index}`),
      speaker: name(line.speaker, `The speaker of line ${index}`),
      text: text(line.text, `The text of line ${index}`),
      at,
    };
  });
}
