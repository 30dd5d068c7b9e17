/**
 * English statements that have no cue word, but whose grammar shows that they are general.
 *
 * "Primary keys are UUIDs in all our tables" is in the simple present, and is about a whole class of things. "The key is
 * null" is about one thing. These rows are the least certain, so they are tried after the other rows for standing
 * facts, and have the most exceptions.
 */
import {
  ADVERB,
  FILE_NAME,
  POINTS_HERE,
  PROBLEM,
  PROJECT_NOUN,
  RECURRING_WORK,
  SCOPE,
  SPECULATES,
  TASK_VERB,
  TECHNOLOGY,
  TOPIC,
} from "./english-words.ts";
import { anyOf, type Cue, cues, either, pattern } from "./pattern.ts";

/** The things that a team has conventions about. A rule about anything else, such as coupons, describes a feature. */
const ENGINEERING = either(
  TOPIC,
  TECHNOLOGY,
  RECURRING_WORK,
  anyOf`code, codebase, tests, logs, docs, documentation, scripts, jobs, services, APIs?, CI, containers, keys, errors,
    handlers, modules, layers?, flags, strings, symbols, blocks, hotfixes, sprints, diagrams, queries, schemas?, SQL,
    (?:customer|user|patient|personal) data, PII, TODO, tickets?, ADRs?, RFCs?, config\w*, environment variables, infra\w*,
    business logic, state, validation, money, injection, reviews?, approvals?, versions, coverage, firmware, SDK`,
);

/** A subject with no article, or with "our", "all" or "every", names a class of things. */
const CLASS = pattern`^${SCOPE}(?!${anyOf`
  the, an?, it, its, that, this, these, those, there, I, you, your, my, we, they, he, she, some\w*, both, half, most, one,
  two, three, \d+, no, not, now, then, just, only, maybe, looks?, seems?, users?(?! data), customers?, admins?, guests?, when, if,
  ${TASK_VERB} (?:the|an?|it|me|all|that|this|them|sure)`})(?:[\w./+#-]+ ){1,4}?${ADVERB}`;

/** Such a subject, in a sentence about engineering. */
const ENGINEERING_CLASS = pattern`^(?=.*${ENGINEERING})${CLASS}`;

const TEAM = pattern`^${SCOPE}(?:the|our|my) (?:\w+ )?team ${ADVERB}`;

/** Words that say that a statement applies to the whole project. */
const EVERYWHERE = either(
  pattern`\b(?:throughout|across|everywhere in) (?:the|all|our|every)\b`,
  pattern`\b(?:in|for|at|on|across) (?:all (?:of )?(?:our|my)|every|this|our) (?:${TECHNOLOGY} )?${anyOf`
    ${PROJECT_NOUN}, services, repos, projects, crates, packages, style, docs, APIs, tables, machines, pages, types`}`,
  anyOf`nowhere else, source of truth, (?:on|in) my (?:machines|code|projects), house style, \w+ policy`,
);

/** Signs that a sentence reports on the present state of things, or on something that has happened. */
const REPORTS = either(
  pattern`${POINTS_HERE}(?<!here\W*|I work\W*|\b(?:keep|with|spell|call) (?:it|them)|everywhere.*)`,
  pattern`${PROBLEM}(?<!stuck)`,
  FILE_NAME,
  SPECULATES,
  anyOf`was, were, did, didn't, had, got, now, today, tonight, currently, yet, again, suddenly, sometimes, randomly,
    somehow, too, seems?, looks?, twice, instead, (?:after|since|when) (?:the|I(?! ask| say| can)|we|an?), out of (?:date|sync|order),
    (?:is|are|'re|'m) (?:\w+ )?(?!string|nothing|thing)\w+ing, (?:is|are) (?:all |always )?(?:empty|null|red|off|stale),
    duplicated?, same, different, some, ignored, skipped, lost, dropped, cut off, truncated, outdated, deprecated, updating`,
);

