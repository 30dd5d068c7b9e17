/** Keeps one session open for an agent, lets one piece of work at a time use it, and switches to other sessions. */
import { ConfigError } from "@mini-hermes/core-loop";
import { sharedAbortController, unlessAborted, withLinkedSignal } from "../base/abort.ts";
import { sessionOf } from "../history/file-format.ts";
import { recordsUpTo } from "../history/records.ts";
import { SessionLog } from "../history/session-log.ts";
import { runHook } from "../layers/run-hooks.ts";
import { type Emit, emptyResult, type TurnResult } from "../types/events.ts";
import type { Note } from "../types/messages.ts";
import type { Session } from "../types/session.ts";
import { type Branch, openWriter, startConversation } from "./conversation.ts";
import type { AgentConfig } from "./options.ts";
import type { Conversation } from "./wiring.ts";

export interface InterruptOptions {
  signal?: AbortSignal;
  /** Lets a tool that is running finish before the earlier turn is interrupted. */
  waitForTool?: boolean;
}

export class SessionManager {
  readonly config: AgentConfig;
  /** Aborted when the agent closes. */
  readonly closing = sharedAbortController();

  private opened: Promise<Conversation> | undefined;
  /** The conversation that opened last. Unlike `opened`, it can be read without waiting for a slow layer. */
  private latest: Conversation | undefined;
  private closed: Promise<void> | undefined;
  private readonly openedSessions: Session[] = [];
  /** Kept by session id, so that a note for a session that the user has left is still there when they return. */
  private readonly waitingNotes = new Map<string, Note[]>();

  private readonly unfinishedWork = new Set<AbortController>();
  private lastWork: Promise<unknown> = Promise.resolve();
  private listenerErrors: unknown[] = [];

  constructor(config: AgentConfig) {
    // An error in the caller's listener must not leave a tool call without a result. We throw it after the work ends.
    const onEvent: Emit = (event) => {
      try {
        config.onEvent(event);
      } catch (error) {
        this.listenerErrors[0] ??= error;
      }
    };
    this.config = { ...config, onEvent };
  }

  /** Interrupts the earlier work, waits until that has left history in a valid state, and then runs this work. */
  async interruptAndRun<T>(options: InterruptOptions, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    if (!this.closed) this.interruptEarlierWork(options.waitForTool);
    return this.runAfterEarlierWork(options, work);
  }

  async runAfterEarlierWork<T>(options: InterruptOptions, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    if (this.closed) throw new ConfigError("This agent is closed. Create a new one.");
    const earlier = this.lastWork;
    const result = withLinkedSignal([options.signal], async (controller) => {
      this.unfinishedWork.add(controller);
      try {
        await earlier;
        const value = await work(controller.signal);
        await this.latest?.log.writer.save();
        if (this.listenerErrors.length) throw this.listenerErrors[0];
        return value;
      } catch (error) {
        // The loop ends its own turn. This is for an error before that, such as a message that cannot be stored.
        this.latest?.modules.context.fail(error);
        throw error;
      } finally {
        this.unfinishedWork.delete(controller);
        this.listenerErrors = [];
      }
    });
    this.lastWork = result.catch(() => {});
    return result;
  }

  /** Like `interruptAndRun`, for a turn in the open session. The first turn opens that session. */
  interruptAndRunTurn(
    options: InterruptOptions,
    turn: (conversation: Conversation, signal: AbortSignal) => Promise<TurnResult>,
  ): Promise<TurnResult> {
    return this.interruptAndRun(options, async (signal) => {
      // A layer may be slow to open. The caller's signal ends the wait, but a newer message must not drop this one.
      const opening = () => this.current();
      const conversation = await (options.signal ? unlessAborted(options.signal, opening) : opening());
      return conversation ? turn(conversation, signal) : emptyResult("interrupted");
    });
  }

  interruptEarlierWork(waitForTool = false): void {
    const earlier = [...this.unfinishedWork];
    const interrupt = (): void => {
      // Work that has finished may have left a background job running on its signal. That job must not be stopped.
      for (const controller of earlier) if (this.unfinishedWork.has(controller)) controller.abort();
    };
    const toolsFinished = async () => (await this.currentIfOpen())?.modules.runner.scheduler.whenNothingRuns();
    if (!waitForTool) interrupt();
    else void toolsFinished().then(interrupt);
  }

  current(): Promise<Conversation> {
    this.opened ??= this.start(this.config.sessionId).catch((error) => {
      this.opened = undefined;
      throw error;
    });
    return this.opened;
  }

  /** Switches to the session with this id. With no id, it switches to a new session. */
  async open(id?: string): Promise<Conversation> {
    const now = await this.currentIfOpen();
    if (now && id && now.session.id === sessionOf(id)) return now;
    return this.switchTo(this.start(id));
  }

  /** Switches to a child of the open session. With `count`, the child gets that many messages, the state and the files. */
  async branch(reason: Branch["reason"], count?: number): Promise<Conversation> {
    const { writer } = (await this.current()).log;
    if (count === undefined) return this.switchTo(this.start(undefined, { parent: writer.id, reason }));
    const copyOf = { records: recordsUpTo(writer.records, count), folder: writer.folder.pathIfUsed() };
    return this.switchTo(this.start(undefined, { parent: writer.id, reason, copyOf }));
  }

  /** Returns the conversation that is open afterwards. That is a new one if the open session was deleted. */
  async delete(id: string): Promise<Conversation> {
    const { sessions, userId } = this.config;
    if (!sessions) throw new ConfigError("This agent stores nothing. Give it a session store first.");
    const open = await this.current();
    // A session with no message is not stored. We stay in it, and the store says that there is no such session.
    const next = open.session.id === id && open.log.messages.length ? await this.open() : open;
    await sessions.remove(id, userId);
    return next;
  }

  close(): Promise<void> {
    this.closed ??= this.interruptAndRun({}, async () => {
      await this.currentIfOpen();
      // The layers close before `closing` fires, because a layer may still need the model to finish its work.
      for (const session of this.openedSessions)
        await runHook(this.config.layers, (layer) => layer.close?.(session), session);
      this.closing.abort();
      await this.release();
    });
    return this.closed;
  }

  private async start(id?: string, branch?: Branch): Promise<Conversation> {
    const writer = await openWriter(this.config, id, branch);
    const notes = this.waitingNotes.get(writer.id) ?? [];
    this.waitingNotes.set(writer.id, notes);

    try {
      const opener = { config: this.config, openedSessions: this.openedSessions, closing: this.closing.signal };
      this.latest = await startConversation(opener, new SessionLog(writer, notes));
      return this.latest;
    } catch (error) {
      await writer.close();
      throw error;
    }
  }

  /** The old session is released only after the new one has opened, so a failed switch changes nothing. */
  private async switchTo(opening: Promise<Conversation>): Promise<Conversation> {
    const next = await opening;
    await this.release();
    this.opened = opening;
    return next;
  }

  private async currentIfOpen(): Promise<Conversation | undefined> {
    return this.opened?.catch(() => undefined);
  }

  private async release(): Promise<void> {
    const old = await this.currentIfOpen();
    old?.modules.store.deliverNotes();
    await old?.log.close();
  }
}
