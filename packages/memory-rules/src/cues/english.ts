/**
 * The English sentences that are stored when there is no model. Everything else is dropped.
 *
 * Please don't add a form because one sentence was missed. No list of patterns can cover a language, so that is the
 * model's job. The user can always say "Remember that …".
 */
import type { Cues } from "./cues.ts";

export const ENGLISH: Cues = {
  leadIn: /^(?:(?:also|and|btw|by the way|fyi|oh|ok|okay|no|hi|hello|thanks|please|pls|(?:can|could) you)\b[,:]? )+/i,
  request:
    /^(?:remember|memori[sz]e|don't forget)(?: that\b| this(?=[:.!]|$)| ?:|,? (?=I\b|my\b|we\b|to (?:always|never|use)\b))[:,]? ?(?:to )?/i,
  closingRequest: /, (?:so |please )?remember (?:that|this|it)\W*$/i,
  pointsAtThePresent:
    /\b(?:this(?! (?:repo|project|codebase|week|month|year|\w+day))|that|these|those|it|them|here|your|above|below|following|(?<!from )now|yet|again|errors?|first|second)\b/i,
  namesTheProject: /\b(?:here|repo|repository|project|codebase)\b/i,
  // The first form that matches decides.
  forms: [
    // From now on, answer in English.
    { match: /^(?:from now on|going forward,).{6}|.{6} from now on$/i, kind: "constraint", about: "project" },
    // Never push to main.
    {
      match: /^(?:always|never) (?!mind|got|saw|\w+(?:ed|ing|[^s]s)\b)\w+ \S/i,
      kind: "constraint",
      about: "project",
      opensOnly: true,
    },
    { match: /^we (?:always|never) (?!get|got|had|\w+ed\b)/i, kind: "constraint", about: "project" },
    { match: /^I (?:always|never) (?:use|want|write|eat|drink)\b/i, kind: "preference", about: "user" },
    // We use pnpm. We decided on PostgreSQL.
    {
      match: /^we (?:only )?use (?!the\b)|^we(?:'ve| have)? decided (?:on|to use) /i,
      kind: "decision",
      about: "project",
    },
    // I prefer tabs. I don't like coffee.
    { match: /^I (?:generally |usually )?prefer (?!the\b|yours|option|\w$)/i, kind: "preference", about: "user" },
    {
      match: /^I (?:don't )?(?:like|use) (?!the\b|how\b|what\b|to\b|option)\S+(?: \S+)?$/i,
      kind: "preference",
      about: "user",
      opensOnly: true,
    },
    // My name is Ada. I live in Oslo. I am a nurse.
    { match: /^(?:I live in|I work (?:as|at)) /i, kind: "identity", about: "user" },
    { match: /^(?:[Mm]y name is|[Cc]all me|I(?:'ve| have)? moved to) \p{Lu}\p{Ll}/u, kind: "identity", about: "user" },
    {
      match: /^I am (?:an? (?!bit|little|lot|few|couple)[\w -]{1,30}$|allergic to|based in|vegan|vegetarian)/i,
      kind: "identity",
      about: "user",
    },
    // I am working on the checkout page.
    { match: /^I am working on [^,]+$/i, kind: "task", about: "project", opensOnly: true },
    // The staging server runs on port 8443. My locker is 42.
    {
      match: /^(?:the|our) (?:\w+ ){1,3}(?:(?:runs|listens) on port|port is) \d+$/i,
      kind: "fact",
      about: "project",
      opensOnly: true,
    },
    { match: /^my (?:locker|desk|room) is \d+$/i, kind: "fact", about: "user" },
  ],
  // I am away next week. My exam is tomorrow.
  plan: /^I(?: am| will be|'ll be) (?:in|at|on|away|off|out)\b|^my (?:exam|interview|flight|trip|deadline) is /i,
  // The trial is valid until March 3.
  statement: /^(?:I|we|my|our|the)\b|^\w+(?: \w+){0,3} (?:is|are|expires|ends)\b/i,
};
