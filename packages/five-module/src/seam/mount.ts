/**
 * Layers in somebody else's loop. `mountLayers` gives one conversation's prompt text, tools and turn hooks,
 * and runs every call through the same ToolRunner, guards and scheduler as our own agent.
 */
import { randomUUID } from "node:crypto";
import { underSignals } from "../abort.ts";
import { isObject } from "../json.ts";
import { type Message, noteMessage } from "../messages.ts";
import { secretsOf } from "../secrets.ts";
import { ToolRunner } from "../tool-runner/tool-runner.ts";
import { isVisibleTo, joinBlocks, lastOfEachName, layerBlocks, notifyLayers, openLayers } from "./hooks.ts";
import type { Host, Mounted, MountedTool } from "./host.ts";
import type { Layer, Turn } from "./layer.ts";
import { locate, temporaryFolder } from "./places.ts";
import { checkSaved } from "./saved.ts";
import type { Session } from "./session.ts";
import { stateOver } from "./state.ts";
import type { Tool } from "./tool.ts";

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

/** The OpenAI Agents SDK calls it `signal`, and the Vercel AI SDK `abortSignal`. */
function signalsIn(context: unknown[]): AbortSignal[] {
  const found = context.filter(isObject).flatMap(({ signal, abortSignal }) => [signal, abortSignal]);
  return found.filter((each) => each instanceof AbortSignal);
}
