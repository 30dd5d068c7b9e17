/**
 * The cues for English. The table comes last, after the word lists that it uses.
 *
 * Most rows rest on one distinction. A standing fact speaks of things in general ("I like short answers"), while a
 * passing remark points at something in this conversation ("I like this answer").
 */
import { anyOf, type Cue, pattern } from "./pattern.ts";

/** Words that open a sentence without changing what it says. */
export const ENGLISH_LEAD_IN = pattern`^(?:${anyOf`
  also, and, but, so, oh, ok, okay, well, hey, hi, hello, btw, by the way, fyi, just fyi, just so you know, actually,
  honestly, personally, anyway, please, pls, one more thing, heads[- ]up, for context, for the record, to be clear,
  note that, note(?=:), important(?=:), reminder(?=:), ps, p\.s\.`}[,:!—– -]+)+`;

/** Verbs that ask for one piece of work when they start a sentence. */
const TASK_VERB = anyOf`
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
  summari[sz]e, swap, switch, tag, take, tell, test, throw, tidy, translate, try, turn, tweak, undo, update, upgrade,
  upload, use, validate, verify, wait, walk, wire, wrap, write`;

/** The things that people have habits and conventions about. */
const TOPIC = anyOf`
  tabs, spaces, indent\w*, semi-?colons, quotes, trailing \w+, line (?:length|endings|width), lines, columns, braces,
  \w+[-_ ]?case, naming, names, prefix\w*, style, formatting, spelling, imperative, conventions?, comments, docstrings,
  jsdoc,
  type (?:hints|annotations), types, typing, any(?= type|\W*$| in ), var, const, enums, classes, interfaces, functions,
  variables, constants, components, hooks, exports, imports, ternar\w+, async/await, promises, callbacks, f-strings,
  inheritance, composition, early returns, magic numbers, globals, mocks, exceptions, errors? messages, abbreviations,
  commits, commit (?:messages?|subjects?), PRs, pull requests, branch(?:es| names), force[- ]push\w*, rebas\w+,
  (?:to|on|into) (?:main|master|prod|production), dependencies, libraries, packages, secrets, credentials, migrations,
  (?:new|all|production|generated) (?:code|files|features), endpoints, timestamps, dates, units, metric, UTC,
  answers, replies, responses, explanations, summaries, preambles?, emojis?, bullet \w+, markdown, jargon, em[- ]dashes,
  English, Chinese, Spanish, French, German, Japanese, Portuguese, Korean, Russian, Italian,
  p?npm, yarn, bun, pip, uv, poetry, conda, pytest, unittest, jest, vitest, prettier, eslint, biome, ruff, black,
  typescript, javascript, tailwind, jquery, lodash, sudo, console\.log`;

/** Languages, systems and tools that a person or a project settles on. */
const TECHNOLOGY = anyOf`
  mac\w*, windows, linux, ubuntu, debian, arch, fedora, nixos, wsl2?, thinkpad, zsh, bash, fish, powershell,
  (?:neo)?vim,
  emacs, vs ?code, intellij, python, java, kotlin, swift, go(?:lang)?(?=\W*$| and| \d), rust, ruby, php, elixir, scala,
  c#, c\+\+,
  typescript, javascript, node(?:\.?js)?, deno, react, vue, svelte, angular, next\.?js, django, flask, fastapi, rails,
  spring, laravel, postgres\w*, mysql, sqlite, mongo\w*, redis, kafka, graphql, grpc, docker, kubernetes, k8s,
  terraform,
  aws, gcp, azure, vercel, github, gitlab, jenkins, p?npm, yarn, pytest, jest, vitest, playwright`;

/** A rule about one of these describes the feature that is being built, and not a way of working. */
const SCREEN_PART = anyOf`
  buttons?, modals?, dialogs?, dropdowns?, menus?, header, footer, sidebar, navbar, rows?, cards?, icons?, forms?,
  pages?,
  screens?, checkbox\w*, tooltips?, spinner, animation, popups?, banner, click\w*, sorted, shown, displayed, visible`;

/** The marks of a story about what is happening right now. A sentence with one is never a standing fact. */
export const ENGLISH_NARRATION = anyOf`
  and (?:then|now|nothing|it), but (?:it|now|nothing), in \w+ (?:minutes|hours), hurry, lol, earlier, just now,
  you (?:would|were|did|said), right now, at the moment, no idea,
  be (?:updated|changed|fixed|renamed|moved|removed|migrated), (?:use|want|need|like) that (?!you|we|I\b)\w+,
  it should be, twice, already, as is, (?:should|do|is|are)n't (?:we|it|you|they)\W*$,
  the (?:old|other|wrong|previous|new branch), and (?:get|got|the \w+ \w+s), before you (?:stop|finish|continue),
  (?:needs?|needed)(?= \w+ing\b|\W*$), go with, must have (?!an?\b|no\b|\w+s\b)(?:run|been|gone|\w+ed)`;

