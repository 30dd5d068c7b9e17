/** Wires the five modules together for one session, or for one child agent. */

import { underSignals } from "./abort.ts";
import { ConversationLoop } from "./conversation-loop.ts";
import type { AgentEvent, Emit, Usage } from "./events.ts";
import { LLMClient } from "./llm-client/llm-client.ts";
import { type Budget, LoopController } from "./loop-controller/loop-controller.ts";
import { MessageStore } from "./message-store/message-store.ts";
import { type Additions, isVisibleTo, joinBlocks, lastOfEachName, openLayers } from "./seam/hooks.ts";
import type { Note, Session, SpawnOptions } from "./seam/session.ts";
import type { Tool } from "./seam/tool.ts";
import type { Log } from "./sessions/records.ts";
import type { Setup } from "./setup.ts";
import { ToolRunner } from "./tool-runner/tool-runner.ts";
import { systemPrompt } from "./turn-context/system-prompt.ts";
import { TurnContext } from "./turn-context/turn-context.ts";

export interface Conversation {
  session: Session;
  log: Log;
  store: MessageStore;
  runner: ToolRunner;
  loop: ConversationLoop;
  system: string;
  commands: Additions["commands"];
}

/** What a child takes from its parent in place of opening the layers itself. */
interface Inheritance {
  parent: Conversation;
  tools: Tool[];
  budget: Budget;
  emit: Emit;
}

export async function openConversation(
  setup: Setup,
  log: Log,
  inbox: Note[],
  child?: Inheritance,
): Promise<Conversation> {
  const { layers, models, secrets, policy, stream, compressAt, closing } = setup;
  const { mask } = secrets;
  const { emit, budget } = child ?? setup;
  const parent = child?.parent.session;

  const count = (usage: Usage, background: boolean): void => {
    store.count(usage, background);
    emit({ type: "usage", usage, background });
  };
  const llm = new LLMClient({ models, policy, stream, mask, emit, count });
  const ask = (prompt: string, signal?: AbortSignal): Promise<string> =>
    underSignals([signal, closing], (controller) => llm.ask(prompt, controller.signal));
  const contextWindow = (): number => models.active().contextWindow;
  const store = new MessageStore({ log, inbox, contextWindow, compressAt, ask, mask, emit });

  const session: Session = {
    ...setup.places,
    id: parent?.id ?? log.id,
    userId: setup.userId,
    depth: parent ? parent.depth + 1 : 0,
    get dir() {
      return parent?.dir ?? log.folder.path();
    },
    state: parent?.state ?? store.state,
    note: (note) => void inbox.push(note),
    hasNote: (origin) => store.hasNote(origin),
    notice: (text) => emit({ type: "notice", text: mask(text) }),
    visible: (path, part) => isVisibleTo(session, layers, path, part),
    mask,
    ask: (prompt, options) => ask(prompt, options?.signal),
    spawn: (task, options = {}) => runChild(setup, conversation, emit, task, options),
  };

  const { system, tools, commands } = child
    ? { system: child.parent.system, tools: child.tools, commands: [] }
    : await gather(setup, session);
  const runner = new ToolRunner(tools, { session, layers, secrets, emit });
  const context = new TurnContext(system, { session, layers, store, emit, checkCredentials: models.chain });
  const controller = new LoopController(budget, session, () => store.usage);
  store.gauge.setOverhead([system, runner.definitions]);

  const loop = new ConversationLoop(context, controller, llm, runner, store);
  const conversation = { session, log, store, runner, loop, system, commands };
  return conversation;
}

async function gather(setup: Setup, session: Session): Promise<Additions & { system: string }> {
  setup.opened.push(session);
  const added = await openLayers(setup.layers, session);
  const tools = lastOfEachName([...setup.tools.map((tool) => ({ ...tool, origin: "agent" })), ...added.tools]);
  const prompt = await systemPrompt(session, setup.layers);
  setup.emit({
    type: "open",
    sessionId: session.id,
    prompt,
    tools: tools.map(({ name, origin }) => ({ name, origin })),
  });
  return { system: joinBlocks(prompt), tools, commands: added.commands };
}

/** A child has a history of its own and nothing else: the same layers, the same state, and no tool that its parent lacks. */
async function runChild(
  setup: Setup,
  parent: Conversation,
  tell: Emit,
  task: string,
  options: SpawnOptions,
): Promise<string> {
  const {
    tools: allowed = () => true,
    maxSteps = setup.budget.maxSteps,
    tokenBudget = setup.budget.tokenBudget,
  } = options;
  const tools = parent.runner.tools.filter(({ name }) =>
    Array.isArray(allowed) ? allowed.includes(name) : allowed(name),
  );
  const log = setup.openLog(undefined, { parent: parent.log.id, reason: "delegation" });
  const emit: Emit = (event) => {
    const usage = usageIn(event);
    if (usage) parent.store.count(usage, true);
    tell({ type: "child", id: log.id, event });
  };

  const inbox: Note[] = [];
  const child = await openConversation(setup, log, inbox, { parent, tools, budget: { maxSteps, tokenBudget }, emit });
  try {
    return await underSignals([options.signal, setup.closing], async ({ signal }) => {
      const { text, stopReason } = await child.loop.run(task, signal);
      signal.throwIfAborted();
      return stopReason === "done" ? text : `[Stopped before the task was done.]\n${text}`;
    });
  } finally {
    // What the child started, such as a background job, may report after it has gone.
    child.session.note = (note) => parent.session.note(note);
    for (const note of inbox.filter(({ origin }) => origin !== "loop")) parent.session.note(note);
    log.close();
  }
}

function usageIn(event: AgentEvent): Usage | undefined {
  if (event.type === "child") return usageIn(event.event);
  return event.type === "usage" ? event.usage : undefined;
}
