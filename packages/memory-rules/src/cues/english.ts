/**
 * The English sentences that are stored when there is no model. Everything else is dropped.
 *
 * Please don't add a form because one sentence was missed. No list of patterns can cover a language, so that is the
 * model's job. The user can always say "Remember that …".
 */
import type { Cues } from "./types.ts";

export const ENGLISH: Cues = {
  leadIn: /^(?:(?:also|and|btw|by the way|fyi|oh|ok|okay|no|hi|hello|thanks|please|pls|(?:can|could) you)\b[,:]? )+/i,
  request:
    /^(?:remember|memori[sz]e|don't forget)(?: that\b| this(?=[:.!]|$)| ?:|,? (?=I\b|my\b|we\b|the .* is |to (?:always|never|use)\b))[:,]? ?(?:to )?/i,
  closingRequest: /, (?:so |please )?remember (?:that|this|it)\W*$/i,
  pointsAtThePresent:
    /\b(?:this(?! (?:repo|project|codebase|week|month|year|\w+day))|that(?! you)|these|those|it|them|here|your|above|below|following|(?<!from )now|yet|again|errors?|first|second)\b/i,
  namesTheProject: /\b(?:here|repo|repository|project|codebase)\b/i,
  forms: [
    // From now on, answer in English. We never push to main. We use pnpm. We decided on PostgreSQL.
    ["constraint", "project", /^(?:from now on|going forward,).{6}|.{6} from now on$/i],
    ["constraint", "project", /^we (?:always|never) (?!get|got|had|\w+ed\b)/i],
    ["decision", "project", /^we (?:only )?use |^we(?:'ve| have)? decided (?:on|to use) /i],
    // I prefer tabs. I never eat fish.
    ["preference", "user", /^I (?:generally |usually )?prefer (?!the\b|yours|option|\w$)/i],
    ["preference", "user", /^I (?:always|never) (?:use|want|write|eat|drink)\b/i],
    // My name is Ada. I live in Oslo. I am a nurse. My locker is 42.
    ["identity", "user", /^(?:[Mm]y name is|[Cc]all me|I(?:'ve| have)? moved to) \p{Lu}\p{Ll}/u],
    ["identity", "user", /^I (?:live in|work as|work at|am allergic to|am based in|am vegan|am vegetarian)\b/i],
    ["identity", "user", /^I am an? (?!bit|little|lot|few|couple)[\w -]{1,30}$/i],
    ["fact", "user", /^my (?:locker|desk|room) is \d+$/i],
  ],
  openingForms: [
    // Never push to main. I don't like coffee. I am working on the checkout page. The server runs on port 8443.
    ["constraint", "project", /^(?:always|never) (?!mind|got|saw|\w+(?:ed|ing|[^s]s)\b)\w+ \S/i],
    ["preference", "user", /^I (?:don't )?(?:like|use) (?!the\b|how\b|what\b|to\b|option)\S+(?: \S+)?$/i],
    ["task", "project", /^I am working on [^,]+$/i],
    ["fact", "project", /^(?:the|our) (?:\w+ ){1,3}(?:(?:runs|listens) on port|port is) \d+$/i],
  ],
  // I am away next week. My exam is tomorrow.
  plan: /^I(?: am| will be|'ll be) (?:in|at|on|away|off|out)\b|^my (?:exam|interview|flight|trip|deadline) is /i,
  // The trial is valid until March 3.
  statement: /^(?:I|we|my|our|the)\b|^\w+(?: \w+){0,3} (?:is|are|expires|ends)\b/i,
};
