/**
 * `createAgent` builds the five modules, hands them to the loop, and runs the loop once for each message.
 *
 * A session is one conversation as the layers see it: its id, its folders and its state. Its log is where its messages
 * are written. `SessionManager` keeps one session open, and calls `openConversation` (below) whenever it opens one.
 */

import { ConversationLoop } from "../conversation-loop.ts";
import { joinBlocks, lastOfEachName, openLayers } from "../layers/run-hooks.ts";
import { LLMClient } from "../llm-client.ts";
import { LoopController } from "../loop-controller.ts";
import { MessageStore } from "../message-store.ts";
import { ToolRunner } from "../tool-runner.ts";
import { buildSystemPrompt, TurnContext } from "../turn-context.ts";
import { userMessage } from "../types/messages.ts";
import { refuseWaitingCalls, stopWhileWaiting } from "../waiting/resume.ts";
import { WaitingCalls } from "../waiting/waiting-calls.ts";
import { type Agent, otherAgentMethods } from "./agent.ts";
import type { Conversation, ConversationParts, PromptAndTools } from "./conversation.ts";
import { type AgentOptions, resolveOptions } from "./options.ts";
import { chooseModules, modelFacts, override } from "./own-modules.ts";
import { SessionManager } from "./session-manager.ts";
import { TypedAnswer } from "./typed-answer.ts";

// #region create-agent
/** Builds an agent. It opens no session and calls no model until it is first used. */
export function createAgent<Output = unknown>(options: AgentOptions<Output> = {}): Agent<Output> {
  const sessions = new SessionManager(resolveOptions(options), openConversation);

  const agent: Agent = {
    run(prompt, runOptions = {}) {
      const message = userMessage(prompt, runOptions.images);
      // A session runs one turn at a time. A new message interrupts a turn that runs, and ends a turn that waits.
      return sessions.interruptAndRunTurn(runOptions, async (conversation, signal) => {
        await refuseWaitingCalls(conversation, message, signal);
        return conversation.loop.run(message, signal);
      });
    },
    // `resume`, `close`, `fork`, `inspect` and so on. None of them is needed to understand a turn.
    ...otherAgentMethods(sessions),
  };
  // Every `output` in a result has passed the schema in `options.output`.
  return agent as Agent<Output>;
}
// #endregion create-agent

// #region wiring
/** Runs once for each session, and once for each child agent. */
async function openConversation(parts: ConversationParts): Promise<Conversation> {
  const { config, session, log, inheritedFromParent } = parts;
  const { layers, models, secrets, retry, stream, maxSteps, tokenBudget, compressAt, onEvent } = config;
  // A child agent is one that another agent starts for part of a task. It is given its prompt and tools.
  const { system, commands, ...loaded } = inheritedFromParent ?? (await loadPromptAndTools(parts));
  const answer = config.output && new TypedAnswer(config.output, log, onEvent);
  const tools = answer ? lastOfEachName([...loaded.tools, answer.tool]) : loaded.tools;
  const waiting = new WaitingCalls(log, tools, secrets.mask);

  // With the `modules` option, the caller's own module takes the place of ours.
  const choose = chooseModules(config.modules, session);
  const { checkCredentials, contextWindow } = modelFacts(config);

  const context = choose("context", new TurnContext({ system, checkCredentials, layers, session, onEvent }));
  const limits = choose(
    "controller",
    new LoopController({ maxSteps, tokenBudget, startMeter: log.startMeter, onEvent }),
  );
  const llm = choose("llm", new LLMClient({ models, secrets, retry, stream, onUsage: log.addUsage, onEvent }));
  const runner = choose(
    "runner",
    new ToolRunner({
      tools,
      secrets,
      layers,
      session,
      onEvent,
      // Nobody can resume a child agent, so its calls cannot wait.
      waiting: inheritedFromParent ? undefined : waiting,
      answerTool: answer?.tool,
    }),
  );
  const store = choose(
    "store",
    new MessageStore({
      log,
      contextWindow,
      compressAt,
      // These are sent with every request, so they take up part of the context window.
      overhead: [context.system, runner.definitions],
      ask: (prompt, signal) => llm.ask(prompt, signal),
      onEvent,
    }),
  );

  // A turn also ends when a call waits for approval, or when the model has given a typed answer.
  let controller = override(limits, stopWhileWaiting(limits, waiting));
  if (answer) controller = override(controller, answer.endsTurnsOf(controller));

  const modules = { context, controller, llm, runner, store };
  return { session, log, commands, waiting, modules, loop: new ConversationLoop(modules) };
}
// #endregion wiring

/** Asks the layers what they add. This happens only once, so that every request of the session starts the same way. */
async function loadPromptAndTools({ config, session }: ConversationParts): Promise<PromptAndTools> {
  const { tools, commands } = await openLayers(config.layers, session, config.tools);
  const prompt = await buildSystemPrompt(session, config.layers, config);

  const toolOrigins = tools.map(({ name, origin }) => ({ name, origin }));
  config.onEvent({ type: "open", sessionId: session.id, prompt, tools: toolOrigins });
  return { system: joinBlocks(prompt), tools, commands };
}
