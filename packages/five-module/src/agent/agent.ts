/** `createAgent`, and what a program can do with an agent. `SessionManager` keeps its session open between the calls. */
import { ConfigError, type Image, type ModelOptions, type Price } from "@mini-hermes/core-loop";
import type { Api } from "@mini-hermes/core-loop/parts";
import { withLinkedSignal } from "../base/abort.ts";
import { sessionOf } from "../history/file-format.ts";
import type { Layer } from "../layer-hooks.ts";
import { runHook, statusOf } from "../layers/run-hooks.ts";
import { listModels } from "../llm/attempt.ts";
import { emptyResult, type ToolResult, type TurnResult, type Usage, type WaitingCall } from "../types/events.ts";
import { isFromUser, type Message, READ_THE_NOTES, userMessage } from "../types/messages.ts";
import type { Command, Session } from "../types/session.ts";
import type { Tool } from "../types/tool.ts";
import type { Decision } from "../waiting/waiting-calls.ts";
import { type AgentOptions, resolveOptions } from "./options.ts";
import { refuseWaitingCalls, resumeTurn } from "./resume.ts";
import { type InterruptOptions, SessionManager } from "./session-manager.ts";
import type { Conversation } from "./wiring.ts";

type Interruptible = { signal?: AbortSignal };

export interface Agent<Output = unknown> {
  /** Runs one turn. If another turn is running, this interrupts it first. Calls that are waiting are refused. */
  run(prompt: string, options?: InterruptOptions & { images?: Image[] }): Promise<TurnResult<Output>>;
  /** Decides a waiting call, and goes on with its turn. It throws a `ConfigError` if the id is unknown or spent. */
  resume(id: string, decision: Decision, options?: Interruptible): Promise<TurnResult<Output>>;
  /** Lets the model read the notes that are waiting, with no message from the user. With no notes, it does nothing. */
  continue(options?: Interruptible & { maxSteps?: number }): Promise<TurnResult<Output>>;
  /** Ends the turn that is running. With `waitForTool`, a tool that has started can finish first. */
  interrupt(options?: { waitForTool?: boolean }): void;
  /** Interrupts what is running, closes the layers and releases the session. */
  close(): Promise<void>;

  /** Describes the open session. This needs no API key. */
  inspect(): Promise<Inspection>;
  /** Runs a tool through the guards, with no model and outside history. */
  callTool(name: string, args: unknown, options?: Interruptible & { approvedByUser?: boolean }): Promise<ToolResult>;
  /** The model in use. If there is none, this throws a `ConfigError` that says what to set. */
  model(): { provider: string; name: string; baseURL: string; contextWindow: number; api: Api; price?: Price };
  useModel(model: ModelOptions): void;
  /** The names of the models that the server offers. This throws an `AgentError` if the server has no such list. */
  listModels(options?: Interruptible): Promise<string[]>;

  /** Switches to that session, and creates it if it does not exist. With no id, it switches to a new session. */
  open(id?: string): Promise<Session>;
  /** Switches to a child session that holds the first `count` messages (default: all). */
  fork(count?: number): Promise<Session>;
  /** Switches to an empty child session. */
  reset(): Promise<Session>;
  /** Sends the user's last message again, in a child session that ends just before that message. */
  retry(options?: Interruptible): Promise<TurnResult<Output>>;
  /** Summarises the older messages now, keeping `focus` in most detail. Returns whether history changed. */
  compress(options?: Interruptible & { focus?: string }): Promise<boolean>;
  /** Deletes a stored session and tells the layers. If it is the open one, a new session takes its place. */
  deleteSession(id: string): Promise<void>;
}

export interface Inspection {
  session: Session;
  messages: Message[];
  /** The calls that `resume` can decide. */
  waiting: WaitingCall[];
  tools: Tool[];
  /** Each with the name of the layer that added it. */
  commands: (Command & { origin: string })[];
  /** Over the whole session, including child agents and calls outside history. */
  usage: Usage;
  /** The estimated cost of `usage` in US dollars. It is undefined unless the price of every call was known. */
  cost?: number;
  /** An estimate of the size of the next request. */
  contextTokens: number;
  /** What each layer has to say about itself. */
  status(): Promise<{ layer: string; text: string }[]>;
}

