export type { Embedder } from "./embedders/embedder.ts";
export { type Mem0MemoryOptions, mem0Memory } from "./layer.ts";
export type { FoundLine, HistoryEntry, Item, Line, Memory, OpenMemoryOptions, Written } from "./memory-types.ts";
export { openMemory } from "./open-memory.ts";
