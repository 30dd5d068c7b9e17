/** Builds the five modules of one conversation, and hands them to the loop. */
import { ConversationLoop, type Modules } from "../conversation-loop.ts";
import type { SessionLog } from "../history/session-log.ts";
import { type Additions, lastOfEachName } from "../layers/run-hooks.ts";
import type { LLMClient } from "../llm-client.ts";
import { LoopController } from "../loop-controller.ts";
import { MessageStore } from "../message-store.ts";
import { ToolRunner } from "../tool-runner.ts";
import { TurnContext } from "../turn-context.ts";
import type { Session } from "../types/session.ts";
import type { Tool } from "../types/tool.ts";
import { WaitingCalls } from "../waiting/waiting-calls.ts";
import type { AgentConfig, BuiltInModules } from "./options.ts";
import { TypedAnswer } from "./typed-answer.ts";

export interface Conversation {
  session: Session;
  log: SessionLog;
  commands: Additions["commands"];
  waiting: WaitingCalls;
  modules: BuiltInModules;
  loop: ConversationLoop;
}

interface Parts extends Pick<Conversation, "session" | "log" | "commands"> {
  llm: LLMClient;
  system: string;
  tools: Tool[];
}

export function wire(config: AgentConfig, { session, log, commands, llm, system, tools: given }: Parts): Conversation {
  const { layers, models, secrets, maxSteps, tokenBudget, compressAt, onEvent, modules: own = {} } = config;
  const answer = config.output && new TypedAnswer(config.output, log, onEvent);
  const tools = answer ? lastOfEachName([...given, answer.tool]) : given;
  const waiting = new WaitingCalls(log, tools, secrets.mask);
  const shared = { layers, session, onEvent };

  // `models.chain` throws if no model or key is configured. The caller's own `llm` may need neither.
  const checkCredentials = own.llm ? undefined : () => models.chain();
  let context = new TurnContext({ ...shared, system, checkCredentials });
  context = override(context, own.context?.(context, session));

  let controller = new LoopController({ maxSteps, tokenBudget, startMeter: log.startMeter, onEvent });
  controller = override(controller, own.controller?.(controller, session));
  // A turn also ends when a call waits for approval, or when the model has given a typed answer.
  controller = override(controller, stopWhileWaiting(controller, waiting));
  controller = override(controller, answer?.endsTurnsOf(controller));

  // Nobody can resume a child agent, so its calls cannot wait.
  const approvals = session.depth === 0 ? waiting : undefined;
  let runner = new ToolRunner({ ...shared, tools, secrets, waiting: approvals, answerTool: answer?.tool });
  runner = override(runner, own.runner?.(runner, session));

  let store = new MessageStore({
    log,
    contextWindow: () => contextWindowOf(config),
    compressAt,
    // These are sent with every request, so they take up part of the context window.
    overhead: [context.system, runner.definitions],
    ask: (prompt, signal) => llm.ask(prompt, signal),
    onEvent,
  });
  store = override(store, own.store?.(store, session));

  const modules = { context, controller, llm, runner, store };
  return { session, log, commands, waiting, modules, loop: new ConversationLoop(modules) };
}

/** With the caller's own `llm`, there may be no model to ask. The store then uses its default. */
function contextWindowOf({ models, modules }: AgentConfig): number | undefined {
  try {
    return models.active().contextWindow;
  } catch (error) {
    if (modules?.llm) return undefined;
    throw error;
  }
}

/** Members are looked up on each use, because some of them change, such as `isLastCall`. */
export function override<T extends object>(base: T, changes: NoInfer<Partial<T>> | undefined): T {
  if (!changes) return base;
  return new Proxy(base, {
    get(_, name) {
      const owner = name in changes ? changes : base;
      const member = Reflect.get(owner, name);
      return typeof member === "function" ? member.bind(owner) : member;
    },
  });
}

/** What any controller needs in addition: while a call has no result, the model cannot be called. */
function stopWhileWaiting(controller: Modules["controller"], waiting: WaitingCalls): Partial<Modules["controller"]> {
  const isWaiting = (): boolean => waiting.held().length > 0;
  return {
    shouldContinue: () => !isWaiting() && controller.shouldContinue(),
    result() {
      const result = controller.result();
      return isWaiting() ? { ...result, stopReason: "waiting", waiting: waiting.list() } : result;
    },
  };
}