/** Builds an agent. It opens no session and calls no model until it is first used. */
export function createAgent<Output = unknown>(options: AgentOptions<Output> = {}): Agent<Output> {
  // Every `output` in a result has passed the schema in `options.output`.
  return agentOf(new SessionManager(resolveOptions(options))) as Agent<Output>;
}

function agentOf(sessions: SessionManager): Agent {
  const { layers, models } = sessions.config;
  const switchSession = (change: () => Promise<Conversation>): Promise<Session> =>
    sessions.interruptAndRun({}, async () => (await change()).session);

  return {
    // A session runs one turn at a time. A new message interrupts a turn that runs, and ends a turn that waits.
    run: (prompt, options = {}) =>
      sessions.interruptAndRunTurn(options, async (conversation, signal) => {
        const message = userMessage(prompt, options.images);
        await refuseWaitingCalls(conversation, message, signal);
        return conversation.loop.run(message, signal);
      }),

    // A second decision must not interrupt the call that the first one has started, so it waits for its turn.
    resume: (id, decision, { signal } = {}) =>
      sessions.runAfterEarlierWork({ signal }, async (stop) =>
        resumeTurn(await sessions.current(), id, decision, stop),
      ),

    continue: ({ signal, maxSteps } = {}) =>
      sessions.interruptAndRunTurn({ signal }, async ({ log, loop, modules, waiting }, stop) => {
        if (waiting.held().length) return { ...emptyResult("waiting"), waiting: waiting.list() };
        if (log.waitingNotes.length === 0) return emptyResult("done");
        modules.context.checkCredentials();
        modules.controller.limitNextTurn(maxSteps);
        return loop.run(READ_THE_NOTES, stop);
      }),

    interrupt: (options) => sessions.interruptEarlierWork(options?.waitForTool),
    close: () => sessions.close(),
    inspect: async () => inspect(await sessions.current(), layers),

    async callTool(name, args, { signal, approvedByUser } = {}) {
      const { runner } = (await sessions.current()).modules;
      return withLinkedSignal([signal, sessions.closing.signal], (linked) =>
        runner.call(name, args, { signal: linked.signal, approvedByUser }),
      );
    },

    model() {
      const { provider, name, baseURL, contextWindow, api, price } = models.active();
      return { provider, name, baseURL, contextWindow, api, price };
    },
    useModel: (model) => models.use(model),
    listModels: async ({ signal } = {}) => listModels(models.active(), sessions.config.secrets.mask, signal),

    open: (id) => switchSession(() => sessions.open(id)),
    reset: () => switchSession(() => sessions.branch("reset")),

    fork: (count) =>
      switchSession(async () => {
        const { length } = (await sessions.current()).log.messages;
        if (count !== undefined && !(Number.isInteger(count) && count >= 0 && count <= length)) {
          throw new ConfigError(`There is no message ${count}: this session has ${length}. Fork at one of those.`);
        }
        return sessions.branch("fork", count ?? length);
      }),

    retry: ({ signal } = {}) =>
      sessions.interruptAndRun({ signal }, async (stop) => {
        const { messages } = (await sessions.current()).log;
        const last = messages.findLast(isFromUser);
        if (!last) throw new ConfigError("There is nothing to retry. Send a message first.");
        const { loop } = await sessions.branch("retry", messages.lastIndexOf(last));
        return loop.run(last, stop);
      }),

    compress: ({ signal, focus } = {}) =>
      sessions.interruptAndRun({ signal }, async (stop) => {
        const { modules, waiting } = await sessions.current();
        if (waiting.held().length) throw new ConfigError("A call is waiting. Decide it, or send a message, first.");
        return modules.store.compress("asked", stop, focus);
      }),

    deleteSession: (wanted) =>
      sessions.interruptAndRun({}, async () => {
        const id = sessionOf(wanted);
        const { session } = await sessions.delete(id);
        await runHook(layers, (layer) => layer.sessionDeleted?.(id, session), session);
      }),
  };
}

function inspect({ session, log, modules, commands, waiting }: Conversation, layers: Layer[]): Inspection {
  return {
    session,
    messages: [...log.messages],
    waiting: waiting.list(),
    tools: modules.runner.tools,
    commands,
    usage: log.spent.usage,
    cost: log.spent.cost,
    contextTokens: modules.store.tokenEstimate.tokens(),
    status: () => statusOf(layers, session),
  };
}
