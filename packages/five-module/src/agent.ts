/** The handle that a program holds. It keeps one session open, and does one thing at a time to it. */
import type { ModelOptions } from "@mini-hermes/core-loop";
import type { ToolResult, TurnResult, Usage } from "./events.ts";
import type { Message } from "./messages.ts";
import type { Command } from "./seam/command.ts";
import type { Session } from "./seam/session.ts";
import type { Tool } from "./seam/tool.ts";

type Interruptible = { signal?: AbortSignal };

export interface Agent {
  /** One turn. Called while another is running, it interrupts that one and takes over. */
  run(prompt: string, options?: Interruptible): Promise<TurnResult>;
  /** Interrupts what is running, closes the layers and releases the session. */
  close(): Promise<void>;

  /** The open session as it stands. Needs no key. */
  inspect(): Promise<Inspection>;
  /** Runs a tool through the runner and the guards, with no model and outside history. */
  callTool(name: string, args: unknown, options?: Interruptible): Promise<ToolResult>;
  /** The model in use. Throws a `ConfigError` that says what to set if there is none. */
  model(): { provider: string; name: string; baseURL: string; contextWindow: number };
  useModel(model: ModelOptions): void;

  /** Switches to that session, creating it if need be, or to a new one. */
  open(id?: string): Promise<Session>;
  /** Switches to a child session that holds the first `count` messages (default: all). */
  fork(count?: number): Promise<Session>;
  /** Switches to an empty child session. */
  reset(): Promise<Session>;
  /** Sends the user's last message again, in a child session that ends just before it. */
  retry(options?: Interruptible): Promise<TurnResult>;
  /** Summarises the older messages now. Says whether history changed. */
  compress(options?: Interruptible): Promise<boolean>;
  /** Deletes a stored session and tells the layers. If it is the open one, a new one takes its place. */
  deleteSession(id: string): Promise<void>;
}

export interface Inspection {
  session: Session;
  messages: Message[];
  tools: Tool[];
  /** Each with the name of the layer that added it. */
  commands: (Command & { origin: string })[];
  /** Over the whole session, with its children and background calls. */
  usage: Usage;
  /** An estimate of the next request. */
  contextTokens: number;
  /** What each layer has to say about itself. */
  status(): Promise<{ layer: string; text: string }[]>;
}
