/** The word lists that the English cues in english.ts are built from. */
import { anyOf, either, pattern } from "./pattern.ts";

// What a sentence is about.

/** Verbs that ask for one piece of work when they start a sentence. */
export const TASK_VERB = anyOf`
  add, adjust, analy[sz]e, answer, apply, ask, audit, avoid, build, bump, calculate, call, carry on, change, check,
  clean, clear, clone, close, comment, commit, compare, compile, configure, connect, continue, convert, copy, count,
  create, debug, delegate, delete, deploy, describe, disable, do, document, double-check, download, draft, drop, edit,
  enable, ensure, enter, explain, export, extract, fetch, figure, find, finish, fix, focus, follow, format, generate,
  get, give, go, grep, handle, help, hide, hold, ignore, implement, import, improve, include, inline, insert, install,
  investigate, keep, kill, leave, let, let's, lint, list, load, log, look, make, mark, merge, migrate, mock, move, name,
  note, open, optimi[sz]e, paste, pick, plan, print, proceed, profile, pull, push, put, re-?run, read, rebase, recall,
  recommend, redo, reduce, refactor, reformat, remember, remind, remove, rename, reorder, replace, reply, reproduce,
  reset, resolve, respond, restart, restore, retry, return, revert, review, rewrite, roll, run, save, say, scan, search,
  see, send, set, ship, show, simplify, skip, sort, speed, split, squash, start, stash, stick, stop, suggest,
  summari[sz]e, swap, switch, tag, take, tell, test, throw, tidy, translate, treat, try, turn, tweak, undo, update,
  upgrade,
  upload, use, validate, verify, wait, walk, wire, wrap, write`;

/** The things that people have habits and conventions about. */
export const TOPIC = anyOf`
  tabs, spaces, indent\w*, semi-?colons, quotes, trailing \w+, line (?:length|endings|width), lines, columns, braces,
  \w+[-_ ]?case, naming, names, prefix\w*, style, formatting, spelling, imperative, conventions?, comments, docstrings,
  jsdoc, type (?:hints|annotations), types, typing, any(?= type|\W*$| in ), var, const, enums, classes, interfaces,
  functions,
  variables, constants, components, hooks, exports, imports, ternar\w+, async/await, promises, callbacks, f-strings,
  inheritance, composition, early returns, magic numbers, globals, mocks, exceptions, errors? messages, abbreviations,
  commits, commit (?:messages?|subjects?), PRs, pull requests, branch(?:es| names), force[- ]push\w*, rebas\w+,
  (?:to|on|into) (?:main|master|prod|production), dependencies, libraries, packages, secrets, credentials, migrations,
  (?:new|all|production|generated) (?:code|files|features), endpoints, timestamps, dates, units, metric, UTC,
  answers, replies, responses, explanations, summaries, preambles?, emojis?, bullet \w+, markdown, jargon, em[- ]dashes,
  English, Chinese, Spanish, French, German, Japanese, Portuguese, Korean, Russian, Italian, Dutch, Polish, Turkish, tense,
  Arabic, Hindi, Vietnamese, Indonesian, Swedish, Ukrainian,
  p?npm, yarn, bun, pip, uv, poetry, conda, pytest, unittest, jest, vitest, prettier, eslint, biome, ruff, black,
  typescript, javascript, tailwind, jquery, lodash, sudo, console\.log, standard library, boilerplate,
  wildcards?, singletons?, decorators, TODOs, disclaimers, filler, co-author\w*, logging, warnings as errors`;

/** Languages, systems and tools that a person or a project settles on. */
export const TECHNOLOGY = anyOf`
  mac\w*, windows, linux, ubuntu, debian, arch, fedora, nixos, wsl2?, thinkpad, zsh, bash, fish, powershell,
  (?:neo)?vim, emacs, vs ?code, intellij, python, java, kotlin, swift, go(?:lang)?(?=\W*$| and| \d), rust, ruby, php,
  elixir, scala,
  c#, c\+\+,
  typescript, javascript, node(?:\.?js)?, deno, react, vue, svelte, angular, next\.?js, django, flask, fastapi, rails,
  spring, laravel, postgres\w*, mysql, sqlite, mongo\w*, redis, kafka, graphql, grpc, docker, kubernetes, k8s,
  terraform, aws, gcp, azure, vercel, github, gitlab, jenkins, p?npm, yarn, pytest, jest, vitest, playwright, ansible,
  svelte\w+, flutter, dart, haskell,
  clojure, \.net, gradle, maven, bazel, prisma, tailwind, cypress, dynamodb, cloudflare, heroku, jira, ios, android`;

