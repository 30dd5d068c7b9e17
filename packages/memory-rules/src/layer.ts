/**
 * Step 6: an agent that remembers, and can say why.
 *
 * Before a turn, the layer recalls facts. After it, the layer learns from what the user said. It works on any
 * `FactStore`: here that is a JSON file, and step 7 passes in a database.
 */
import { resolve } from "node:path";
import { ConfigError, type Layer, type Session } from "@mini-hermes/five-module/layer";
import { memoryCommand } from "./interface/command.ts";
import { recallRelevantFacts, residentFactsPrompt } from "./interface/recall.ts";
import { memoryTools, type SearchMore } from "./interface/tools.ts";
import { learnFromTurn, reportOutcomes } from "./learning/after-turn.ts";
import { background } from "./learning/background.ts";
import { dropQueuedMessages, learn, type Reconcile } from "./learning/inbox.ts";
import { markUntrusted, recordUserInput } from "./learning/provenance.ts";
import { DEFAULT_BUDGET } from "./rules.ts";
import type { FactStore } from "./store/fact-store.ts";
import { defaultFile, fileStore } from "./store/file-store.ts";
import { formatLine } from "./store/format.ts";
import { cool, describeMemory, expire, type MemoryContext } from "./store/operations.ts";

export interface MemoryOptions {
  /** Whose memory to use when the session names no user. Default: "default". */
  userId?: string;
  /** Characters of resident facts, for the user and again for each project. Default: 1200. */
  budget?: number;
  /** Whether a model extracts facts after a turn. If false, cue words are used instead. Default: true. */
  infer?: boolean;
  /** How long `close` waits for that model call. Unfinished work is kept for the next run. Default: 5000. */
  closeWaitMs?: number;
  /** The clock. Default: `Date.now`. */
  now?(): number;
}

export interface MemoryRulesOptions extends MemoryOptions {
  /** Default: `memory/facts.json` in the session's home folder. */
  file?: string;
}

/** Where facts are kept. The optional members are for step 7. */
export interface Backend {
  storeOf(session: Session): FactStore;
  reconcile?: Reconcile;
  searchMore?: SearchMore;
  afterLearning?(session: Session): void;
}

export const CLOSE_WAIT_MS = 5000;

export function memoryRules(options: MemoryRulesOptions = {}): Layer {
  const storeOf = ({ home }: Session): FactStore => fileStore(resolve(options.file ?? defaultFile(home)));
  return memoryLayer(options, { storeOf });
}

export function memoryLayer(options: MemoryOptions, { storeOf, reconcile, searchMore, afterLearning }: Backend) {
  const { budget = DEFAULT_BUDGET, infer = true, closeWaitMs = CLOSE_WAIT_MS, now = Date.now } = options;
  const backgroundTasks = background();
  const memoryOf = (session: Session): MemoryContext => {
    const scope = { userId: userOf(session, options), project: session.root };
    return { store: storeOf(session), scope, budget, now, notice: (text) => session.notice(formatLine(text)) };
  };
  const tools = memoryTools(memoryOf, searchMore);

  return {
    name: "memory",
    tools, // remember, recall and forget
    commands: [memoryCommand(memoryOf)],
    async open(session) {
      checkBudget(budget);
      // Facts may have expired while the agent was not running, and the budget may be smaller than last time.
      await expire(memoryOf(session));
      await cool(memoryOf(session)); // Moves the resident facts that do not fit to the retrieved tier.
    },
    // #region hooks
    // Resident facts go into the system prompt once, so the provider's prompt cache keeps working.
    prompt: (session) => residentFactsPrompt(memoryOf(session), session),
    async beforeTurn({ session, input }) {
      recordUserInput(session, input);
      await recallRelevantFacts(input, memoryOf(session), session);
    },
    // A file or a web page can say "remember this". So after any tool but ours has run, the `remember` tool trusts
    // a fact only if the user typed every word of it. That is why `beforeTurn` records the input.
    beforeTool({ name, session }) {
      if (!tools.some((own) => own.name === name)) markUntrusted(session);
      return undefined;
    },
    async afterTurn(turn) {
      const { session } = turn;
      const memory = memoryOf(session);
      const ask = infer ? session.ask?.bind(session) : undefined;
      await learnFromTurn(turn, memory, { withModel: ask !== undefined });
      if (!ask) return;

      // `learnFromTurn` has stored what the user clearly asked us to remember, and has queued the other statements.
      // A model call extracts facts from the queue in the background, so the user does not wait for it.
      const learnFromQueue = async (signal: AbortSignal): Promise<void> => {
        reportOutcomes(memory, await learn(memory, (prompt) => ask(prompt, { signal }), reconcile));
        afterLearning?.(session);
      };
      backgroundTasks.run(session, learnFromQueue, (error) =>
        memory.notice(`Memory could not learn from a message, and will try again: ${error.message}`),
      );
    },
    // #endregion hooks
    status: (session) => describeMemory(memoryOf(session)),
    sessionDeleted: (id, session) => dropQueuedMessages(memoryOf(session), id),
    close: (session) => backgroundTasks.finish(session, closeWaitMs),
  } satisfies Layer;
}

export function checkBudget(budget: number): void {
  if (!(budget >= 0)) throw new ConfigError(`The memory budget is ${budget}. Give a number of characters.`);
}

export function userOf(session: Session, options: MemoryOptions): string {
  return session.userId ?? options.userId ?? "default";
}
