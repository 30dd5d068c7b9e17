// #from layers
/** A layer adds a capability to the agent without changing the loop. Every member is optional. */
import type { Effect, Tool } from "./tools.ts";

export interface Layer {
  tools?: Tool[];
  /** Returns text for the system prompt. It is called once, when the agent starts. */
  systemPrompt?(): string | undefined;
  /** Returns text to send with the user's message. */
  beforeTurn?(prompt: string): string | undefined;
  /** Returns a reason to deny the call, or nothing to allow it. The model reads the reason. */
  // #before approval: guard?(call: Call): string | undefined;
  guard?(call: Call): string | undefined | Promise<string | undefined>;
  // #from path-rules
  /** Returns true for a file that `search` must leave out. The path is absolute. */
  hides?(path: string): boolean;
  // #end
  /** Called when a tool has returned its result. */
  afterTool?(call: Call, result: string): void;
  /** Called when the user has the answer. */
  afterTurn?(prompt: string): Promise<void>;
}

/** A tool call whose arguments have been checked. */
export interface Call {
  name: string;
  args: unknown;
  effects?: Effect[]; // #from approval
  // #from path-rules
  /** A guard that cannot judge the call sets this. The user is then shown it, and is always asked. */
  warning?: string;
  // #end
}