/** A rule about one of these describes the feature that is being built, and not a way of working. */
export const SCREEN_PART = anyOf`
  buttons?, modals?, dialogs?, dropdowns?, menus?, header, footer, sidebar, navbar, rows?, cards?, icons?, forms?,
  pages?, screens?, checkbox\w*, tooltips?, spinner, animation, popups?, banner, click\w*, sorted, shown, displayed,
  visible`;

export const PROJECT_NOUN = anyOf`
  project, repo, repository, monorepo, code ?base, team, company, org, app, application, product, library, service,
  back-?end, front-?end, stack`;

/** Work that is done again and again, so that a rule can apply to each instance. */
export const RECURRING_WORK = anyOf`
  commit\w*, push\w*, merg\w+, deploy\w*, releas\w+, PRs?, pull requests?, changes?, edits?, answers?, repl(?:y|ies),
  responses?, sessions?, tasks?, features?, bug ?fix(?:es)?, new \w+`;

/** After "we", these verbs describe how a team works. */
export const HABIT_VERB = anyOf`
  use, follow, write, keep, store, deploy, release, ship, host, run, target, support, prefer, avoid, require, allow,
  squash, rebase, format, lint, indent, name, pin, version, manage, track, develop, code, program, practi[sc]e, stick,
  tag, sign, standardi[sz]e, favou?r, ban, forbid, enforce, mandate,
  document, commit, review, put, separate, prefix, validate, work (?:in|with), build (?:with|everything)`;

/** Things that an assistant does in every answer, and that a user may ask it to stop. */
export const ASSISTANT_HABIT = anyOf`
  apologi[sz]\w+, flatter\w*, prais\w+, compliment\w*, lectur\w+, hedg\w+, sugar-?coat\w*,
  over-?(?:explain|engineer)\w*,
  saying, telling me, asking me, reminding me, repeating, summari[sz]ing, force[- ]push\w*, auto-?commit\w*`;

export const TONE = anyOf`concise, brief, terse, direct, blunt, honest, succinct`;

export const CONDITION = anyOf`
  allergic, allergy, intolerant, colou?r[- ]?blind\w*, blind, deaf, dyslexi\w+, ADHD, RSI, diabet\w+, left-handed,
  low vision, visually impaired, hard of hearing, vegetarian, pescatarian, gluten[- ]free, co?eliac, screen reader`;

/** Those who can set a rule for a project. */
export const AUTHORITY = anyOf`
  guide, guidelines, rules, policy, standards?, conventions?, lawyers, legal, compliance, security team, employer,
  company`;

// Signs that a sentence is meant to last.

export const FROM_NOW_ON = anyOf`
  from now on, from here on(?: out)?, from today on, starting (?:today|now), going forward, moving forward, henceforth,
  in (?:the )?future(?! tense),
  (?:in|for) (?:all )?future \w+, as a (?:general )?(?:rule|habit), rule of thumb, at all times,
  under (?:no|any) circumstances, no matter what(?! I| you| we),
  (?:in|for|across) (?:all|every|any)(?: of)?(?: my| our)? (?:projects?|sessions?|conversations?|repos?),
  next time(?! it| the| this), from this point (?:on|forward), for good, standing (?:rule|instruction|order),
  unless I (?:say|tell you) otherwise`;

/** What follows "always" or "never" in a complaint or an idiom, rather than in a rule. */
export const NOT_A_RULE = anyOf`
  mind, again, the, an?, so, too, this, that, it, on, at, in, with, been, seen, saw, heard, had, knew, said, told,
  thought, meant, got, gets?, ran, did, made, wrote, found, understood, understand, forg[eo]t, remember(?! to| that),
  know, reach, wonder, struggle, mess, mix, confuse, see, hit, end up, run into,
  have (?:trouble|to|this|problems?|issues?), seem,
  good, nice, fun, happy, glad, gonna, going, true, false, null, undefined, empty, zero, ending,
  (?!embed|shed)\w+[^e]ed, \w+[^suy]s, says, \w{3,}ing(?<!bring|string)`;

