/** Opens one conversation, which is a session together with its five modules, for the user or for a child agent. */
import { randomUUID } from "node:crypto";
import { withLinkedSignal } from "../base/abort.ts";
import type { WriterOptions } from "../history/backend.ts";
import { memoryWriter, type RecordWriter } from "../history/records.ts";
import { SessionLog } from "../history/session-log.ts";
import { createSession } from "../layers/create-session.ts";
import { joinBlocks, openLayers, runHook } from "../layers/run-hooks.ts";
import { LLMClient } from "../llm-client.ts";
import { buildSystemPrompt } from "../turn-context.ts";
import type { AgentEvent, Emit } from "../types/events.ts";
import type { Session, SpawnOptions } from "../types/session.ts";
import type { Tool } from "../types/tool.ts";
import type { AgentConfig } from "./options.ts";
import { FINAL_ANSWER } from "./typed-answer.ts";
import { type Conversation, override, wire } from "./wiring.ts";

/** Where a new session comes from, and the records that it starts with. */
export type Branch = Pick<WriterOptions, "parent" | "reason" | "copyOf">;

interface Opener {
  config: AgentConfig;
  /** Every session that the layers were opened for. They must be closed for each one. */
  openedSessions: Session[];
  /** Fires when the agent closes. */
  closing: AbortSignal;
}

/** Every session is opened here, forks and child agents' too, so every one of them gets the agent's user as its owner. */
export async function openWriter(config: AgentConfig, wanted?: string, branch: Branch = {}): Promise<RecordWriter> {
  const { sessions, folders, userId, secrets, onEvent } = config;
  const id = wanted ?? randomUUID().replaceAll("-", "").slice(0, 10);
  if (!sessions) return memoryWriter(id, branch.copyOf);
  const notice = (text: string): void => onEvent({ type: "notice", text: secrets.mask(text) });
  return sessions.open(id, { ...branch, project: folders.root, userId, notice });
}

/** Builds the Session for a log, and then the modules. `parent` is given for a child agent. */
export async function startConversation(
  opener: Opener,
  log: SessionLog,
  parent?: { session: Session; system: string; tools: Tool[] },
): Promise<Conversation> {
  const { config, closing } = opener;
  const session = createSession({
    ...config,
    id: parent?.session.id ?? log.writer.id,
    depth: parent ? parent.session.depth + 1 : 0,
    dir: () => parent?.session.dir ?? log.writer.folder.path(),
    state: parent?.session.state ?? log.state,
    note: (note) => log.addNote(note),
    hasNote: (origin) => log.hasNote(origin),
    ask: (prompt, options) =>
      withLinkedSignal([options?.signal, closing], ({ signal }) => llm.ask(prompt, signal, { isSideCall: true })),
    spawn: async (task, options = {}) => runChildAgent(opener, conversation, task, options),
  });
  // This module comes first, because a layer may call `session.ask` while it opens.
  const client = new LLMClient({ ...config, onUsage: log.addUsage });
  const llm: LLMClient = override(client, config.modules?.llm?.(client, session));

  // A child agent does not open the layers again. It uses its parent's system prompt, and some of its parent's tools.
  const { system, tools, commands } = parent ? { ...parent, commands: [] } : await loadPromptAndTools(opener, session);
  const conversation = wire(config, { session, log, llm, system, tools, commands });
  return conversation;
}

/** Asks the layers what they add. This happens only once, so that every request of the session starts the same way. */
async function loadPromptAndTools({ config, openedSessions }: Opener, session: Session) {
  openedSessions.push(session);
  const { tools, commands } = await openLayers(config.layers, session, config.tools);
  const prompt = await buildSystemPrompt(session, config.layers, config);

  const toolOrigins = tools.map(({ name, origin }) => ({ name, origin }));
  config.onEvent({ type: "open", sessionId: session.id, prompt, tools: toolOrigins });
  return { system: joinBlocks(prompt), tools, commands };
}

// #region child
/** A child agent has a history of its own. It shares its parent's layers and state, and has no tool that its parent lacks. */
async function runChildAgent(
  opener: Opener,
  parent: Conversation,
  task: string,
  options: SpawnOptions,
): Promise<string> {
  const { config } = opener;
  const { tools: wanted = () => true, maxSteps = config.maxSteps, tokenBudget = config.tokenBudget } = options;
  const isWanted = (name: string): boolean => (Array.isArray(wanted) ? wanted.includes(name) : wanted(name));
  // A child answers in text, even if its parent has an `output`.
  const isAnswerTool = (name: string): boolean => config.output !== undefined && name === FINAL_ANSWER;
  const tools = parent.modules.runner.tools.filter(({ name }) => isWanted(name) && !isAnswerTool(name));

  const log = new SessionLog(
    await openWriter(config, undefined, { parent: parent.log.writer.id, reason: "delegation" }),
  );
  const onEvent: Emit = (event) => {
    const inner = innermost(event);
    if (inner.type === "usage") parent.log.addUsage(inner.usage, inner.cost);
    config.onEvent({ type: "child", id: log.writer.id, event });
  };
  const childConfig = { ...config, maxSteps, tokenBudget, onEvent, output: undefined };
  const child = await startConversation({ ...opener, config: childConfig }, log, {
    session: parent.session,
    system: parent.modules.context.system,
    tools,
  });

  try {
    return await withLinkedSignal([options.signal, opener.closing], async ({ signal }) => {
      const notes = await runHook(config.layers, (layer) => layer.beforeChild?.(child.session), child.session);
      for (const note of notes) log.addNote({ ...note, pinned: true });
      // A model wrote the task. The origin stops layers from taking it for the user's own words.
      const message = { role: "user", content: task, origin: "parent", pinned: true } as const;
      const { text, stopReason } = await child.loop.run(message, signal);
      signal.throwIfAborted();
      return stopReason === "done" ? text : `[Stopped before the task was done.]\n${text}`;
    });
  } finally {
    // A background job that the child started may report after the child has ended. The parent gets those notes.
    child.session.note = (note) => parent.session.note(note);
    for (const note of log.takeNotes()) parent.session.note(note);
    await log.close();
  }
}
// #endregion child

/** A child's own children send their events wrapped in `child` events. */
function innermost(event: AgentEvent): AgentEvent {
  return event.type === "child" ? innermost(event.event) : event;
}