const PROJECT_NOUN = anyOf`
  project, repo, repository, monorepo, code ?base, team, company, org, app, application, product, library, service,
  back-?end, front-?end, stack`;

/** Points at something in this conversation. "This project" does not, because it means the same tomorrow. */
const POINTS_HERE = pattern`
  \b(?:this|these|those)\b(?! ${PROJECT_NOUN}| is an? (?:\S+ ){1,2}${PROJECT_NOUN}| machine| laptop)
  |\b(?:it|that|them|one)(?=\W*$|[,;]| (?:to|in|into|as|for|with|on|up|out|so|better|more|one|way|too|now|and|but)\b)
  |\bthat (?:file|function|line|approach|idea|version|change|error|bug|test|part|name|code)\b
  |\b(?:here|there|above|below|instead(?! of)|again|now(?! on))\W*$|\blines? \d`;

/** Also counts "the parser" and "a map", which in an order name one thing to work on. */
const NAMES_ONE_THING = pattern`${POINTS_HERE}
  |^(?:don't |do not )?\w+ (?:the(?! (?:any|standard|imperative|metric|present|active))|an?|that|it|some)\b
  |\b(?:here|there)\b
  |\b(?:in|for|from|of|to) the (?!point|future|imperative|present|past|active|${PROJECT_NOUN}|code\b)
  |\w\.(?:[jt]sx?|py|go|rs|md|json|css|html)\b`;

const FROM_NOW_ON = anyOf`
  from now on, from here on(?: out)?, from today on, going forward, moving forward, henceforth, in (?:the )?future,
  (?:in|for) (?:all )?future \w+, as a (?:general )?rule, at all times, under no circumstances, no matter what,
  (?:in|for|across) (?:all|every|any)(?: of)?(?: my| our)? (?:projects?|sessions?|conversations?|repos?),
  next time(?! it| the| this)`;

const SPECULATES = anyOf`might, maybe, may, perhaps, probably, could, someday, we'll, we will, we can, I'll, I will,
  I guess`;

const PROBLEM = anyOf`
  broken?, (?<!line )breaks, fail(?:s|ed|ing)?, crash(?:es|ed|ing)?, hangs, hanging, freezes, frozen, throws, throwing,
  times out, timing out, timed out, leak(?:s|ing), flaky, flickers, stuck, buggy, wrong, missing, does nothing,
  (?:is|are|goes|went|it's) (?:down|blank), (?:tests?|CI|build) (?:is|are|went) red,
  (?:too|so|very|really|super|is|are) slow, undefined, NaN, \w+Error, \w+Exception, segfaults?, regress\w+, typo,
  (?:an?|this|that|same) (?:\w+ )?(?:error|bug|issue|problem|warning|exception),
  (?:returns?|returning|gives?|get|getting) (?:an? )?(?:[45]\d\d|null),
  (?:does|do|did|is|are|wo|ca)(?:n't| not|nnot) (?:\w+ )?(?:work|load|start|compile|build|pass|render|show|open|connect|respond|update|fire|run|find|log|save|appear|display|match)\w*,
  (?:is|are|was|gets?) (?:never|always) \w+, never \w+s, keeps \w+ing, still, anymore, no longer, stopped`;

/** What follows "always" or "never" in a complaint or an idiom, rather than in a rule. */
const NOT_A_RULE = anyOf`
  mind, again, the, an?, so, too, this, that, it, on, at, in, with, been, seen, saw, heard, had, knew, said, told,
  thought, meant, got, gets?, ran, did, made, wrote, found, understood, understand, forg[eo]t, remember(?! to| that),
  know,
  wonder, struggle, mess, mix, confuse, see, hit, end up, run into, have (?:trouble|to|this|problems?|issues?), seem,
  good, nice, fun, happy, glad, gonna, going, true, false, null, undefined, empty, zero, ending,
  (?!embed|shed)\w+[^e]ed, \w+[^suy]s, says, \w{3,}ing(?<!bring|string)`;

const ALWAYS = pattern`(?:always|never(?: ever)?|(?:don't|do not) ever),? (?!${NOT_A_RULE})\w`;

/** An opening phrase that says where a statement applies: "For Python, ..." */
const SCOPE = pattern`(?:
  (?:for|in|on|at|as|when|whenever|if|with|before|after|unless|generally|usually)\b[^,]{0,60}, (?:please )?
  |(?:for|in|on|at|across)(?: [\w.+#-]+){1,4} (?=(?:I|we|always|never|use|prefer)\b))?`;

