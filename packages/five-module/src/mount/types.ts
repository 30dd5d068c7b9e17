/** What another loop gives `mountLayers`, and what it gets back. */
import type { Tool as CoreTool } from "@mini-hermes/core-loop";
import type { CheckOptions } from "../guards.ts";
import type { Turn } from "../layer-hooks.ts";
import type { Emit, ToolResult } from "../types/events.ts";
import type { ToolDefinition } from "../types/messages.ts";
import type { Command, Session } from "../types/session.ts";
import type { Tool, ToolContext } from "../types/tool.ts";

export interface Host extends Partial<Pick<Session, "id" | "userId" | "cwd" | "home" | "dir" | "ask" | "spawn">> {
  /** Your own tools, to be offered and guarded with the layers'. */
  tools?: Tool[];
  /** What `save()` returned, to go on with that conversation. */
  saved?: Saved;
  /** Values to mask like keys. */
  secrets?: string[];
  /** Environment variables that commands get although their names look like keys. */
  passEnv?: string[];
  onEvent?: Emit;
}

export interface MountedTool extends Pick<Tool, "name" | "description" | "jsonSchema"> {
  /**
   * Takes the arguments as an object or as JSON text. Never throws: a denial or an error is the result.
   * A later argument with a `signal` or an `abortSignal` interrupts it, so an SDK can call it as it is.
   */
  execute(args: unknown, ...context: unknown[]): Promise<string>;
}

export interface CallOptions extends Pick<CheckOptions, "canWait" | "checked"> {
  id?: string;
  signal?: AbortSignal;
  /** True once a person has approved this waiting call. */
  approved?: boolean;
}

export interface Mounted {
  /** Add this to your system prompt. */
  prompt: string;
  tools: MountedTool[];
  /** The same tools, as a Chat Completions request lists them. */
  definitions: ToolDefinition[];
  /** Runs the tool that the model named. The result includes what `afterTool` hooks add. An unknown name is a result too. */
  call(name: string, args: unknown, options?: { signal?: AbortSignal }): Promise<string>;
  /** Like `call`, with the outcome too. With `canWait`, a call that needs approval is "waiting" and is not denied. */
  run(tool: string | Tool, args: unknown, options?: CallOptions): Promise<ToolResult>;
  /** Asks the layers about a call without running it. If it returns undefined, run the call with `checked`. */
  check(tool: string | Tool, args: unknown, options?: CallOptions): Promise<ToolResult | undefined>;
  commands: Command[];
  session: Session;
  /** Puts one of your own tools behind the layers' guards. */
  wrap(tool: Tool): MountedTool;
  /** The same for a tool in your SDK's own format: use the result as its `execute`. */
  guarded<Args, Rest extends unknown[]>(
    tool: Pick<CoreTool<ToolContext, Args>, "name" | "effects" | "command"> & Pick<Tool, "alone">,
    run: (args: Args, ...rest: Rest) => unknown,
  ): (args: Args, ...rest: Rest) => Promise<string>;
  /** Returns the messages to add to your history: the layers' notes, then the user's own. */
  beforeTurn(input: string, options?: { signal?: AbortSignal }): Promise<{ role: "user"; content: string }[]>;
  /**
   * Call this when the model replies without a tool call. If it returns text, a layer objects to that answer: add the
   * text as a user message and call the model again, within your own limit on model calls.
   */
  beforeAnswer(answer: string): Promise<string | undefined>;
  afterTurn(answer: string): Promise<void>;
  status(): Promise<{ layer: string; text: string }[]>;
  /** Call this when the user deletes a conversation, so that layers such as memory delete what they keep of it. */
  sessionDeleted(id: string): Promise<void>;
  /** Plain JSON. Keep it beside your history. */
  save(): Saved;
  /** Tells the layers that this conversation is over. Other conversations can go on using them. */
  close(): Promise<void>;
}

/** Another loop keeps its own history. This is the rest of a conversation: what the layers know about it. */
export interface Saved {
  version: 1;
  id: string;
  userId?: string;
  dir?: string;
  state: Record<string, unknown>;
  /** The origins of all the notes so far. */
  origins: string[];
  /** The notes that the other loop has not received yet. */
  pending: string[];
  /** The turn that has begun and not ended, such as one that waits for an approval. */
  turn?: Pick<Turn, "input" | "messages">;
}
