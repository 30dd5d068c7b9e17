/** `--json`: one event a line, and the result last, whatever happened. */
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

/** JSON leaves some controls as they are, and terminals and line splitters act on them. Escaping loses nothing. */
export function jsonLine(value: unknown): string {
  const escaped = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(value).replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, escaped)}\n`;
}
