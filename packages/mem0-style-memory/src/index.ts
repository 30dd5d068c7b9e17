export type { Embedder } from "./embedders/embedder.ts";
export { type Mem0MemoryOptions, mem0Memory } from "./layer.ts";
export type { Item, Line, Memory, OpenMemoryOptions } from "./memory-types.ts";
export { openMemory } from "./open-memory.ts";
