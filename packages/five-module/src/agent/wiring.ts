/** Builds the five modules of one conversation, and hands them to the loop. */
import { ConversationLoop } from "../conversation-loop.ts";
import type { SessionLog } from "../history/session-log.ts";
import { type Additions, lastOfEachName } from "../layers/run-hooks.ts";
import type { LLMClient } from "../llm-client.ts";
import { LoopController } from "../loop-controller.ts";
import { MessageStore } from "../message-store.ts";
import { ToolRunner } from "../tool-runner.ts";
import { TurnContext } from "../turn-context.ts";
import type { Session } from "../types/session.ts";
import type { Tool } from "../types/tool.ts";
import { stopWhileWaiting } from "../waiting/resume.ts";
import { WaitingCalls } from "../waiting/waiting-calls.ts";
import type { AgentConfig } from "./options.ts";
import { type BuiltInModules, contextWindowOf, override } from "./own-modules.ts";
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

  // `models.chain` throws if no model or key is configured. The caller's own `llm` may need neither.
  const checkCredentials = own.llm ? undefined : () => models.chain();
  let context = new TurnContext({ system, checkCredentials, layers, session, onEvent });
  context = override(context, own.context?.(context, session));

  let controller = new LoopController({ maxSteps, tokenBudget, startMeter: log.startMeter, onEvent });
  controller = override(controller, own.controller?.(controller, session));
  // A turn also ends when a call waits for approval, or when the model has given a typed answer.
  controller = override(controller, stopWhileWaiting(controller, waiting));
  controller = override(controller, answer?.endsTurnsOf(controller));

  // Nobody can resume a child agent, so its calls cannot wait.
  const approvals = session.depth === 0 ? waiting : undefined;
  let runner = new ToolRunner({
    tools,
    secrets,
    layers,
    session,
    onEvent,
    waiting: approvals,
    answerTool: answer?.tool,
  });
  runner = override(runner, own.runner?.(runner, session));

  let store = new MessageStore({
    log,
    contextWindow: () => contextWindowOf(models, own),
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
