/** Validates the arguments of `openMemory`'s methods. Most importantly, a missing user must never mean "any user". */
import { randomUUID } from "node:crypto";
import type { NewLine } from "../store/transcripts.ts";
import type { ChatMessage, Line, Owner } from "./types.ts";

const MAX_NAME_LENGTH = 500;
const MAX_TEXT_LENGTH = 100_000;
const MAX_RESULTS = 1000;
const ROLES = ["user", "assistant", "tool", "function", "system", "developer"];

export function name(value: unknown, what: string): string {
  if (typeof value === "string" && value && value.length <= MAX_NAME_LENGTH) return value;
  throw new TypeError(`${what} must be a string of 1 to ${MAX_NAME_LENGTH} characters.`);
}

export function text(value: unknown, what: string): string {
  if (typeof value !== "string") throw new TypeError(`${what} must be a string.`);
  if (value.length > MAX_TEXT_LENGTH) {
    throw new RangeError(`${what} has ${value.length} characters, and the limit is ${MAX_TEXT_LENGTH}. Split it up.`);
  }
  return value;
}

export function scope(owner: Owner): { userId: string; project: string } {
  const userId = name(owner?.userId, "userId");
  const { project = "" } = owner;
  if (typeof project !== "string") throw new TypeError("project must be a string, or be left out.");
  return { userId, project };
}

export function limit(topK = 10): number {
  if (Number.isInteger(topK) && topK >= 0 && topK <= MAX_RESULTS) return topK;
  throw new RangeError(`topK must be a whole number from 0 to ${MAX_RESULTS}.`);
}

/** System prompts and notes are dropped: they can contain recalled text, which must not be learned a second time. */
export function messages(input: string | ChatMessage[]): { isUser: boolean; text: string }[] {
  if (typeof input === "string") return [{ isUser: true, text: text(input, "What to add") }];
  if (!Array.isArray(input)) throw new TypeError("Pass a text, or a list of messages: [{ role, content }].");
  return input.map(message).flatMap(({ role, content, origin }) => {
    const parts = Array.isArray(content) ? content.map((part) => part.text ?? "").join("\n") : (content ?? "");
    const said = text(parts, "A message");
    const isNoteOrPrompt = origin || role === "system" || role === "developer" || said.startsWith("<note from=");
    return isNoteOrPrompt || !said.trim() ? [] : [{ isUser: role === "user", text: said }];
  });
}

/** Without this check, a message in another format would silently look like one with nothing to remember. */
function message(given: ChatMessage, index: number): ChatMessage {
  if (ROLES.includes(given?.role) && (given.role !== "user" || given.content !== undefined)) return given;
  throw new TypeError(`Message ${index} must be { role, content }, with one of the roles ${ROLES.join(", ")}.`);
}

export function lines(given: Line[], now: number): NewLine[] {
  if (!Array.isArray(given)) throw new TypeError("Pass a list of lines: [{ id, speaker, text, at }].");
  return given.map((line, index) => {
    if (typeof line !== "object" || !line) throw new TypeError(`Line ${index} must be { id, speaker, text, at }.`);
    const at = new Date(line.at ?? now).getTime();
    if (Number.isNaN(at))
      throw new TypeError(`The "at" of line ${index} is no time that can be read. Give a Date, or ISO 8601 text.`);
    return {
      id: name(String(line.id ?? randomUUID()), `The id of line ${index}`),
      speaker: name(line.speaker, `The speaker of line ${index}`),
      text: text(line.text, `The text of line ${index}`),
      at,
    };
  });
}