const ADVERB = pattern`(?:${anyOf`
  really, much, strongly, generally, usually, normally, typically, mostly, mainly, primarily, always, only, also, just,
  personally, definitely, absolutely, actually, do, all, still, exclusively, currently, kind of`} )*`;

const RECURRING_WORK = anyOf`
  commit\w*, push\w*, merg\w+, deploy\w*, releas\w+, PRs?, pull requests?, changes?, edits?, answers?, repl(?:y|ies),
  responses?, sessions?, tasks?, features?, bug ?fix(?:es)?, new \w+`;

const HABIT_VERB = anyOf`
  use, follow, write, keep, store, deploy, release, ship, host, run, target, support, prefer, avoid, require, allow,
  squash, rebase, format, lint, indent, name, pin, version, manage, track, develop, code, program, practi[sc]e, stick`;

/** "I'm an idiot" and "I'm a bit lost" do not say who the user is. */
const NOT_A_ROLE = anyOf`
  bit, little, tad, lot, few, step, idiot, moron, dummy, fool, genius, mess, goner, (?:big |huge )?fan,
  \w+ (?:away|behind|late|confused|lost)`;

const REACTION_OBJECT = pattern`
  ${anyOf`it(?! (?:when|if) (?:you|code|\w+s\b)), that(?! you (?!\w+ed|kept|did|made)), these, those, them, you(?! to),
  yours?, mine, mondays, what, how, where, both, either,
    option, version, approach, plan [ab]`}
  |this\b(?! ${PROJECT_NOUN})
  |the (?:\w+ ){0,2}${anyOf`
    one, ones, option, version, approach, idea, plan, solution, suggestion, way, look, design, change, changes, result,
    fix, first, second, third, last, former, latter, other, new, old, previous, original, current, name, colou?r,
    layout, direction`}`;

