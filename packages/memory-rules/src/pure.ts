/** `@mini-hermes/memory-rules/pure`: the plain forms and the twelve rules, with no I/O. It also runs in a browser. */
export { extractByCues } from "./cues/cues.ts";
export type { Candidate, Change, Fact, Kind, Tier } from "./fact.ts";
export { admit, cooled, expired, type Outcome, type Proposal, recalled } from "./lifecycle.ts";
export { judge, RULES } from "./rules.ts";