/** "Always" or "never", followed by a verb that can be a rule. */
export const ALWAYS = pattern`(?:always|never(?: ever)?|(?:don't|do not) ever),? (?!${NOT_A_RULE})\w`;

/** The ways to lead up to an order: "make sure to ...", "I want you to ..." */
export const ASKING = anyOf`
  (?:make sure|be sure|remember|try) (?:to|you|that you), you (?:should|must|can|need to|have to|are to|may),
  it's (?:\w+ )?(?:important|essential|critical) (?:that you|that we|to), (?:I|we) (?:want|need|expect) you to,
  (?:I|we)(?:'d| would) (?:like|prefer) you to, let's, (?:we|I)(?: should| must)?`;

export const POLITE_WISH = pattern`
  (?:I(?:'d| would) (?:appreciate|prefer|like|love) it|it(?:'d| would) (?:be \w+|help)) if you(?: could| would)?`;

/** An opening phrase that says where a statement applies: "For Python, ..." */
export const SCOPE = pattern`(?:
  (?:for|in|on|at|as|when|whenever|if|with|before|after|unless|generally|usually|around)\b[^,]{0,60}, (?:please )?
  |(?:for|in|on|at|across|around)(?: [\w.+#-]+){1,4} (?=(?:I|we|always|never|use|prefer)\b))?`;

/** Any number of adverbs between a subject and its verb. */
export const ADVERB = pattern`(?:${anyOf`
  really, much, strongly, generally, usually, normally, typically, mostly, mainly, primarily, always, only, also, just,
  personally, definitely, absolutely, actually, do, all, still, exclusively, currently, kind of`} ){0,4}`;

// Signs that a sentence belongs to this conversation.

/** Points at something in this conversation. "This project" does not, because it means the same tomorrow. */
export const POINTS_HERE = either(
  pattern`\b(?:this|these|those)\b(?! ${PROJECT_NOUN}| days| is an? (?:\S+ ){1,2}${PROJECT_NOUN}| machine| laptop)`,
  pattern`(?<!\band keep |I say \w+ )${anyOf`it, that, them, one`}
    (?=\W*$|[,;]| ${anyOf`to, in, into, as, for, with, on, up, out, so, better, more, one, way, too, now, and, but`})`,
  pattern`\bthat ${anyOf`file, function, line, approach, idea, version, change, error, bug, test, part, name, code`}`,
  pattern`${anyOf`here, there, above, below, instead, again, now`}\W*$`,
  /\blines? \d/,
);

export const FILE_NAME = /\w(?<!\b(?:next|node|vue|nuxt|three|nest))\.(?:[jt]sx?|py|go|rs|md|json|css|html)\b/;

