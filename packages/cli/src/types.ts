/** The interfaces through which the parts of the command talk to each other. */
import type { Agent, AgentEvent, SessionStore, TurnResult } from "@mini-hermes/five-module";
import type { McpOptions } from "@mini-hermes/mcp";
import type { Prompter } from "./dialogues/prompter.ts";
import type { Flags } from "./flags.ts";
import type { EventRecord } from "./record.ts";
import type { ModelFlags } from "./setup/choose-model.ts";
import type { Settings } from "./setup/settings-schema.ts";

/** A running agent, together with what the commands need to know about how it was started. */
export interface App extends Pick<FrontEnd, "kind" | "prompter"> {
  agent: Agent;
  sessions: SessionStore;
  flags: Flags;
  settings: Settings;
  record: EventRecord;
  /** The flags that would select the model in use. It is undefined until `/model` changes the model. */
  modelChoice?: ModelFlags;
  /** The most model calls that one message of the user can lead to. */
  maxSteps: number;
  /** Values to mask in error messages. */
  secrets: string[];
  notice(text: string): void;
}

/** How the command talks to the user: a one-shot run, either kind of REPL, or an editor. */
export interface FrontEnd {
  kind: "one-shot" | "repl" | "editor";
  view: Pick<View, "event">;
  /** Undefined when nobody can answer a question, as in a script. */
  prompter: Prompter | undefined;
  /** Fires when the program must exit. */
  signal: AbortSignal;
  /** The MCP servers that the editor has configured. */
  mcpServers?: McpOptions["servers"];
}

/** A REPL. It is created before the agent, because a layer may ask a question while the agent opens. */
export interface ReplFrontEnd extends Pick<FrontEnd, "prompter"> {
  view: View;
  /** Reads and handles input until the user leaves or `exitSignal` fires. */
  run(app: App, exitSignal: AbortSignal): Promise<void>;
  close(): Promise<void>;
}

export interface View {
  event(event: AgentEvent): void;
  /** Shows the output of a slash command. */
  print(text: string): void;
  error(text: string): void;
}

/** A slash command. Those that layers add are wrapped in this shape too. */
export interface CliCommand {
  /** The command's name and then its aliases, without the slash. */
  names: string[];
  usage?: string;
  description: string;
  /**
   * What happens when the command is typed during a turn. By default it interrupts the turn.
   * `runNow` runs it at the same time as the turn, `wait` runs it after the turn, and `stopAll` stops the turn and
   * every command that is running or waiting.
   */
  duringTurn?: "runNow" | "wait" | "stopAll";
  /** The arguments of a layer's command may be a task for the model, so piped text is allowed with them. */
  isFromLayer?: boolean;
  run(args: string, app: App, signal: AbortSignal): Promise<string | Outcome> | string | Outcome;
}

/** The result of handling one line of input. */
export interface Outcome {
  /** Set when a turn ran. The view has already shown the turn through its events. */
  turn?: TurnResult;
  text?: string;
  /** A command asks for a turn with this message. */
  prompt?: string;
  /** A tool that the user called directly failed, and `text` says why. */
  failed?: boolean;
  /** What the REPL does next: exit, clear the screen, or show the end of the session that is now open. */
  next?: "exit" | "clear" | "recap";
}
