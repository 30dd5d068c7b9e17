/** What another loop gives `mountLayers`, and what it gets back. */
import type { Tool as CoreTool } from "@mini-hermes/core-loop";
import type { Emit } from "../events.ts";
import type { ToolDefinition } from "../tool-runner/tool-runner.ts";
import type { Command } from "./command.ts";
import type { Saved } from "./saved.ts";
import type { Session } from "./session.ts";
import type { Tool, ToolContext } from "./tool.ts";

export interface Host extends Partial<Pick<Session, "id" | "userId" | "cwd" | "home" | "dir" | "ask" | "spawn">> {
  /** Your own tools, to be offered and guarded with the layers'. */
  tools?: Tool[];
  /** What `save()` returned, to go on with that conversation. */
  saved?: Saved;
  /** Values to mask like keys. */
  secrets?: string[];
  onEvent?: Emit;
}

export interface MountedTool extends Pick<Tool, "name" | "description" | "jsonSchema"> {
  /**
   * Takes the arguments as an object or as JSON text. Never throws: a denial or an error is the result.
   * A later argument with a `signal` or an `abortSignal` interrupts it, so an SDK can call it as it is.
   */
  execute(args: unknown, ...context: unknown[]): Promise<string>;
}

export interface Mounted {
  /** Add this to your system prompt. */
  prompt: string;
  tools: MountedTool[];
  /** The same tools, as a Chat Completions request lists them. */
  definitions: ToolDefinition[];
  /** Runs the tool that the model named. An unknown name is a result too. */
  call(name: string, args: unknown, options?: { signal?: AbortSignal }): Promise<string>;
  commands: Command[];
  session: Session;
  /** Puts one of your own tools behind the layers' guards. */
  wrap(tool: Tool): MountedTool;
  /** The same for a tool in your SDK's own format: use the result as its `execute`. */
  guarded<Args, Rest extends unknown[]>(
    tool: Pick<CoreTool<ToolContext, Args>, "name" | "effects" | "command" | "alone">,
    run: (args: Args, ...rest: Rest) => unknown,
  ): (args: Args, ...rest: Rest) => Promise<string>;
  /** Returns the messages to add to your history: the layers' notes, then the user's own. */
  beforeTurn(input: string, options?: { signal?: AbortSignal }): Promise<{ role: "user"; content: string }[]>;
  afterTurn(answer: string): Promise<void>;
  /** Plain JSON. Keep it beside your history. */
  save(): Saved;
  /** Tells the layers that this conversation is over. Others that share them go on. */
  close(): Promise<void>;
}
