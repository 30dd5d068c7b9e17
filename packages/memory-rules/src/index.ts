export { type MemoryRulesOptions, memoryRules } from "./layer.ts";
export * from "./pure.ts";
