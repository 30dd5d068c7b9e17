/** `@mini-hermes/memory-rules/parts`: the store interface, and the pieces of step 6 that step 7 builds on. */
export type { Ask } from "./fact.ts";
export { DAY, type Scope } from "./fact.ts";
export { CLOSE_WAIT_MS, checkBudget, type MemoryOptions, memoryLayer, scopeOf } from "./layer.ts";
export { background } from "./learning/background.ts";
export { enqueue, learn } from "./learning/inbox.ts";
export { markUntrusted } from "./learning/provenance.ts";
export { readReply } from "./replies/labels.ts";
export { DEFAULT_BUDGET } from "./rules.ts";
export type { FactStore, Found, Job, Where } from "./store/fact-store.ts";
export { defaultFile, editFactsFile, fileStore } from "./store/file-store.ts";
export { formatCount } from "./store/format.ts";
export { correctFact, expire, forget, type MemoryContext, recordRecalls, saveFacts } from "./store/operations.ts";
export { findDates, formatDay } from "./text/dates.ts";
export { hideCredentials, MASK, maskSecrets } from "./text/secrets.ts";
export { sentences } from "./text/sentences.ts";
export { coverage, isRelevant, keywords, normalise, words } from "./text/words.ts";
