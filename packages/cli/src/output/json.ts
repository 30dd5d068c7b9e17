/** The lines of `--json`: one for each event, and a last one for the result. */
import type { Image } from "@mini-hermes/core-loop";
import type { TurnResult } from "@mini-hermes/five-module";

export interface Result extends Partial<TurnResult> {
  sessionId?: string;
  error?: { kind: string; message: string };
}

export function resultLine({ error, sessionId, ...turn }: Result): string {
  const empty = { text: "", steps: 0, usage: { input: 0, output: 0, cached: 0 } };
  const stopReason = error ? "error" : (turn.stopReason ?? "done");
  return jsonLine({ type: "result", ...empty, ...turn, stopReason, sessionId: sessionId ?? null, error });
}

/** `JSON.stringify` does not escape some characters that terminals and line splitters act on, so we escape them too. */
export function jsonLine(value: unknown): string {
  const escaped = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(value, omitImageData).replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, escaped)}\n`;
}

/** An image is megabytes of base64. The output gives only its type and its size. */
function omitImageData(_: string, value: Partial<Image> | undefined): unknown {
  if (typeof value?.mediaType !== "string" || typeof value.data !== "string") return value;
  return { mediaType: value.mediaType, bytes: Buffer.byteLength(value.data, "base64") };
}
