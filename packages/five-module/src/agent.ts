/** `createAgent`: the handle that a program holds. It keeps one session open, and does one thing at a time to it. */
import { cpSync, existsSync } from "node:fs";
import { ConfigError, type ModelOptions } from "@mini-hermes/core-loop";
import { manyListeners, underSignals } from "./abort.ts";
import { type Conversation, openConversation } from "./conversation.ts";
import type { Emit, ToolResult, TurnResult, Usage } from "./events.ts";
import { isFromUser, type Message } from "./messages.ts";
import type { AgentOptions } from "./options.ts";
import { notifyLayers } from "./seam/hooks.ts";
import type { Command } from "./seam/layer.ts";
import type { Note, Session } from "./seam/session.ts";
import type { Tool } from "./seam/tool.ts";
import { sessionOf } from "./sessions/format.ts";
import { recordsUpTo } from "./sessions/records.ts";
import { deleteSession } from "./sessions/store.ts";
import { type Branch, setUp } from "./setup.ts";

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

export function createAgent(options: AgentOptions = {}): Agent {
  // A listener's bug must not leave a call unanswered, so its error is thrown once history is whole again.
  const listenerErrors: unknown[] = [];
  const emit: Emit = (event) => {
    try {
      options.onEvent?.(event);
    } catch (error) {
      listenerErrors[0] ??= error;
    }
  };
  const closing = manyListeners();
  const setup = setUp(options, emit, closing.signal);
  const { layers, models, notice } = setup;

  /** Kept by id, so that a note for a session that was left is there on return. */
  const inboxes = new Map<string, Note[]>();
  let current: Promise<Conversation> | undefined;
  let running: AbortController | undefined;
  let queue: Promise<unknown> = Promise.resolve();
  let closed: Promise<void> | undefined;

  // #region take-over
  /** Interrupts whatever is running, waits until it has left history whole, and then does the work. */
  function takeOver<T>(signal: AbortSignal | undefined, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    if (closed) return Promise.reject(new ConfigError("This agent is closed. Create a new one."));
    running?.abort();
    const earlier = queue;
    const result = underSignals([signal], async (controller) => {
      running = controller;
      try {
        await earlier;
        const value = await work(controller.signal);
        if (listenerErrors.length) throw listenerErrors.pop();
        return value;
      } finally {
        if (running === controller) running = undefined;
      }
    });
    queue = result.catch(() => {});
    return result;
  }
  // #endregion take-over

  function conversation(): Promise<Conversation> {
    current ??= start(options.sessionId).catch((error) => {
      current = undefined;
      throw error;
    });
    return current;
  }

  async function start(id?: string, branch?: Branch, copyOf?: string): Promise<Conversation> {
    const log = setup.openLog(id, branch);
    const inbox = inboxes.get(log.id) ?? [];
    inboxes.set(log.id, inbox);
    try {
      if (copyOf && existsSync(copyOf)) cpSync(copyOf, log.folder.path(), { recursive: true });
      return await openConversation(setup, log, inbox);
    } catch (error) {
      log.close();
      throw error;
    }
  }

  /** The old session is released only once the new one has opened, so a failed switch changes nothing. */
  async function switchTo(opening: Promise<Conversation>): Promise<Conversation> {
    const next = await opening;
    await release();
    current = Promise.resolve(next);
    return next;
  }

  async function release(): Promise<void> {
    const old = await current?.catch(() => undefined);
    old?.store.deliverNotes();
    old?.log.close();
  }

  async function branchOff(reason: Branch["reason"], count?: number): Promise<Conversation> {
    const { log } = await conversation();
    const records = count === undefined ? [] : recordsUpTo(log.records, count);
    const copyOf = count === undefined ? undefined : log.folder.pathIfUsed();
    return switchTo(start(undefined, { parent: log.id, reason, records }, copyOf));
  }

  return {
    run: (prompt, { signal } = {}) => takeOver(signal, async (stop) => (await conversation()).loop.run(prompt, stop)),

    close() {
      closed ??= takeOver(undefined, async () => {
        await current?.catch(() => {});
        // Before `closing` fires, since a layer may still need the model to finish its background work.
        for (const session of setup.opened) await notifyLayers(layers, (layer) => layer.close?.(session), notice);
        closing.abort();
        await release();
      });
      return closed;
    },

    async inspect() {
      const { session, store, runner, commands } = await conversation();
      const { messages, usage, tokens: contextTokens } = store;
      async function status(): Promise<{ layer: string; text: string }[]> {
        const lines: { layer: string; text: string }[] = [];
        const add = async (layer: (typeof layers)[number]): Promise<void> => {
          const text = await layer.status?.(session);
          if (text) lines.push({ layer: layer.name, text: session.mask(text) });
        };
        await notifyLayers(layers, add, notice);
        return lines;
      }
      return { session, messages: [...messages], tools: runner.tools, commands, usage, contextTokens, status };
    },

    async callTool(name, args, { signal } = {}) {
      const { runner } = await conversation();
      return underSignals([signal, closing.signal], (controller) => runner.call(name, args, controller.signal));
    },

    model() {
      const { provider, name, baseURL, contextWindow } = models.active();
      return { provider, name, baseURL, contextWindow };
    },
    useModel: models.use,

    open: (id) =>
      takeOver(undefined, async () => {
        const open = await current?.catch(() => undefined);
        if (open && id && open.session.id === sessionOf(id)) return open.session;
        return (await switchTo(start(id))).session;
      }),

    fork: (count) =>
      takeOver(undefined, async () => {
        const { length } = (await conversation()).store.messages;
        if (count !== undefined && !(Number.isInteger(count) && count >= 0 && count <= length)) {
          throw new ConfigError(`There is no message ${count}: this session has ${length}. Fork at one of those.`);
        }
        return (await branchOff("fork", count ?? length)).session;
      }),

    reset: () => takeOver(undefined, async () => (await branchOff("reset")).session),

    retry: ({ signal } = {}) =>
      takeOver(signal, async (stop) => {
        const { messages } = (await conversation()).store;
        const last = messages.findLast(isFromUser);
        if (!last) throw new ConfigError("There is nothing to retry. Send a message first.");
        return (await branchOff("retry", messages.lastIndexOf(last))).loop.run(last.content, stop);
      }),

    compress: ({ signal } = {}) =>
      takeOver(signal, async (stop) => (await conversation()).store.compress("asked", stop)),

    deleteSession: (wanted) =>
      takeOver(undefined, async () => {
        const id = sessionOf(wanted);
        if (!options.sessions) throw new ConfigError("This agent stores nothing. Give it a session store first.");
        // Throws if there is no such session, before the open one is given up.
        options.sessions.lineage(id);
        if ((await conversation()).session.id === id) await switchTo(start());
        deleteSession(options.sessions.dir, id);
        inboxes.delete(id);
        const { session } = await conversation();
        await notifyLayers(layers, (layer) => layer.sessionDeleted?.(id, session), notice);
      }),
  };
}
