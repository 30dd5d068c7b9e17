/** `@mini-hermes/memory-rules/parts`: the store's port, and the pieces of step 6 that step 7 builds on. */
export { background } from "./background.ts";
export { defaultFile } from "./file-format.ts";
export { fileStore, rewrite } from "./file-store.ts";
export { learn, post } from "./inbox.ts";
export { CLOSE_WAIT_MS, checkBudget, type MemoryOptions, memoryLayer, userOf } from "./layer.ts";
export { amend, DEFAULT_BUDGET, expire, forget, keep, type Notebook, use } from "./notebook.ts";
export { expose } from "./provenance.ts";
export { type Ask, readReply } from "./reply.ts";
export { count, day, oneLine } from "./show.ts";
export type { FactStore, Found, Job, Where } from "./store.ts";
export { maskSecrets } from "./text/secrets.ts";
export { coverage, isRelevant, keywords, normalise, words } from "./text/words.ts";
