/**
 * `createAgent` builds the five modules, hands them to the loop, and runs the loop once for each message.
 *
 * A session is one conversation as the layers see it: its id, its folders and its state. Its log is where its messages
 * are written. `SessionManager` keeps one session open, and calls `openConversation` (below) whenever it opens one.
 */
import { type Agent, otherAgentMethods } from "./agent/agent.ts";
import type { Conversation, ConversationParts, PromptAndTools } from "./agent/conversation.ts";
import { type AgentOptions, resolveOptions } from "./agent/options.ts";
import { SessionManager } from "./agent/session-manager.ts";
import { ConversationLoop } from "./conversation-loop.ts";
import { joinBlocks, openLayers } from "./layers/run-hooks.ts";
import { LLMClient } from "./llm-client.ts";
import { LoopController } from "./loop-controller.ts";
import { MessageStore } from "./message-store.ts";
import { ToolRunner } from "./tool-runner.ts";
import { buildSystemPrompt, TurnContext } from "./turn-context.ts";
import { userMessage } from "./types/messages.ts";

// #region create-agent
/** Builds an agent. It opens no session and calls no model until it is first used. */
export function createAgent(options: AgentOptions = {}): Agent {
  const sessions = new SessionManager(resolveOptions(options), openConversation);

  return {
    run(prompt, runOptions = {}) {
      const message = userMessage(prompt, runOptions.images);
      // A session runs one turn at a time. A new message interrupts the turn that is running.
      return sessions.interruptAndRunTurn(runOptions, ({ loop }, signal) => loop.run(message, signal));
    },
    // `close`, `fork`, `retry`, `inspect` and so on. None of them is needed to understand a turn.
    ...otherAgentMethods(sessions),
  };
}
// #endregion create-agent

// #region wiring
/** Runs once for each session, and once for each child agent. */
async function openConversation(parts: ConversationParts): Promise<Conversation> {
  const { config, session, log, inheritedFromParent } = parts;
  const { layers, models, secrets, retry, stream, maxSteps, tokenBudget, compressAt, onEvent } = config;
  // A child agent is one that another agent starts for part of a task. It is given its prompt and tools.
  const { system, tools, commands } = inheritedFromParent ?? (await loadPromptAndTools(parts));

  // `models.chain` lists the main model and its fallbacks. It throws if no model or key is configured.
  const context = new TurnContext({ system, checkCredentials: models.chain, layers, session, onEvent });
  const controller = new LoopController({ maxSteps, tokenBudget, totalUsage: () => log.usage, onEvent });
  const llm = new LLMClient({ models, secrets, retry, stream, onUsage: log.addUsage, onEvent });
  const runner = new ToolRunner({ tools, secrets, layers, session, onEvent });
  const store = new MessageStore({
    log,
    contextWindow: () => models.active().contextWindow,
    compressAt,
    // These are sent with every request, so they take up part of the context window.
    overhead: [system, runner.definitions],
    ask: (prompt, signal) => llm.ask(prompt, signal),
    onEvent,
  });

  const modules = { context, controller, llm, runner, store };
  return { session, log, commands, modules, loop: new ConversationLoop(modules) };
}
// #endregion wiring

/** Asks the layers what they add. This happens only once, so that every request of the session starts the same way. */
async function loadPromptAndTools({ config, session }: ConversationParts): Promise<PromptAndTools> {
  const { tools, commands } = await openLayers(config.layers, session, config.tools);
  const prompt = await buildSystemPrompt(session, config.layers, config.promptLanguage);

  const toolOrigins = tools.map(({ name, origin }) => ({ name, origin }));
  config.onEvent({ type: "open", sessionId: session.id, prompt, tools: toolOrigins });
  return { system: joinBlocks(prompt), tools, commands };
}
