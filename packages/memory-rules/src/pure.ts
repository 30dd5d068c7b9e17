/** `@mini-hermes/memory-rules/pure`: cue words and the twelve rules, with no I/O. It also runs in a browser. */
export { extractByCues } from "./cues.ts";
export type { Candidate, Change, Fact, Kind, Tier } from "./fact.ts";
export { judge, RULES } from "./rules.ts";
export { admit, cooled, expired, type Outcome, type Proposal, recalled } from "./store/lifecycle.ts";
