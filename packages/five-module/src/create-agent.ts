/** `createAgent`: the five modules behind a handle. What each method promises is in `agent.ts`. */
import { ConfigError } from "@mini-hermes/core-loop";
import { manyListeners, underSignals, unlessAborted } from "./abort.ts";
import type { Agent, Inspection } from "./agent.ts";
import type { Conversation } from "./conversation.ts";
import { type Emit, NO_USAGE, type TurnResult } from "./events.ts";
import { isFromUser } from "./messages.ts";
import type { AgentOptions } from "./options.ts";
import { notifyLayers } from "./seam/hooks.ts";
import type { Layer } from "./seam/layer.ts";
import { sessionOf } from "./sessions/format.ts";
import { deleteSession } from "./sessions/store.ts";
import { switchboard } from "./sessions/switchboard.ts";
import { setUp } from "./setup.ts";
import { takingOver } from "./take-over.ts";

/** Builds an agent. It opens no session and calls no model until it is first used. */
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
  const sessions = switchboard(setup, options.sessionId);
  const takeOver = takingOver();
  let closed: Promise<void> | undefined;

  async function act<T>(work: (signal: AbortSignal) => Promise<T>, signal?: AbortSignal): Promise<T> {
    if (closed) throw new ConfigError("This agent is closed. Create a new one.");
    try {
      const value = await takeOver(signal, work);
      if (listenerErrors.length) throw listenerErrors[0];
      return value;
    } finally {
      listenerErrors.length = 0;
    }
  }

  async function turn(prompt: string, stop: AbortSignal, callers?: AbortSignal): Promise<TurnResult> {
    // A layer may be slow to open. The caller can give up waiting, but a redirect must not drop the message.
    const open = await (callers ? unlessAborted(callers, sessions.current) : sessions.current());
    return open?.loop.run(prompt, stop) ?? { text: "", stopReason: "interrupted", steps: 0, usage: NO_USAGE };
  }

  return {
    run: (prompt, { signal } = {}) => act((stop) => turn(prompt, stop, signal), signal),

    close() {
      closed ??= act(async () => {
        await sessions.settled();
        // Before `closing` fires, since a layer may still need the model to finish its background work.
        for (const session of setup.opened) await notifyLayers(layers, (layer) => layer.close?.(session), notice);
        closing.abort();
        await sessions.release();
      });
      return closed;
    },

    inspect: async () => inspection(await sessions.current(), layers),

    async callTool(name, args, { signal } = {}) {
      const { runner } = await sessions.current();
      return underSignals([signal, closing.signal], (controller) => runner.call(name, args, controller.signal));
    },

    model() {
      const { provider, name, baseURL, contextWindow } = models.active();
      return { provider, name, baseURL, contextWindow };
    },
    useModel: models.use,

    open: (id) => act(async () => (await sessions.open(id)).session),
    reset: () => act(async () => (await sessions.branch("reset")).session),
    compress: ({ signal } = {}) =>
      act(async (stop) => (await sessions.current()).store.compress("asked", stop), signal),

    fork: (count) =>
      act(async () => {
        const { length } = (await sessions.current()).store.messages;
        if (count !== undefined && !(Number.isInteger(count) && count >= 0 && count <= length)) {
          throw new ConfigError(`There is no message ${count}: this session has ${length}. Fork at one of those.`);
        }
        return (await sessions.branch("fork", count ?? length)).session;
      }),

    retry: ({ signal } = {}) =>
      act(async (stop) => {
        const { messages } = (await sessions.current()).store;
        const last = messages.findLast(isFromUser);
        if (!last) throw new ConfigError("There is nothing to retry. Send a message first.");
        return (await sessions.branch("retry", messages.lastIndexOf(last))).loop.run(last.content, stop);
      }, signal),

    deleteSession: (wanted) =>
      act(async () => {
        const id = sessionOf(wanted);
        if (!options.sessions) throw new ConfigError("This agent stores nothing. Give it a session store first.");
        // Throws if there is no such session, before the open one is given up.
        options.sessions.lineage(id);
        const open = await sessions.current();
        const { session } = open.session.id === id ? await sessions.open() : open;
        deleteSession(options.sessions.dir, id);
        await notifyLayers(layers, (layer) => layer.sessionDeleted?.(id, session), notice);
      }),
  };
}

function inspection({ session, store, runner, commands }: Conversation, layers: Layer[]): Inspection {
  return {
    session,
    messages: [...store.messages],
    tools: runner.tools,
    commands,
    usage: store.usage,
    contextTokens: store.gauge.tokens(),
    async status() {
      const lines: { layer: string; text: string }[] = [];
      const add = async (layer: Layer): Promise<void> => {
        const text = await layer.status?.(session);
        if (text) lines.push({ layer: layer.name, text: session.mask(text) });
      };
      await notifyLayers(layers, add, session.notice);
      return lines;
    },
  };
}
