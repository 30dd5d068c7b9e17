/** The agent never prints. It sends events, and the REPL, `--verbose`, `--json` and traces each show them their way. */
import type { Image } from "@mini-hermes/core-loop";
import type { ErrorKind } from "../base/errors.ts";
import type { Message, Usage } from "./messages.ts";

export type { Usage };

// #region events
export type AgentEvent =
  /** A session is ready. Each prompt block and tool says who added it. */
  | { type: "open"; sessionId: string; prompt: PromptBlock[]; tools: { name: string; origin: string }[] }
  /** A turn that waited starts again with `resumed`, and with the same `input`. */
  | { type: "turn_start"; input: string; resumed?: boolean }
  /** A model call: the system prompt, the first `kept` messages of the last call, then `messages`. */
  | { type: "request"; model: string; kept: number; messages: Message[] }
  /** One attempt at a model call. A `background` call is outside history: a summary, or a layer's `ask`. */
  | { type: "model_start"; id: string; model: string; provider: string; background: boolean }
  | { type: "model_end"; id: string; usage?: Usage; cost?: number; error?: string; errorKind?: ErrorKind }
  | { type: "reasoning"; text: string }
  | { type: "text"; text: string }
  /** The attempt failed and another follows. Drop the text and reasoning seen since the last `request`. */
  | { type: "retry"; attempt: number; delayMs: number; reason: string }
  | { type: "reply"; message: Message }
  /** The answer that was just streamed is not accepted, and the model goes back to work. Drop its text. */
  | { type: "discard" }
  /** What one model call used. `cost` is an estimate in US dollars, if the price is known. */
  | { type: "usage"; usage: Usage; background: boolean; cost?: number }
  | { type: "tool_start"; id: string; name: string; args: unknown }
  | { type: "tool_progress"; id: string; name: string; line: string }
  | ({ type: "tool_end"; id: string; name: string; ms: number } & ToolResult)
  /** A note is text that the software adds for the model. A notice is text for the user. */
  | { type: "note"; origin: string; text: string }
  | { type: "notice"; text: string }
  /** A note with `wake: true` has arrived. If no turn is running, `agent.continue()` lets the model read it. */
  | { type: "note_waiting"; origin: string }
  /** Sizes are estimates, in tokens. */
  | { type: "compress"; before: number; after: number; summarised: boolean }
  | { type: "child"; id: string; event: AgentEvent }
  /** Every `turn_start` has one. If the turn throws, its `stopReason` is "error", and `error` is the message. */
  | ({ type: "turn_end"; error?: string; errorKind?: ErrorKind } & TurnResult);
// #endregion events

export type Emit = (event: AgentEvent) => void;

export interface PromptBlock {
  origin: string;
  text: string;
}

export interface ToolResult {
  /** A call that is "waiting" has not run, and has no result in history yet. */
  outcome: "ok" | "error" | "denied" | "interrupted" | "waiting";
  /** What the model reads. */
  text: string;
  images?: Image[];
  /** The name of the layer that denied the call. */
  deniedBy?: string;
  /** The tool ran, but what it ran failed. For example, a command exited with an error. */
  failed?: boolean;
  /** What the tool changed, as a unified diff. This is for the user, and the model does not get it. */
  diff?: string;
  /** Compression keeps this result until the turn ends. */
  keep?: boolean;
}

/** If a turn waits, `run` and each `resume` count only their own model calls, tokens and cost. */
export interface TurnResult<Output = unknown> {
  text: string;
  /** Only the `turn_end` event can have "error", because `run` throws then. */
  stopReason: "done" | "waiting" | "budget" | "interrupted" | "error";
  /** How many model calls the turn took. */
  steps: number;
  usage: Usage;
  /** An estimate in US dollars. It is missing unless the price of every model call was known. */
  cost?: number;
  /** The calls to decide with `agent.resume`, when `stopReason` is "waiting". */
  waiting?: WaitingCall[];
  /** The validated answer, when the agent has the `output` option and `stopReason` is "done". */
  output?: Output;
}

export interface WaitingCall {
  id: string;
  name: string;
  args: Record<string, unknown>;
}

export const NO_USAGE: Usage = Object.freeze({ input: 0, output: 0, cached: 0 });

export function addUsage(a: Usage, b: Usage): Usage {
  return { input: a.input + b.input, output: a.output + b.output, cached: a.cached + b.cached };
}

/** The result of a turn in which the model was never called. */
export function emptyResult(stopReason: TurnResult["stopReason"]): TurnResult {
  return { text: "", stopReason, steps: 0, usage: NO_USAGE };
}