/** Also counts "the parser" and "a map", which in an order name one thing to work on. */
export const NAMES_ONE_THING = either(
  POINTS_HERE,
  FILE_NAME,
  /^(?:don't |do not )?\w+ (?:the(?! (?:any|standard|imperative|metric|present|active))|an?|that|it|some)\b/,
  pattern`\b(?:in|for|from|of|to) the (?!${anyOf`
    point, future, imperative, present, past, active, standard, code, ${PROJECT_NOUN}`})`,
  anyOf`here, there`,
);

export const PROBLEM = anyOf`
  broken?, (?<!line )breaks, fail(?:s|ed|ing)?, crash(?:es|ed|ing)?, hangs, hanging, freezes, frozen, throws, throwing,
  times out, timing out, timed out, leak(?:s|ing), flaky, flickers, stuck, buggy, wrong, missing, does nothing,
  (?:is|are|goes|went|it's) (?:down|blank|full), (?:tests?|CI|build) (?:is|are|went) red,
  (?:too|so|very|really|super|is|are) slow, is too (?:big|large|long), undefined, NaN, \w+Error, \w+Exception,
  segfaults?, regress\w+\b(?! tests?), typo,
  (?:an?|this|that|same) (?:\w+ )?(?:error|bug|issue|problem|warning|exception),
  (?:returns?|returning|gives?|get|getting) (?:an? )?(?:[45]\d\d|null),
  (?:does|do|did|is|are|wo|ca)(?:n't| not|nnot) (?:\w+ )?(?:work|load|start|compile|build|pass|render|show|open|connect|respond|update|fire|run|find|log|save|appear|display|match)\w*,
  (?:is|are|was|gets?) (?:never|always) \w+, never \w+s, keeps \w+ing, still, anymore, no longer, stopped`;

/** A guess or a plan, which is not yet a rule. */
export const SPECULATES = anyOf`might, maybe, may(?! not (?!be\b|work|have|need)| never), perhaps, probably, could, someday, we'll, we will, we can, I'll,
  I will,
  I guess`;

/** "I'm an idiot" and "I'm a bit lost" do not say who the user is. */
export const NOT_A_ROLE = anyOf`
  bit, little, couple, tad, lot, few, step, idiot, moron, dummy, fool, genius, mess, goner, (?:big |huge )?fan,
  \w+ (?:away|behind|late|confused|lost)`;

/** After "I like", these make the sentence a reaction to something in this conversation. */
export const REACTION_OBJECT = anyOf`
  it(?! (?:when|if) (?:you|code|\w+s\b)), that(?! you (?!\w+ed|kept|did|made)), this(?! ${PROJECT_NOUN}), these, those,
  them, you(?! to), yours?, mine, mondays, what, how, where, both, either, option, version, approach, plan [ab],
  the (?:\w+ ){0,2}${anyOf`
    one, ones, option, version, approach, idea, plan, solution, suggestion, way, look, design, change, changes, result,
    fix, first, second, third, last, former, latter, other, new, old, previous, original, current, name, colou?r,
    layout, direction`}`;

/** The marks of a story about what is happening right now. */
const STORY = anyOf`
  and (?:then|now|nothing|it), but (?:it|now|nothing), in \w+ (?:minutes|hours), hurry, lol, earlier, just now,
  you (?:would|were|did|said), right now, at the moment, no idea, it should be, twice, (?<!that (?:has|have|is|are) )already, as is, (?<!decided to )go with,
  be (?:updated|changed|fixed|renamed|moved|removed|migrated), (?:use|want|need|like) that (?!you|we|I\b)\w+,
  (?:should|do|is|are)n't (?:we|it|you|they)\W*$, the (?:old|other|wrong|previous|new branch),
  and (?:get|got|the \w+ (?!is ${TECHNOLOGY})\w+s), before you (?:stop|finish|continue), (?:needs?|needed)(?= \w+ing\b|\W*$),
  must have (?!an?\b|no\b|\w+s\b)(?:run|been|gone|\w+ed)`;

/** The start of the sentence is only background for a bug report: "I use Firefox and the modal won't close". */
const THEN_A_PROBLEM = pattern`\b(?:and|but|yet) ${anyOf`
  I (?:can't|cannot|found|see|saw|get|got|keep), (?:the|this|that|my|it)\b.{0,40}(?:${PROBLEM}|won't|doesn't|isn't)`}`;

/** The start of the sentence is what the user wants changed: "We use lodash, replace it". */
const THEN_A_CHANGE = pattern`[,;] (?:so |please |can you ){0,2}${anyOf`
  replace, migrate, convert, remove, fix, add, implement, enforce, change, swap, inline, upgrade, port, drop`} ${anyOf`
  it, that, them, his, her, their, (?:an?|the) (?:check|validation|guard|order)`}`;

/** Repeats a rule that someone else gave: "The linter wants me to always use braces". */
const HEARSAY = pattern`^(?:he|she|they|someone|(?:the|my|a) (?!${AUTHORITY}|team)\w+) ${anyOf`
  says?, said, wants, told, tells, claims, suggests, complains`}`;

/** A sentence with one of these is a standing fact only if it says so, as with "from now on". */
export const NARRATION = either(STORY, THEN_A_PROBLEM, THEN_A_CHANGE, HEARSAY);

/** Words that open a sentence without changing what it says. */
export const LEAD_IN = pattern`^(?:${anyOf`
  also, and, but, so, oh, ok, okay, well, hey, hi, hello, btw, by the way, fyi, just fyi, just so you know, actually,
  honestly, personally, anyway, please, pls, one more thing, heads[- ]up, for context, for the record, to be clear,
  note that, note(?=:), important(?=:), reminder(?=:), ps, p\.s\., one thing about me,
  for the love of \w+, seriously, for what it's worth, fwiw, quick note, a note(?=:)`}[,:!—– -]+)+`;
