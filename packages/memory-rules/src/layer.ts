/**
 * Step 6: an agent that remembers, and can say why.
 *
 * The layer recalls before a turn and listens after it. It works on any `FactStore`, which is how step 7 reuses it.
 */
import { resolve } from "node:path";
import { ConfigError, type Layer, type Session } from "@mini-hermes/five-module/layer";
import { memoryCommand } from "./interface/command.ts";
import { recallRelevantFacts, residentFactsPrompt } from "./interface/recall.ts";
import { memoryTools, type SearchMore } from "./interface/tools.ts";
import { learnFromTurn, reportOutcomes } from "./learning/after-turn.ts";
import { background } from "./learning/background.ts";
import { learn, type Reconcile } from "./learning/inbox.ts";
import { markUntrusted, recordUserInput } from "./learning/provenance.ts";
import { DEFAULT_BUDGET } from "./rules.ts";
import type { FactStore } from "./store/fact-store.ts";
import { defaultFile, fileStore } from "./store/file-store.ts";
import { formatLine, formatSummary } from "./store/format.ts";
import { cool, expire, type MemoryContext } from "./store/operations.ts";

export interface MemoryOptions {
  /** Whose memory it is when the session names no user. Default: "default". */
  userId?: string;
  /** Characters of resident facts, for the user and again for each project. Default: 1200. */
  budget?: number;
  /** Whether a model extracts facts after a turn. If false, cue words do. Default: true. */
  infer?: boolean;
  /** How long `close` waits for the model to finish. The rest is kept for the next run. Default: 5000. */
  closeWaitMs?: number;
  /** The clock. Default: `Date.now`. */
  now?(): number;
}

export interface MemoryRulesOptions extends MemoryOptions {
  /** Default: `memory/facts.json` in the session's home. */
  file?: string;
}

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

export function memoryLayer(options: MemoryOptions, backend: Backend) {
  const { storeOf, reconcile, searchMore, afterLearning } = backend;
  const { budget = DEFAULT_BUDGET, infer = true, closeWaitMs = CLOSE_WAIT_MS, now = Date.now } = options;
  const later = background();
  const memoryOf = (session: Session): MemoryContext => {
    const scope = { userId: userOf(session, options), project: session.root };
    return { store: storeOf(session), scope, budget, now, notice: (text) => session.notice(formatLine(text)) };
  };
  const tools = memoryTools(memoryOf, searchMore);

  return {
    name: "memory",
    tools,
    commands: [memoryCommand(memoryOf)],
    async open(session) {
      checkBudget(budget);
      // Time passed while nothing was running, and the budget may have shrunk.
      await expire(memoryOf(session));
      await cool(memoryOf(session));
    },
    prompt: (session) => residentFactsPrompt(memoryOf(session), session),
    async beforeTurn({ session, input }) {
      recordUserInput(session, input);
      await recallRelevantFacts(input, memoryOf(session), session);
    },
    beforeTool({ name, session }) {
      if (!tools.some((own) => own.name === name)) markUntrusted(session);
      return undefined;
    },
    async afterTurn(turn) {
      const [memory, ask] = [memoryOf(turn.session), infer ? turn.session.ask?.bind(turn.session) : undefined];
      await learnFromTurn(turn, memory, ask !== undefined);
      if (!ask) return;
      later.run(
        turn.session,
        async (signal) => {
          reportOutcomes(memory, await learn(memory, (prompt) => ask(prompt, { signal }), reconcile));
          afterLearning?.(turn.session);
        },
        (error) => memory.notice(`Memory could not learn from a message, and will try again: ${error.message}`),
      );
    },
    async status(session) {
      const { store, scope } = memoryOf(session);
      return formatSummary(await store.read(scope), await store.inbox(scope.userId));
    },
    async sessionDeleted(id, session) {
      const { store, scope } = memoryOf(session);
      if (!(await store.inbox(scope.userId)).length) return;
      await store.inbox(scope.userId, (jobs) => jobs.filter((job) => job.session !== id));
    },
    close: (session) => later.finish(session, closeWaitMs),
  } satisfies Layer;
}

export function checkBudget(budget: number): void {
  if (!(budget >= 0)) throw new ConfigError(`The memory budget is ${budget}. Give a number of characters.`);
}

export function userOf(session: Session, options: MemoryOptions): string {
  return session.userId ?? options.userId ?? "default";
}
