/** Turns whatever a tool call produced into something that is safe to keep in history. */
import { createHash } from "node:crypto";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { clip } from "@mini-hermes/core-loop/parts";
import { messageOf } from "../base/errors.ts";
import { RESULTS_FOLDER } from "../base/folders.ts";
import type { ToolResult } from "../types/events.ts";
import { CALL_NEVER_RAN, type StoredToolMessage } from "../types/messages.ts";
import type { Session } from "../types/session.ts";

/** This is more than `read` ever returns, so reading a saved result does not save it again. */
const MAX_CHARACTERS = 100_000;
const PREVIEW_CHARACTERS = 4_000;

export function errorResult(error: unknown, signal: AbortSignal, ifInterrupted = CALL_NEVER_RAN): ToolResult {
  if (signal.aborted) return { outcome: "interrupted", text: ifInterrupted };
  return { outcome: "error", text: `Error: ${messageOf(error)}` };
}

/** Each text is shortened by itself, so a huge result cannot push out a layer's remark. */
export async function fitForHistory(result: ToolResult, remarks: string[], session: Session): Promise<ToolResult> {
  const texts = [result.text, ...remarks].map((text) => saveIfOversized(session.mask(text), session));
  return { ...result, text: (await Promise.all(texts)).join("\n\n") };
}

// #region oversized
/** One huge result would fill the context window. It goes to a file, and the model gets its start and its end. */
async function saveIfOversized(text: string, session: Session): Promise<string> {
  if (text.length <= MAX_CHARACTERS) return text;
  try {
    const folder = join(session.dir, RESULTS_FOLDER);
    const path = join(folder, `${createHash("sha1").update(text).digest("hex").slice(0, 12)}.txt`);
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await writeFile(path, text, { mode: 0o600 });
    return clip(text, PREVIEW_CHARACTERS, `The whole result is in ${path} (read or search it there).`);
  } catch (error) {
    return clip(text, PREVIEW_CHARACTERS, `They could not be saved (${messageOf(error)}). Ask for less.`);
  }
}
// #endregion oversized

export function toolMessage(callId: string, { text, images, keep, failed }: ToolResult): StoredToolMessage {
  const message: StoredToolMessage = { role: "tool", tool_call_id: callId, content: text };
  if (images) message.images = images;
  if (keep) message.keep = true;
  if (failed) message.failed = true;
  return message;
}

/** Masks the keys in every string of a value. Objects that are not plain, such as a Date, stay as they are. */
export function maskStrings<T>(value: T, mask: (text: string) => string): T;
export function maskStrings(value: unknown, mask: (text: string) => string): unknown {
  if (typeof value === "string") return mask(value);
  if (Array.isArray(value)) return value.map((item) => maskStrings(item, mask));
  if (!value || Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, maskStrings(item, mask)]));
}
