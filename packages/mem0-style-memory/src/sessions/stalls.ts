/**
 * Keeps a locked or stalled database from freezing the agent.
 *
 * Each hook, tool and command of the layer is watched. When one of the session's database operations has been waiting
 * for too long, or the user interrupts, we stop waiting. The work goes on in the background, so a turn is still saved
 * if the database comes back in time.
 */

import { type Command, ConfigError, type Layer, type Session, type Tool } from "@mini-hermes/five-module/layer";
import type { SessionMemories, SessionMemory } from "./session-memory.ts";

type Hook = "open" | "prompt" | "beforeTurn" | "afterTurn" | "afterUndo" | "status" | "sessionDeleted" | "close";
type MemoryLayer = Layer & Required<Pick<Layer, Hook>> & { tools: Tool[]; commands: Command[] };

const STALLED = Symbol("stalled");
const CHECK_EVERY_MS = 100;
/** At exit, unfinished writes get this many times the usual wait, because they are lost if we stop. */
const CLOSE_WAIT_FACTOR = 2;

export function continueIfDatabaseStalls(layer: MemoryLayer, memories: SessionMemories): Layer {
  // The sessions whose user has been told about the current stall.
  const reported = new WeakSet<Session>();

  /** Returns STALLED if it stopped waiting. `failure` starts the notice that is shown if the work fails after that. */
  async function attempt<T>(session: Session, start: () => T | Promise<T>, failure?: string, signal?: AbortSignal) {
    const memory = memories.of(session);
    const work = Promise.resolve(start());
    const result = await waitUnlessStalled(work, memory, memory.databaseWaitMs, signal);
    if (result !== STALLED) {
      if (!memory.unfinished.size) reported.delete(session);
      return result;
    }

    if (!reported.has(session) && !signal?.aborted) {
      reported.add(session);
      session.notice(`${describeStall(memory)} Continuing without memory until it is available again.`);
    }
    const unfinished: Promise<unknown> = work
      .catch((error: Error) => failure && session.notice(`${failure} ${error.message}`))
      .finally(() => memory.unfinished.delete(unfinished));
    memory.unfinished.add(unfinished);
    return STALLED;
  }

  /** For tools and commands, whose caller must learn that there is no result. */
  async function attemptOrThrow<T>(session: Session, start: () => T | Promise<T>, signal?: AbortSignal): Promise<T> {
    const result = await attempt(session, start, "A memory request could not be completed.", signal);
    if (result !== STALLED) return result;
    signal?.throwIfAborted();
    const next = "A change will still be made if the database is available within a minute. Check again later.";
    throw new ConfigError(`${describeStall(memories.of(session))} ${next}`);
  }

  return {
    ...layer,
    tools: layer.tools.map((tool) => ({
      ...tool,
      run: (args, context) => attemptOrThrow(context.session, () => tool.run(args, context), context.signal),
    })),
    commands: layer.commands.map((command) => ({
      ...command,
      run: (args, context) => attemptOrThrow(context.session, () => command.run(args, context), context.signal),
    })),
    async open(session) {
      memories.open(session);
      await attempt(session, () => layer.open(session));
    },
    async prompt(session) {
      const text = await attempt(session, () => layer.prompt(session));
      if (text !== STALLED) return text;
      // If this finished later, it would record the resident facts as shown. Cancelled, they arrive as a note instead.
      memories.of(session).index.db.cancel();
      return "";
    },
    async beforeTurn(turn) {
      await attempt(turn.session, () => layer.beforeTurn(turn), undefined, turn.signal);
    },
    async afterTurn(turn) {
      await attempt(turn.session, () => layer.afterTurn(turn), "A turn was not saved to memory.", turn.signal);
    },
    async afterUndo(event, session) {
      await attempt(session, () => layer.afterUndo(event, session), "Memory could not mark the work as undone.");
    },
    async sessionDeleted(id, session) {
      await attempt(session, () => layer.sessionDeleted(id, session), `Session ${id} was not erased from memory.`);
    },
    async status(session) {
      const text = await attempt(session, () => layer.status(session));
      return text === STALLED ? describeStall(memories.of(session)) : text;
    },
    async close(session) {
      const memory = memories.of(session);
      const closing = Promise.all(memory.unfinished).then(() => layer.close(session));
      try {
        const result = await waitUnlessStalled(closing, memory, CLOSE_WAIT_FACTOR * memory.databaseWaitMs);
        if (result === STALLED) memory.index.db.cancel({ forGood: true });
        await closing;
      } finally {
        await memory.index.db.close();
      }
    },
  };
}

/** Time spent on an embedder or a model does not count. Only a database operation that does not finish does. */
async function waitUnlessStalled<T>(work: Promise<T>, { index }: SessionMemory, waitMs: number, signal?: AbortSignal) {
  let timer: NodeJS.Timeout | undefined;
  const stalled = new Promise<typeof STALLED>((resolve) => {
    let wasStalled = false;
    timer = setInterval(() => {
      // Two checks in a row must agree. If our own process was busy or suspended, the operation can finish in between.
      const isStalled = index.db.isStalledFor(waitMs);
      if ((isStalled && wasStalled) || signal?.aborted) resolve(STALLED);
      wasStalled = isStalled;
    }, CHECK_EVERY_MS);
  });
  try {
    return await Promise.race([work, stalled]);
  } finally {
    clearInterval(timer);
  }
}

function describeStall({ index }: SessionMemory): string {
  return `The memory database ${index.db.name} is locked by another process or is not answering.`;
}
