/** A script says what the model replies to each request in turn, and how it misbehaves. */
import type { Request } from "./request.ts";

export type Script = (Step | Decide)[] | Decide;

/** An answer, one tool call, several tool calls, or a reply in full. */
export type Step = string | Call | Call[] | Reply;

type Decide = (request: Request) => Step | Promise<Step>;

/** A tool call. Arguments given as a string are sent as they are, so they need not be JSON. */
export function call(name: string, args: object | string = {}): Call {
  return { type: "function", function: { name, arguments: typeof args === "string" ? args : JSON.stringify(args) } };
}

export interface Call {
  /** Default: one that the conversation has not used. */
  id?: string;
  type: "function";
  function: { name: string; arguments: string };
  /** Gemini's signature on the call. */
  extra_content?: unknown;
}

export interface Reply {
  /** Default: a new one, because some clients tell messages apart by it. */
  id?: string;
  text?: string;
  reasoning?: string;
  calls?: Call[];
  /** A Chat Completions finish reason, which the other formats translate. Default: "tool_calls" or "stop". */
  finish?: string;
  /** In tokens. Default: estimated from size. `null` sends none. */
  usage?: { input?: number; output?: number; cached?: number } | null;
  /** Milliseconds to wait before anything is sent. `Infinity` never answers. */
  delay?: number;

  /** Breaks off after the text: cuts the socket, closes with no finish reason, sends an error event, or hangs. */
  end?: "cut" | "close" | "error" | "stall";
  /** An HTTP error, with a body in the format's shape unless `body` gives one. */
  status?: number;
  headers?: Record<string, string>;
  /** The whole response. Text and bytes are sent as they are, anything else as JSON. */
  body?: unknown;
  /** Chat Completions only. Streamed in place of `reasoning`, `text` and `calls`. The finish reason and usage still follow. */
  deltas?: object[];
  /** The whole stream: an object becomes a `data:` event, and a string is sent as it is. Nothing follows. */
  chunks?: (object | string)[];
}

/** The reply to the request at `index`, or undefined when the script has run out. */
export async function replyAt(script: Script, index: number, request: Request): Promise<Reply | undefined> {
  const entry = typeof script === "function" ? script : script[index];
  const step = typeof entry === "function" ? await entry(request) : entry;
  if (step === undefined) return undefined;
  if (typeof step === "string") return { text: step };
  if (Array.isArray(step)) return { calls: step };
  return "function" in step ? { calls: [step] } : step;
}
