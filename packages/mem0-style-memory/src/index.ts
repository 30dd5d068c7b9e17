export type { Embedder } from "./embedders/embedder.ts";
export { mem0Memory } from "./layer.ts";
export { openMemory } from "./library/open-memory.ts";
export type { Item, Line, Memory, OpenMemoryOptions } from "./library/types.ts";
export type { Mem0MemoryOptions } from "./sessions/session-memory.ts";
