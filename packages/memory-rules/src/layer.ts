/**
 * Step 6: an agent that remembers, and can say why.
 *
 * Before a turn, the layer recalls facts (recall.ts). After it, a model cuts the user's message into labelled facts
 * (extract.ts), and the rules place each one (rules.ts, lifecycle.ts).
 */
import { resolve } from "node:path";
import { ConfigError, type Layer, type Session, type Turn } from "@mini-hermes/five-module/layer";
import { extractByCues } from "./cues/cues.ts";
import { memoryCommand } from "./interface/command.ts";
import { memoryTools, takeToolActivity } from "./interface/tools.ts";
import { dropQueuedMessages, enqueue } from "./learning/inbox.ts";
import { backgroundLearner } from "./learning/learner.ts";
import { markUntrusted, recordUserInput } from "./learning/provenance.ts";
import { recallRelevantFacts, residentFactsPrompt } from "./recall.ts";
import { DEFAULT_BUDGET } from "./rules.ts";
import type { FactStore } from "./store/fact-store.ts";
import { defaultFile, fileStore } from "./store/file-store.ts";
import { formatLine } from "./store/format.ts";
import { cool, describeMemory, expire, type MemoryContext, report, saveFacts } from "./store/operations.ts";
import { shorten } from "./text/pasted.ts";
import { hasCredential } from "./text/secrets.ts";
import { coverage } from "./text/words.ts";

export interface MemoryOptions {
  /** Whose memory to use when the session names no user. Default: "default". */
  userId?: string;
  /** Characters of resident facts, for the user and again for each project. Default: 1200. */
  budget?: number;
  /** Whether a model extracts facts after a turn. If false, only requests and a few plain forms are kept. Default: true. */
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

export const CLOSE_WAIT_MS = 5000;
/** A message of up to this many bytes, such as "go ahead" or 继续, is not worth a model call. */
const SHORTEST_BYTES = 12;

export function memoryRules(options: MemoryRulesOptions = {}): Layer {
  return memoryLayer(options, ({ home }) => fileStore(resolve(options.file ?? defaultFile(home))));
}

/** The layer works on any store. Here that is a JSON file, and step 7 passes in a database. */
export function memoryLayer(options: MemoryOptions, storeOf: (session: Session) => FactStore) {
  const { budget = DEFAULT_BUDGET, infer = true, closeWaitMs = CLOSE_WAIT_MS, now = Date.now } = options;
  const memoryOf = (session: Session): MemoryContext => {
    const notice = (text: string): void => session.notice(formatLine(text, 400));
    return { store: storeOf(session), scope: scopeOf(session, options), session: session.id, budget, now, notice };
  };
  const tools = memoryTools(memoryOf);
  const learner = backgroundLearner(memoryOf, closeWaitMs);

  return {
    name: "memory",
    tools, // remember, recall and forget
    commands: [memoryCommand(memoryOf)],
    async open(session) {
      checkBudget(budget);
      // Facts may have expired while the agent was not running, and the budget may be smaller than last time.
      await expire(memoryOf(session));
      await cool(memoryOf(session));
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
      const hasModel = infer && turn.session.ask !== undefined;
      await learnFromTurn(turn, memoryOf(turn.session), hasModel);
      // The model reads the queued message in the background, so the user does not wait for it.
      if (hasModel) learner.start(turn.session);
    },
    // #endregion hooks
    status: (session) => describeMemory(memoryOf(session)),
    sessionDeleted: (id, session) => dropQueuedMessages(memoryOf(session), id),
    close: (session) => learner.finish(session),
  } satisfies Layer;
}

/** Reads only the user's message. The answer, tool results and recalled notes are never a source of facts. */
async function learnFromTurn({ session, input }: Turn, memory: MemoryContext, hasModel: boolean): Promise<void> {
  const { saved, hasForgotten } = await takeToolActivity(memory, session);
  // "Forget that I live in Oslo" must not teach us where the user lives.
  if (hasForgotten) return;
  const message = shorten(input);
  const modelWillRead = hasModel && Buffer.byteLength(message.trim()) > SHORTEST_BYTES;

  // With a model, only a clear request is stored at once, and only if there is no credential for the model to judge.
  const byCues = extractByCues(message, memory.now())
    .filter(({ kind, asked, text, secret }) =>
      modelWillRead ? asked && !hasCredential(text, secret) : kind !== "chat",
    )
    .map((candidate) => {
      // If `remember` has stored this sentence in other words, it stays one fact, in the higher of the two tiers.
      const same = saved.find(({ text }) => coverage(candidate.text, text) > 0.5);
      return { ...candidate, text: same?.text ?? candidate.text, secret: same?.secret ?? candidate.secret };
    });
  const outcomes = await saveFacts(memory, byCues);
  report(memory, outcomes);

  const storedIds = [...saved, ...outcomes.flatMap(({ fact }) => fact ?? [])].map(({ id }) => id);
  // The ids are queued too, so that step 7 can compare those facts with older ones.
  if (modelWillRead || (hasModel && storedIds.length > 0))
    await enqueue(memory, modelWillRead ? message : "", storedIds);
}

export function checkBudget(budget: number): void {
  if (!(budget >= 0)) throw new ConfigError(`The memory budget is ${budget}. Give a number of characters.`);
}

/** A session with no project, as on a server, sees all of its user's facts, wherever they were stored. */
export function scopeOf(session: Session, { userId = "default" }: MemoryOptions): MemoryContext["scope"] {
  if (typeof userId !== "string" || !userId.trim()) {
    throw new ConfigError("Memory's userId is empty, so all such users would share one memory. Give each user an id.");
  }
  return { userId: session.userId ?? userId, project: session.hasProject === false ? undefined : session.root };
}
