export { type AgentIgnoreOptions, agentIgnore } from "./layer.ts";
export { indexRules, type RuleIndex } from "./matching/rule-index.ts";
export { findMistakes, type Mistake } from "./rule-files/find-mistakes.ts";
export { parseRules, type Rule, type RuleSource } from "./rules.ts";
export { type MistakeKind, RuleError } from "./syntax/mistakes.ts";
export { type Verdict, verdict } from "./verdict.ts";