/** The first row that matches gives the type. */
export const ENGLISH_CUES: Cue[] = [
  {
    type: "constraint",
    example: "Can you always reply in Spanish?",
    match: pattern`^(?:can|could|would|will) you (?:please )?(?:${ALWAYS}|(?!tell|explain|check|see).*${FROM_NOW_ON})`,
    unless: POINTS_HERE,
  },
  {
    type: "question",
    example: "Why do we always use var here",
    match: pattern`\?\W*$|^(?:what(?! I)|what's|who|which|where(?! possible)|why|how|any idea|I wonder|wondering)\b
      |^(?:when|can|could|would|should|shall|will|do|does|did|is|are|was|have|has)
      (?:n't)? (?:i|we|there|is|did|does|do|will)\b(?![^,]*, )
      |^(?:can|could|would|should|will|do|does|did|is|are|was|have|has) (?:you|it|this|that|the|my|our)\b`,
  },
  {
    type: "this-turn",
    example: "Answer in French this time.",
    match: pattern`${anyOf`
      for now, for the moment, for the time being, this time, this once, just once, temporarily,
      for a (?:sec|second|moment|minute|bit), yet(?=\W*$|,)`}
      |\b(?:in|for|on|during|with) (?:this|that|the current) ${anyOf`
        one, case, PR, pull request, commit, change, task, ticket, fix, file, function, method, class, component, test,
        script, step, run, session, chat, conversation, answer, reply, example, demo, refactor, migration, branch, page,
        query, loop, endpoint, part, bug, patch, round`}
      |^(?:pretend|suppose|imagine|assume|let's say|say)\b`,
  },
  {
    type: "constraint",
    example: "From now on, answer in English.",
    match: FROM_NOW_ON,
    unless: pattern`${SPECULATES}|^(?:it|this|that|the)\b(?!.*\b(?:must|should|is|are)\b)
      |\bso (?:that|it|we)\b.*${FROM_NOW_ON}|(?:see you|until|till|luck) next time|(?:dates?|is|are) in the future
      |forward with|next step|${SCREEN_PART}`,
  },
  {
    type: "constraint",
    example: "Never push to main.",
    match: pattern`^(?:\w+(?: \w+)?: )?${SCOPE}
      (?:(?:make sure|be sure|remember|try) (?:to|you|that you) |you (?:should|must|need to|have to|are to|may) 
      |it's (?:\w+ )?(?:important|essential|critical) (?:that you|that we|to) |(?:I|we)
      (?: want| need| expect|'d like| would like) you to |let's |(?:we|I) (?:should |must )?)?
      ${ALWAYS}`,
    unless: /\b(?:always|never) \w+ (?:it|this|that)\W*$|^if (?:it|the|this|that)\b/i,
  },
  {
    type: "constraint",
    example: "Whenever you add an endpoint, update the spec.",
    match: pattern`^(?:(?:whenever|every time|each time|any ?time)\b[^,]{1,80}
      |(?:when|before|while) (?:\w+ing|you (?:\w+ )(?!the\b)|I (?:say|ask))[^,]{0,80}
      |(?:when|if) (?:in doubt|unsure|you(?:'re| are) (?:unsure|not sure))[^,]{0,40}
      |(?:by default|in general|where(?:ver)? possible))
      ,? (?:please |also |just )?(?:${TASK_VERB}|prefer|don't|do not|you (?:should|must)|I (?:want|mean))`,
    unless: pattern`^[^,]*${POINTS_HERE}|^(?:every|each) time (?!you [^,]+,)|^whenever (?:I|we) (?!say|ask)
      |^\w+ you(?:'re| are| have| get)? (?:done|finish\w*|ready|a chance|time|can|start|continue|go|do)\b
      |^\w+ (?:doing|fixing|finishing|continuing|starting|running|updating|merging) (?:the|that|so)\b|\bshow me the\b`,
  },
  {
    type: "constraint",
    example: "Run the tests before every commit.",
    match: pattern`^(?:${TASK_VERB}|prefix|sign|end
      |begin).*(?:\b(?:before|after|on|with|for|in) (?:every|each|any) ${RECURRING_WORK}
      |\b(?:whenever|every time|each time) you\b)
      |^(?:whenever|every time|each time|any ?time) you [^,]+, (?!it|the|you (?!should|must)|I (?!want))
      |^make it a (?:habit|rule)|^get in(?:to)? the habit
      |^(?:before|after|on|with|for) (?:every|each|any) ${RECURRING_WORK}, 
      |^explain (?:things|everything|concepts|stuff)\b|\b(?:in|from) (?:all )?your (?:answers|replies|responses)\b
      |^(?:put|place|name|store|keep|group|sort) (?:all |new )?(?:unit )?(?:tests?(?: files)?|components|files|branches
      |migrations|docs|imports) (?:next to|alongside|beside|in|under|with|after|like|by|\S*[./])
      |^(?:ask|check with|confirm|tell me|warn me|get my \w+)\b.{0,25}\bbefore\b
      |^(?:start|end|begin|prefix) (?:every|each|all) ${RECURRING_WORK}
      |^(?:I )?(?:don't|do not)\b.*\b(?:without (?:asking|checking with|telling|my \w+|permission|approval)
      |unless (?:I|asked|told|explicitly)|ever)\b|^only \w+ (?:\w+ ){0,3}(?:when|if) I\b`,
    unless: POINTS_HERE,
  },
  {
    type: "identity",
    example: "I'm a backend engineer.",
    match: pattern`^(?:my (?:\w+ )?(?:name|pronouns|time ?zone|job|role|title|native language|first language
      |mother tongue|background|handle|username)(?: on \w+)?(?: is| are|'s)\b
      |(?:you can |just )?(?:call|address) me (?!when|if|out|back|after|once|at|on|later|crazy|before)|I go by\b
      |(?:I am|I'm) (?:(?:more of |mostly |mainly |also |just |not )?an?
      |the (?=(?:\w+ )?(?:maintainer|lead|owner|author|CTO|founder|developer|dev|engineer)))\b ?(?!${NOT_A_ROLE})\w
      |(?:I am|I'm) (?:based|located|living|originally from|from|(?:fairly |pretty |quite |still |very )?new to
      |fluent in|experienced (?:in|with)|(?:not )?(?:a )?native|in (?:the )?\S+ time ?zone
      |(?:in|on) (?:UTC|GMT|[PMCE][SD]?T|CES?T|IST|JST)\b|\d\d(?: years old|\W*$))(?! (?:this|that|it))
      |I ${ADVERB}(?:lives?|works?) ${ADVERB}(?:in|at|as|(?<!live )for|remotely|from)\b
      |I ${ADVERB}(?:speak|teach|study|maintain|lead|manage) (?!this|that|it|to\b)
      |(?:I have|I've(?: got| been)?) .{0,40}\b(?:years of|for (?:\w+ ){1,2}years)\b|English is(?: not|n't)? my
      |I(?: don't| do not)? know (?:much about |nothing about |very little |a lot about )?${TECHNOLOGY}
      |(?:I am|I'm) (?:not )?(?:very |that |too )?(?:familiar with|good at|learning) ${TECHNOLOGY})`,
    unless: pattern`\b(?:in|on) (?:this|that)\b(?! (?:team|company|project))
      |\b(?:is|are) (?:wrong|missing|not \w+(?:ing|ed)|misspel\w+)`,
  },
  {
    type: "identity",
    example: "I'm Ada.",
    // This row is case-sensitive, because only the capital letter tells a name from an adjective.
    match: /^(?:I am|I'm) (?!OK|Done|Back|Sorry|Fine)[A-Z][a-z]+(?: [A-Z][a-z]+)?(?:[.!]?$|,| and )/,
  },
  {
    type: "constraint",
    example: "I'm allergic to peanuts.",
    match: pattern`^(?:I am|I'm|I have|is|has) (?:[\w-]+ ){0,2}${anyOf`
      allergic, allergy, intolerant, colou?r[- ]?blind\w*, blind, deaf, dyslexi\w+, ADHD, RSI, diabet\w+, left-handed,
      low vision, visually impaired, hard of hearing,
      vegetarian, pescatarian, gluten[- ]free, co?eliac, screen reader`}
      |^I (?:don't|do not|can't|cannot) (?:eat|drink|speak|read \w+ese)\b
      |^(?:I|we) (?:can't|cannot|(?:are|am) not allowed to|aren't allowed to) use (?!the\b)`,
    unless: POINTS_HERE,
  },
  {
    type: "preference",
    example: "I prefer tabs over spaces.",
    match: pattern`^${SCOPE}(?:(?:I|we) ${ADVERB}(?:don't |do not )?${ADVERB}(?:prefer|like|love|hate|dislike|enjoy
      |favou?r|value|appreciate (?=it when|\w+ \w+s\b)|can't stand|care about)s?|prefers|likes|dislikes
      |(?:I am|I'm) (?:not )?an? (?:big |huge )?fan of)
      \b ?(?=\S)(?!${REACTION_OBJECT})`,
    unless: pattern`^[^,]*${POINTS_HERE}(?<!\bit)|\b(?:like|love|hate|enjoy) the\b|\b(?:prefer|like) [a-d\d]\W*$
      |\bhate to\b|\bhate .*, (?:can|could) you`,
  },
  {
    type: "preference",
    example: "I'd rather have explicit types than inference.",
    match: pattern`^${SCOPE}(?:I'd|I would|I) ${ADVERB}(?:rather|prefer|want|expect|need|like|don't want
      |do not want) (?!you to (?!use|keep|avoid|answer|reply|respond|write \w+ in)
      |to (?!use|keep|have|see (?!the)|write|avoid|stick|work)|help|more|\w+ (?:added|removed|fixed))
      (?:.*${TOPIC}|.*\b(?:concise|brief|terse)\b)`,
    unless: pattern`${POINTS_HERE}|\b(?:the|an?|some)\b`,
  },
  {
    type: "preference",
    example: "I usually write tests first.",
    match: pattern`^${SCOPE}(?:I (?:usually|normally|typically|generally|mostly|mainly|primarily|tend to
      |rarely) (?!${NOT_A_RULE})
      |I ${ADVERB}(?:don't |do not )?(?:uses?|code in|develop (?:in|on|with)|program in|write (?:in|my|all|most)
      |work (?:on (?:an? )?(?=mac|linux|windows)|with)|indent|run (?=mac|linux|windows|arch|ubuntu))\b ?(?!the\b)
      |(?:I am|I'm) (?:on|using|running) (?:an? )?(?:M\d |Intel |ARM )?${TECHNOLOGY}
      |I do (?:all|most)(?: of)? my\b|my (?:\w+ )?(?:machine|laptop|computer|setup|box|environment) (?:is|runs
      |uses) .{0,12}${TECHNOLOGY}
      |(?:I am|I'm) (?:more |most )?(?:comfortable|used to)\b
      |my (?:favou?rite|preferred|go-to|usual|default|main|primary|preference)\b
      |my (?:editor|IDE|shell|OS|terminal|keyboard layout|\w+ of choice) is\b)
      |\bis my (?:favou?rite|preferred|go-to|main|\w+ of choice)\b`,
    unless: pattern`${POINTS_HERE}|${PROBLEM}|\b(?:concern|question|worry|point|part|bit|branch) (?:is|has)\b`,
  },
  {
    type: "decision",
    example: "We use PostgreSQL.",
    match: pattern`^${SCOPE}(?:we(?:'ve| have)? ${ADVERB}(?:decided|chose|chosen|agreed|settled|standardi[sz]ed|adopted
      |switched to|migrated to|went with)
      |we ${ADVERB}(?:don't |do not |no longer )?(?:${HABIT_VERB}|do (?=[\w-]+ (?:development|reviews?)|TDD))
      |we(?:'re| are) (?:using|on (?=\S+ \d|AWS|GCP|Azure)|an? \S+ (?:shop|team|company)|going with|standardi[sz]ing
      |sticking with|(?:migrating|moving) (?:everything )?to (?=${TECHNOLOGY})|\w+ing everything)
      |it(?:'s| is) (?:our|company|team) (?:policy|convention|rule|practice)
      |we have an? (?:[\w-]+ )?(?:rule|policy|convention)
      |this is an? (?:\S+ ){1,2}(?:project|repo|monorepo|codebase|shop)
      |we (?:must|have to|need to) (?:support|stay|remain|comply|keep supporting)
      |(?:(?:this|our|the|my) )?(?:\w+ )?(?:${PROJECT_NOUN}|everything|everyone|CI) ${ADVERB}(?:uses|writes
      |deploys (?:to|with)|follows|targets|requires(?= ${TECHNOLOGY})|supports only|prefers|(?:doesn't|does not) use
      |is (?:written|built|based|hosted|deployed|managed|licen[sc]ed) (?:in|on|with|to|by|under)
      |is an? (?:\S+ ){0,2}(?:monorepo|app|project|monolith))
      |our (?:[\w-]+ ){1,3}(?:uses?|follows?|(?:is|are) (?:written|built|versioned|hosted|deployed|managed|named))
      |our (?:\w+ )?(?:guide|guidelines|rules|policy) (?:says?|requires?|forbids?|bans?)
      |(?:our (?:[\w-]+ ){1,2}|(?:the|this|my) (?:whole )?(?:${PROJECT_NOUN}|database|code) |everything )
      (?:is|are|runs?)(?: all| pure| plain| mostly)?(?: in| on| an?)? ${TECHNOLOGY}
      |(?:our|this) (?:\w+ )?(?:${PROJECT_NOUN}|API|CI|infra\w*) (?:runs (?:on|in)|is (?:in|on) (?!fire|the|a\b))
      |(?:our|the (?:team|project|house)(?:'s)?) (?:[\w-]+ ){0,2}(?:convention|policy|rule|standard|style|stack
      |database|framework|package manager|linter|formatter|(?:default|main) branch)(?: here)? is
      |(?:the )?(?:convention|policy|rule)(?: here)? is|(?:\w+ )?(?:convention|policy|rule|decision|preference)
      (?=:))\b`,
    unless: pattern`${POINTS_HERE}(?<!here\W*)|${PROBLEM}(?<!no longer|still)
      |\b(?:too (?:much|many)|a lot of|to (?:skip|postpone|try|wait)|run into|run out|run the|\d+ ?[GM]B
      |to (?:revert|roll back|drop(?! support)|leave)|keep \w+ing)\b`,
  },
  {
    type: "decision",
    example: "Our services talk over gRPC.",
    match: pattern`^${SCOPE}(?:we ${ADVERB}(?:don't |do not )?(?!${NOT_A_RULE}|${anyOf`need, want, should, could, can,
      will, have, are, were, must, might, lost, broke, left, just, still`})\w+ |our (?:[\w-]+ ){1,4}?)
      (?=.*(?:${TECHNOLOGY}|${TOPIC}))`,
    unless: pattern`${POINTS_HERE}|${PROBLEM}|\b(?:an?|some|too|needs?|should|was|were|has|have|isn't|aren't|not)\b
      |\w{3}ing\b(?<!string|naming|spelling|formatting|testing|logging)|\b(?:about|with|from) the\b
      |^our (?:\S+ )?(?:${TECHNOLOGY}|${TOPIC})`,
  },
  {
    type: "preference",
    example: "I find nested ternaries hard to read.",
    match: pattern`^I (?:find (?!the\b).{3,40} (?:hard|easier|harder|annoying|confusing|clearer|ugly|distracting
      |unreadable)|expect you to\b|(?:want|need|like) .{1,50}\b(?:with|for|on|in|before|after) (?:every|each|any
      |all) ${RECURRING_WORK})
      |^(?:I'd|I would|I) ${ADVERB}rather (?:you )?\w+.{0,40} than (?!the\b)|^I (?:care|believe in|swear by)\b`,
    unless: POINTS_HERE,
  },
  {
    type: "constraint",
    example: "Stick to the standard library where possible.",
    match: pattern`^(?:${TASK_VERB}|prefer|don't|do not).*\b(?:(?:where|wherever|whenever|when) (?:possible|you can)
      |in general|as a habit|every time|in all cases)\W*$
      |^(?:[\w-]+ )?${TOPIC} (?:are|is) (?:always )?(?:in )?(?:\w+[-_ ]?case|plural|singular|absolute|English|UTC)\b`,
    unless: pattern`${POINTS_HERE}|${PROBLEM}`,
  },
  {
    type: "constraint",
    example: "Write tests for all new code.",
    match: pattern`^${SCOPE}(?:(?:write|add|include|run|sign|use|document|keep|prefix|squash|format|test|validate
      |log)\b.*\b(?:(?:all|any|every) (?:new \w+|public \w+|${RECURRING_WORK})|after \w+ing (?:any|an?) )
      |(?:don't|do not|never) .*\bunless\b|(?:try to )?avoid (?!\w+ing (?:the|this|that|it|my)\b)
      |(?:give|show|send|prefer|use|write|return)
      (?: me)? (?:[\w-]+ ){1,3}(?:rather than|instead of) (?!the\b|this|that)(?:\w+ )?(?:\w+s\b|${TOPIC})
      |give me (?:\w+,? ){1,3}(?:answers|replies|responses|explanations)
      |(?:comment|document|write) (?:your |all )?code in
      |I(?:'d| would) (?:like|prefer) (?:your |my |all )?(?:answers|replies|responses|explanations)\b)`,
    unless: pattern`${POINTS_HERE}(?<!unless.*)|${PROBLEM}|^(?:try to )?avoid (?:the|an?)\b|\btoday\b`,
  },
  {
    type: "decision",
    example: "In our codebase, interfaces have no prefix.",
    match: pattern`^(?:in|across|throughout) (?:our|this|my) ${PROJECT_NOUN},? (?!the\b|there|I\b|an?\b|some
      |${TASK_VERB})|^(?:prod\w*|main|master) is (?:read-only|protected)`,
    unless: pattern`${POINTS_HERE}|${PROBLEM}|\b(?:need|want|have an?)\b`,
  },
  {
    type: "constraint",
    example: "All API responses must be JSON.",
    match: pattern`^${SCOPE}(?:(?:all|every|each|no|any|only) (?:[\w./-]+ ){1,5}(?:must|should|shall|may|needs?
      |requires?|ha(?:s|ve) to|go(?:es)? (?:in|through)|(?:is|are) (?:written|stored|kept|named|reviewed|in UTC))
      |(?!the\b|it\b|that\b|this\b|there\b|I\b|you\b|we\b|some)
      (?:[\w./-]+ ){0,3}(?:[\w-]+s|code|everything|nothing|nobody|documentation|data|money) (?:must
      |(?:should|are|is) (?:always|never|only)(?= be| \w+ed (?:in|as|with|by|through))|should (?:always|never)
      |(?:always )?(?:go(?:es)?|lives?|belongs?) (?:in|under|next to|through))
      |(?!the\b)(?:[\w-]+ ){0,2}${TOPIC} (?:must|should|needs?|requires?|gets? (?=${TOPIC})|ha(?:s|ve) to
      |(?:are|is) (?:written|named|stored|prefixed|(?:always )?in (?:English|UTC|\w+case))|follow|use|start with)
      |(?:the|our|this) (?:\w+ )?(?:${PROJECT_NOUN}|API|code|package|CLI|SDK|site) (?:must|has to|needs to
      |should) (?:always|never|stay|remain|(?:keep )?support|run on|work (?:on|offline|without)
      |be (?:backwards?[- ])?compatible|not depend)
      |(?:nobody|no one) (?:may|should|is allowed|\w+s .* (?:except|without|but))
      |nothing (?:gets|is|goes|ships)\b.*\bwithout|(?:you|we)'re not allowed to
      |(?:you|we) (?:must not|mustn't|may not|(?:are not|aren't) allowed to|must (?:use|follow|ask)))
      |^(?!it\b|that\b).{3,60} (?:is|are) (?:strictly )?(?:not allowed|forbidden|banned|prohibited|off[- ]limits
      |mandatory|required (?:for|on|before) (?:all|every|any))`,
    unless: pattern`${POINTS_HERE}|\b(?:be able to|must have (?:\w+ed|been)|must be (?:\w+ing|wrong|broken|stale|down)
      |should (?:now|pass|be (?:fine|green|passing|fixed))|error|says)\b(?! messages)|^users?\b|${SCREEN_PART}`,
  },
  {
    type: "constraint",
    example: "Use tabs for indentation.",
    match: pattern`^${SCOPE}(?:(?:you should |try to |only )?(?:use|prefer|favou?r|avoid|stick (?:to|with)|default to
      |follow|indent|keep|limit|prefix|stop (?:using|adding|writing))
      |(?:answer|reply|respond|speak|talk|explain things|write(?: [\w-]+){1,3})(?: to me| me| only)? (?:in|using)
      |(?:don't|do not) (?!worry|forget|bother|know|see|think|care|remove|break)\w+
      |no(?= (?!need|more|\w+ (?:is|are|were|was|found|show)))(?!.*\b(?:found|appear|show)))
      \b.*${TOPIC}
      |^no ${RECURRING_WORK} (?:on|before|after|until|during|without|to)\b
      |^(?:don't|do not) (?:use|install|import|suggest|recommend) (?:${TECHNOLOGY}|\w+s\b)
      |^(?:use|stick (?:to|with)) ${TECHNOLOGY}.*\b(?:for|not|everywhere|instead of)\b
      |^(?:prefer|favou?r) \S+(?: \S+){0,3} (?:over|to) |^(?:don't|do not) (?:force[- ]push|apologi[sz]e|flatter)
      |^stop (?:apologi[sz]ing|saying|flattering)|^be (?:more )?(?:concise|brief|terse|direct|blunt)\b`,
    unless: pattern`${NAMES_ONE_THING}|${PROBLEM}|^use \S+ to\b|^keep (?:both|all|them)
      |\b(?:in|inside) (?:get|set|fetch|handle|use|create|update|render)[a-z]{3,}\b(?<!ing|ers)`,
  },
  {
    type: "constraint",
    example: "Two-space indentation everywhere.",
    match: pattern`^(?!${TASK_VERB} (?!messages))(?=.*${TOPIC})
      (?:[\w/-]+,? ){1,6}(?:everywhere|only|always|throughout|(?:not|never|over) ${TOPIC}|for ${TECHNOLOGY})`,
    unless: pattern`${NAMES_ONE_THING}|${PROBLEM}|\b(?:is|are|was|were|I|you|there)\b`,
  },
  {
    type: "procedure",
    example: "To release, tag the commit.",
    match: /^to \w+[^,]{0,60}, |\b(?:the steps (?:are|to)|the way to)\b(?! go)/i,
  },
  {
    type: "order",
    example: "Fix the failing test.",
    match: pattern`^${SCOPE}(?:(?:now|then|just|only|first|next|finally
      |quickly),? )*(?:${TASK_VERB}(?! (?:is|are|was|has|runs|takes)\b|(?: \w+)? (?:is|ends|expires|closes|lasts)\b)
      |don't|do not|bear in mind|no need|(?:git|p?npm|npx|ls|cd|cat|docker) (?!is\b))
      |^(?:I|we)(?: (?:just |also |really )?(?:need|want|should|must|have to|could|can)|'d (?:like|rather|prefer|love)
      | would (?:like|rather|prefer))\b|^you (?:can|could|should|need|have to|may)\b|\b(?:should|needs to|has to)\b`,
  },
  {
    type: "problem",
    example: "The build always fails on CI.",
    match: pattern`${PROBLEM}|^(?:every time|each time|whenever|when I|error|getting)\b`,
  },
  {
    type: "task",
    example: "I am working on the login page.",
    match: anyOf`working on, in progress, to-?do, next step, halfway`,
  },
  {
    type: "reaction",
    example: "I like it, ship it.",
    match: pattern`^${anyOf`
      it, it's, that, that's, these, those, there, here, you, you're, your, never, always, thanks, thank you, thx,
      great,
      nice, cool, perfect, awesome, excellent, good, looks?, sounds?, seems?, lgtm, yes, yeah, yep, no, nope, not, sure,
      sorry, oops, hmm+, ugh, wow, lol, bye, same, much, almost, close, done, works, makes sense, got it, love, maybe,
      now, nothing, something`}
      |^this\b(?! (?:${PROJECT_NOUN}|week|month|morning))
      |^(?:I|we) ${ADVERB}(?:don't |do not |didn't )?(?:like|love|hate|prefer|think|guess|see|mean|meant|said|agree
      |understand|know|get|tried|asked|always|never)\b
      |^(?:I am|I'm) (?:not |so |very |all |still |a bit |a little |an? )?${anyOf`
        afraid, back, busy, confused, curious, done, fine, finished, glad, good, happy, here, idiot, lost, ok, okay,
        ready, seeing, sorry, sure, tired, trying`}`,
  },
  {
    type: "workspace",
    example: "index.ts exports three functions.",
    match: pattern`\.[a-z]{1,4} (?:has|contains|exports|imports|defines|lists)\b|\b(?:on|at) line \d
      |\b(?:file|folder|function) (?:has|contains|returns)\b`,
  },
  {
    type: "event",
    example: "The disk filled up yesterday.",
    match: anyOf`yesterday, last (?:night|week|month|year), ago, this morning`,
  },
  {
    type: "fact",
    example: "The staging server runs on port 8443.",
    match: pattern`\b(?:my|our)\b.{1,60}\b(?:is|are|has)\b|\b(?:I|we) (?:have|has|own|moved)\b
      |^the .{1,60} (?:is|are|runs|lives)\b|^\w+(?: \w+){0,2} (?:is|runs|lives) (?:at|on|in|called)\b`,
  },
  {
    type: "problem",
    example: "The modal must close on Escape.",
    match: pattern`${ENGLISH_NARRATION}|${POINTS_HERE}|${SCREEN_PART}|^the .*\b(?:always|never|must)\b|^when\b
      |\b(?:too \w+|won't|doesn't|isn't|needs?|wants?)\b`,
  },
];