export const GENERAL_ENGLISH_CUES: Cue[] = [
  ...cues(
    "constraint",
    {
      "Background jobs have to be idempotent.": pattern`${ENGINEERING_CLASS}${anyOf`
        ha(?:s|ve) to, must, needs? to, may not, shouldn't, (?:can't|cannot) (?:leave|use|import|depend|contain),
        (?:is|are)(?:n't| not) (?:allowed|acceptable|permitted)`}(?! the\b| be able)`,
      "Scripts that ship in a release must not call sudo.": pattern`${ENGINEERING_CLASS}.{0,50}${anyOf`
        must not, must never, may not, may never, (?:must|ha(?:s|ve) to) go through`}(?! be able)`,
      "Public functions get a docstring.": pattern`${ENGINEERING_CLASS}${anyOf`
        gets?, needs?, requires?, comes? with, starts? with, carr(?:y|ies)`} (?:an? |\S+-style )(?!${anyOf`
        fix, rewrite, bump, update, refresh, cleanup, look, restart, rebase, \d+`})`,
      "Releases are cut on Tuesdays.": pattern`${ENGINEERING_CLASS}(?:is|are|gets?) ${ADVERB}${anyOf`
        stored, kept, pinned, cut, recorded, written, named, managed, tracked, reviewed, done, handled, defined, versioned, wrapped,
        reported, retained, formatted, prefixed, generated, documented, tagged, deployed, structured`} (?!the\b)\w`,
      "Server state goes in React Query.": pattern`${ENGINEERING_CLASS}${anyOf`
        uses?, follows?, stays? (?:in|thin|out), belongs? in, go(?:es)? (?:in|through|behind), lives? in, branch off,
        runs? as, happens? (?:during|on), hits? a real, comes? from`}`,
      "Dates are ISO strings in all our services.": pattern`^(?!${TASK_VERB} (?:the|an?|it|all)\b)
        (?=.*${anyOf`is, are, has, uses?, gets?, go(?:es)?, starts?, comes?, runs?, follows?`}).*${EVERYWHERE}`,
      "No raw SQL anywhere in our services.": pattern`^no (?!\w+ (?:is|are|show|appear)).*${EVERYWHERE}`,
      "New code is function components only.": pattern`^(?=.*${ENGINEERING})(?:${CLASS}(?:is|are) .{3,40} only\W*$
        |[\w -]{3,40} (?:only|for \w+), (?:no|never|not) \w)`,
      "One change per commit is the rule.":
        /\b(?:is the (?:rule|convention|policy|norm)|that's how (?:I|we) (?:work|do \w+))\W*$/i,
      "The firmware can't use dynamic allocation.": pattern`^the (?:\w+ )?${anyOf`
        ${PROJECT_NOUN}, firmware, SDK, layer, game`} ${anyOf`may not, (?:can't|cannot) use, ships to, has to (?:hold|run|fit in)`}`,
      "The site must meet the accessibility standard.": pattern`^(?:our \w+(?: \w+)?|the (?:${PROJECT_NOUN}|site|game|simulation|firmware)) ${anyOf`
        must, ha(?:s|ve) to, needs? to`} ${anyOf`support, meet, comply, stay, remain, work (?:fully )?offline, be deterministic`}`,
      "Lock entries are produced by a tool and must not be edited.":
        /^(?!the\b|it\b).* and must (?:not|never) be \w+ed\b/i,
      "No floating point anywhere in the firmware.": pattern`^no (?!\w+ (?:is|are|show|appear)).*\b${anyOf`
        anywhere in (?:the|our) (?:${PROJECT_NOUN}|firmware|code), in any of (?:our|my)`}`,
      "The company only allows packages from the mirror.":
        /^(?:the|our|my) (?:company|org|employer|client) (?:only allows|requires|forbids|bans)\b/i,
      "Give a source for any figure you give me.":
        /\b(?:every|any|all) (?:\w+ ){1,2}you (?:give|show|send) me\b|, every time\W*$(?<=^I want .*)/i,
      "The build machines have no internet access.":
        /\b(?:nodes|machines|servers|hosts) have no (?:internet|outbound) access\b/i,
    },
    { unless: REPORTS },
  ),
  ...cues(
    "decision",
    {
      "The platform team owns the Terraform code.": pattern`${TEAM}${anyOf`
        owns, tracks, uses, reviews, follows, works, prefers, writes, has to (?:review|approve|sign)`}`,
      "We only ever soft delete records.": pattern`^${SCOPE}we ${anyOf`
        only ever, (?:don't |do not )?do(?! (?:not|have|need|it|that|the|want)), call(?! (?:the|it|an?)\b), spell`}`,
      "We're a three-person startup.": pattern`^we(?:'re| are) ${anyOf`
        an? (?:\S+ ){0,2}(?:startup|nonprofit|agency|team|company|bank), (?:stuck|pinned|locked) (?:on|to) ${TECHNOLOGY}`}`,
      "Our CI runners have no internet access.": pattern`^our (?:\S+ ){1,2}${anyOf`
        ha(?:s|ve) no (?:internet|network|outbound|root), (?:is|are) (?:\w+ (?:weeks?|days) long|air-gapped)`}`,
      "The stack here is Rails and Sidekiq.": pattern`^(?:the|our) (?:tech )?(?:stack|back-?end|front-?end)(?: here)? is ${TECHNOLOGY}`,
    },
    { unless: REPORTS },
  ),
  ...cues(
    "preference",
    {
      "Readability matters more to me than speed.":
        /\b(?:matters? (?:more |most |a lot )?|is (?:more )?important )to me\b/i,
      "I often read replies on my phone.": pattern`^I ${anyOf`
        often (?:read|work|use|write|switch), dictate, keep (?:all )?my, (?:read|review) (?!the\b)\w+s (?:on|in)`}`,
      "My daily driver is Arch.": /^my (?:daily driver|work(?:ing)? (?:week|hours))\b|\bis my .{1,30} of choice\b/i,
      "I have a PhD in statistics.": /^(?:I have an? (?:PhD|degree|master's|background)|(?:I am|I'm) self-taught)\b/i,
      "Open pull requests as drafts by default.": pattern`^${TASK_VERB}.*${anyOf`
        by default\W*$, with me\W*$, any \w+ you write, on my machines`}(?<=${ENGINEERING}.*|with me\W*|machines)`,
      "Default to Go when I ask for a script.":
        /^(?:default to|use|give me|assume)\b.*\bwhen(?:ever)? I (?:ask|say)\b/i,
      "Treat compiler warnings as errors.": /^treat \w+(?: \w+)?s as \w+s\b|^favou?r .* in my code\b/i,
      "Whatever the task, leave no processes running.": /^(?:whatever the task|generally speaking|as a default)\b/i,
    },
    { unless: REPORTS },
  ),
];
