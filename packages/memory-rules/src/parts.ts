/**
 * `@mini-hermes/memory-rules/parts`: the store interface, and the pieces of step 6 that step 7 builds on.
 * In `a as b`, `b` is the name that version 0.1.0 used.
 */
export { CLOSE_WAIT_MS, checkBudget, type MemoryOptions, memoryLayer, userOf } from "./layer.ts";
export { background } from "./learning/background.ts";
export { type Ask, readReply } from "./learning/extract.ts";
export { enqueue, enqueue as post, learn } from "./learning/inbox.ts";
export { markUntrusted, markUntrusted as expose } from "./learning/provenance.ts";
export { DEFAULT_BUDGET } from "./rules.ts";
export type { FactStore, Found, Job, Where } from "./store/fact-store.ts";
export { defaultFile, editFactsFile, editFactsFile as rewrite, fileStore } from "./store/file-store.ts";
export { formatCount, formatCount as count, formatLine as oneLine } from "./store/format.ts";
export {
  correctFact,
  correctFact as amend,
  expire,
  forget,
  type MemoryContext,
  type MemoryContext as Notebook,
  recordRecalls,
  recordRecalls as use,
  saveFacts,
  saveFacts as keep,
} from "./store/operations.ts";
export { type DateMention, findDates, formatDay, formatDay as day } from "./text/dates.ts";
export { maskSecrets } from "./text/secrets.ts";
export { sentences } from "./text/sentences.ts";
export { coverage, isRelevant, keywords, normalise, words } from "./text/words.ts";
