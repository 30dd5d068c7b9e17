/**
 * Layers in somebody else's loop. `mountLayers` gives one conversation's prompt text, tools and turn hooks,
 * and runs every call through the same ToolRunner, guards and scheduler as our own agent.
 */
import { randomUUID } from "node:crypto";
import { ConfigError, type Tool as CoreTool } from "@mini-hermes/core-loop";
import { underSignals } from "../abort.ts";
import type { Emit } from "../events.ts";
import { isObject } from "../json.ts";
import { type Message, noteMessage } from "../messages.ts";
import { secretsOf } from "../secrets.ts";
import { type ToolDefinition, ToolRunner } from "../tool-runner/tool-runner.ts";
import { isVisibleTo, joinBlocks, lastOfEachName, layerBlocks, notifyLayers, openLayers } from "./hooks.ts";
import type { Command, Layer, Turn } from "./layer.ts";
import { locate, temporaryFolder } from "./places.ts";
import type { Session } from "./session.ts";
import { stateOver } from "./state.ts";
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

export interface Saved {
  version: 1;
  id: string;
  userId?: string;
  dir?: string;
  state: Record<string, unknown>;
  /** The origins of the notes so far, and the notes that the host has yet to receive. */
  origins: string[];
  pending: string[];
}

export async function mountLayers(given: Layer[], host: Host = {}): Promise<Mounted> {
  const { saved, userId = saved?.userId, ask, spawn, onEvent: emit = () => {} } = host;
  if (saved) checkSaved(saved, userId);
  const layers = lastOfEachName(given);
  const secrets = secretsOf(host.secrets);
  const values = new Map(Object.entries(saved?.state ?? {}));
  const origins = new Set(saved?.origins);
  const pending = [...(saved?.pending ?? [])];
  const folder = temporaryFolder();
  const dir = host.dir ?? saved?.dir;

  const session: Session = {
    ...locate(host),
    id: host.id ?? saved?.id ?? randomUUID(),
    userId,
    depth: 0,
    get dir() {
      return dir ?? folder.path();
    },
    state: stateOver(values),
    note(note) {
      origins.add(note.origin);
      pending.push(secrets.mask(noteMessage(note).content));
    },
    hasNote: (origin) => origins.has(origin),
    notice: (text) => emit({ type: "notice", text: secrets.mask(text) }),
    visible: (path, part) => isVisibleTo(session, layers, path, part),
    mask: secrets.mask,
    ask: ask && ((prompt, options) => ask(secrets.mask(prompt), options)),
    spawn,
  };

  let closed: Promise<void> | undefined;
  function close(): Promise<void> {
    closed ??= notifyLayers(layers, (layer) => layer.close?.(session), session.notice).then(folder.tidy);
    return closed;
  }
  // The caller never gets a mount to close, so what the earlier layers started is stopped here.
  const giveUp = (error: unknown): Promise<never> => close().then(() => Promise.reject(error));

  const added = await openLayers(layers, session).catch(giveUp);
  const prompt = joinBlocks(await layerBlocks(layers, session).catch(giveUp));
  const tools = lastOfEachName<Tool>([...(host.tools ?? []), ...added.tools]);
  const runner = new ToolRunner(tools, { session, layers, secrets, emit });

  async function call(tool: string | Tool, args: unknown, ...context: unknown[]): Promise<string> {
    const { text } = await underSignals(signalsIn(context), ({ signal }) => runner.call(tool, args, signal));
    // In mid-turn, a tool result is the only way into the host's history.
    return [text, ...pending.splice(0)].join("\n\n");
  }
  function wrap(tool: Tool): MountedTool {
    const { name, description, jsonSchema } = tool;
    return { name, description, jsonSchema, execute: (args, ...context) => call(tool, args, ...context) };
  }

  let turn: Turn | undefined;
  return {
    prompt,
    tools: tools.map(wrap),
    definitions: runner.definitions,
    call,
    commands: added.commands,
    session,
    wrap,
    guarded({ name, effects, command, alone }, run) {
      const described = { name, effects, command, alone, description: "", jsonSchema: {} };
      return (args, ...rest) => call({ ...described, run: (read) => run(read as typeof args, ...rest) }, args, ...rest);
    },
    async beforeTurn(typed, { signal = new AbortController().signal } = {}) {
      const input = secrets.mask(typed);
      const begun: Turn = { session, input, signal, messages: [], text: "" };
      turn = begun;
      await notifyLayers(layers, (layer) => layer.beforeTurn?.(begun), session.notice);
      return [...pending.splice(0), input].map((content) => ({ role: "user", content }));
    },
    async afterTurn(answer) {
      if (!turn) throw new Error("afterTurn was called without a turn. Call beforeTurn with the user's message first.");
      const text = secrets.mask(answer);
      const messages: Message[] = [
        { role: "user", content: turn.input },
        { role: "assistant", content: text },
      ];
      const ended = { ...turn, messages, text };
      turn = undefined;
      await notifyLayers(layers, (layer) => layer.afterTurn?.(ended), session.notice);
    },
    save: () => ({
      version: 1,
      id: session.id,
      userId,
      dir: dir ?? folder.pathIfUsed(),
      state: Object.fromEntries(values),
      origins: [...origins],
      pending: [...pending],
    }),
    close,
  };
}

/** Half-read state could lift a restriction, such as plan mode, so anything doubtful is refused. */
function checkSaved(saved: Saved, userId: string | undefined): void {
  if (saved.version > 1) {
    throw new ConfigError(`The saved state has format version ${saved.version}; this release reads 1. Upgrade.`);
  }
  if (saved.version !== 1 || !isObject(saved.state) || ![saved.origins, saved.pending].every(Array.isArray)) {
    throw new ConfigError("`saved` is not what save() returned. If you stored it as JSON text, parse it first.");
  }
  if (saved.userId !== undefined && saved.userId !== userId) {
    throw new ConfigError("The saved state belongs to another user. Keep one for each conversation.");
  }
}

/** The OpenAI Agents SDK calls it `signal`, and the Vercel AI SDK `abortSignal`. */
function signalsIn(context: unknown[]): AbortSignal[] {
  const found = context.filter(isObject).flatMap(({ signal, abortSignal }) => [signal, abortSignal]);
  return found.filter((each) => each instanceof AbortSignal);
}
