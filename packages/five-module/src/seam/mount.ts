/**
 * Layers in somebody else's loop. `mountLayers` gives one conversation's prompt text, tools and turn hooks,
 * and runs every call through the same ToolRunner, guards and scheduler as our own agent.
 */
import { randomUUID } from "node:crypto";
import { ConfigError } from "@mini-hermes/core-loop";
import { underSignals } from "../abort.ts";
import type { Emit } from "../events.ts";
import { type Message, noteMessage } from "../messages.ts";
import { secretsOf } from "../secrets.ts";
import { ToolRunner } from "../tool-runner/tool-runner.ts";
import { isVisibleTo, joinBlocks, lastOfEachName, layerBlocks, notifyLayers, openLayers } from "./hooks.ts";
import type { Command, Layer, Turn } from "./layer.ts";
import { locate, temporaryFolder } from "./places.ts";
import type { Session } from "./session.ts";
import { stateOver } from "./state.ts";
import type { Tool } from "./tool.ts";

export interface Host extends Partial<Pick<Session, "id" | "userId" | "cwd" | "home" | "dir" | "ask" | "spawn">> {
  /** What `save()` returned, to go on with that conversation. */
  saved?: Saved;
  /** Values to mask like keys. */
  secrets?: string[];
  onEvent?: Emit;
}

export interface MountedTool extends Pick<Tool, "name" | "description" | "jsonSchema"> {
  /** Takes the arguments as an object or as JSON text. Never throws: a denial or an error is the result. */
  execute(args: unknown, options?: { signal?: AbortSignal }): Promise<string>;
}

export interface Mounted {
  /** Add this to your system prompt. */
  prompt: string;
  tools: MountedTool[];
  commands: Command[];
  session: Session;
  /** Puts one of your own tools behind the layers' guards. */
  wrap(tool: Tool): MountedTool;
  /** Returns the messages to add to your history: the layers' notes, then the user's own. */
  beforeTurn(input: string): Promise<{ role: "user"; content: string }[]>;
  afterTurn(answer: string): Promise<void>;
  /** Plain JSON. Keep it beside your history. */
  save(): Saved;
  /** Tells the layers that this conversation is over. Others that share them go on. */
  close(): Promise<void>;
}

export interface Saved {
  version: 1;
  id: string;
  dir?: string;
  state: Record<string, unknown>;
  /** The origins of the notes so far, and the notes that the host has yet to receive. */
  origins: string[];
  pending: string[];
}

export async function mountLayers(given: Layer[], host: Host = {}): Promise<Mounted> {
  const { saved, userId, ask, spawn, onEvent: emit = () => {} } = host;
  if (saved && saved.version !== 1) {
    throw new ConfigError(`The saved state has format version ${saved.version}; this release reads 1. Upgrade.`);
  }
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

  const { tools, commands } = await openLayers(layers, session);
  const runner = new ToolRunner(tools, { session, layers, secrets, emit });
  const wrap = (tool: Tool): MountedTool => ({
    name: tool.name,
    description: tool.description,
    jsonSchema: tool.jsonSchema,
    async execute(args, options) {
      const { text } = await underSignals([options?.signal], ({ signal }) => runner.call(tool, args, signal));
      // In mid-turn, a tool result is the only way into the host's history.
      return [text, ...pending.splice(0)].join("\n\n");
    },
  });

  let turn: Turn | undefined;
  return {
    prompt: joinBlocks(await layerBlocks(layers, session)),
    tools: tools.map(wrap),
    commands,
    session,
    wrap,
    async beforeTurn(typed) {
      const input = secrets.mask(typed);
      const begun: Turn = { session, input, signal: new AbortController().signal, messages: [], text: "" };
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
      dir: dir ?? folder.pathIfUsed(),
      state: Object.fromEntries(values),
      origins: [...origins],
      pending: [...pending],
    }),
    async close() {
      await notifyLayers(layers, (layer) => layer.close?.(session), session.notice);
      folder.tidy();
    },
  };
}
