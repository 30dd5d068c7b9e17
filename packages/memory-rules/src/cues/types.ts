import type { Candidate, Kind } from "../fact.ts";

/** The patterns of one language. They are matched against the result of `plainForm`. */
export interface Cues {
  /** Words such as "also" and "please", which may come before a request or a form. */
  leadIn: RegExp;
  request: RegExp;
  /** "My locker is 42, please remember that." */
  closingRequest: RegExp;
  /** With a word such as "this", a sentence is about the work in hand: "I prefer this version". */
  pointsAtThePresent: RegExp;
  namesTheProject: RegExp;
  /** The first form that matches decides. */
  forms: Form[];
  /** These do not count after a task. In "Write a parser. Never throw.", the rule belongs to the parser. */
  openingForms: Form[];
  /** The user's own plan, which ends with any date that it names. */
  plan: RegExp;
  /** Any other statement. It counts only if it has an end date. */
  statement: RegExp;
}

type Form = [kind: Kind, about: Candidate["about"], match: RegExp];
