/**
 * The cues for English. Each row is an example and the pattern that recognises it. The first row that matches gives
 * the type.
 *
 * Most rows rest on one distinction. A standing fact speaks of things in general ("I like short answers"), while a
 * passing remark points at something in this conversation ("I like this answer").
 */
import { GENERAL_ENGLISH_CUES } from "./english-general.ts";
import {
  ADVERB,
  ALWAYS,
  ASKING,
  ASSISTANT_HABIT,
  AUTHORITY,
  CONDITION,
  FILE_NAME,
  FROM_NOW_ON,
  HABIT_VERB,
  NAMES_ONE_THING,
  NARRATION,
  NOT_A_ROLE,
  NOT_A_RULE,
  POINTS_HERE,
  POLITE_WISH,
  PROBLEM,
  PROJECT_NOUN,
  REACTION_OBJECT,
  RECURRING_WORK,
  SCOPE,
  SCREEN_PART,
  SPECULATES,
  TASK_VERB,
  TECHNOLOGY,
  TONE,
  TOPIC,
} from "./english-words.ts";
import { anyOf, type Cue, cues, either, pattern } from "./pattern.ts";

const I_AM = /(?:I am|I'm)/;
const DO_NOT = /(?:don't|do not)/;
const WHENEVER = anyOf`whenever, every time, each time, any ?time`;
const ABOUT_NOW = either(POINTS_HERE, PROBLEM);

/** The start of an order, after a clause that says when it applies. */
const THEN_DO = pattern`,? (?:please |also |just )?${anyOf`
  ${TASK_VERB}, prefer, be, (?:that|it) means, ${DO_NOT}, you (?:should|must), I (?:want|mean)`}`;

/** An occasion that comes once: "when you're done", "before fixing the test". */
const ONE_OCCASION = either(
  pattern`^[^,]*${POINTS_HERE}`,
  pattern`^\w+ you(?:'re| are| have| get)? ${anyOf`
    done, finish\w*(?! an? ), ready, a chance, time, can, start, continue, go, do`}`,
  pattern`^\w+ ${anyOf`doing, fixing, finishing, continuing, starting, running, updating, merging`} (?:the|that|so)\b`,
  /^(?:every|each) time (?!you [^,]+,)|^whenever (?:I|we) (?!say|ask|paste|send|share|give)|\bshow me the\b/,
);

/** The project or the team, as the subject of a sentence. */
const THE_PROJECT = pattern`^${SCOPE}(?:(?:this|our|the|my) )?(?:\w+ )?(?:${PROJECT_NOUN}|everything|everyone
  |CI) ${ADVERB}`;
const WE = pattern`^${SCOPE}we ${ADVERB}(?:${DO_NOT} |no longer )?`;

/** A plural or a mass noun with no article, which names a whole class of things: "commit messages", "customer data". */
const ANY_SUCH_THING = pattern`^${SCOPE}(?!${anyOf`the, it, that, this, there, I, you, we, some\w*`})
  (?:[\w./-]+ ){0,3}${anyOf`[\w-]+s, code, everything, nothing, nobody, documentation, data, money`}`;

export const ENGLISH_CUES: Cue[] = [
  // A rule that is put as a question or a wish.
  ...cues(
    "constraint",
    {
      "Can you always reply in Spanish?": pattern`^(?:can|could|would|will) you (?:please )?${ALWAYS}`,
      "Could you use tabs from now on?": pattern`
        ^(?:can|could|would|will) you (?!(?:please )?(?:tell|explain|check|see)).*${FROM_NOW_ON}`,
      "Could you stop apologising?": pattern`^(?:can|could|would|will) you (?:please )?stop ${ASSISTANT_HABIT}`,
    },
    { unless: POINTS_HERE },
  ),
  ...cues(
    "constraint",
    {
      "It would be great if you always added tests.": pattern`^${POLITE_WISH} (?:always|never)\b`,
      "I'd prefer it if you didn't use emojis.": pattern`
        ^${POLITE_WISH} (?:stop\w*|didn't|not|avoid\w*|kept|keep)\b.*(?:${TOPIC}|${ASSISTANT_HABIT})`,
    },
    { unless: anyOf`this, these, here, the` },
  ),

  // Questions, and orders that say they are for this turn.
  ...cues("question", {
    "Tabs or spaces?": /\?\W*$/,
    "Why do we always use var here": pattern`
      ^${anyOf`what(?! I), who, which, where(?! possible), why, how, any idea, I wonder, wondering`}`,
    "Should we use tabs": pattern`
      ^${anyOf`when, can, could, would, should, shall, will, do, does, did, is, are, was, have, has`}
      (?:n't)? ${anyOf`I, we, there, is, did, does, do, will`}(?![^,]*, )`,
    "Is it always this slow": pattern`
      ^${anyOf`can, could, would, should, will, do, does, did, is, are, was, have, has`} ${anyOf`
      you, it, this, that, the, my, our`}`,
  }),
  ...cues("this-turn", {
    "Answer in French this time.": anyOf`
      for now, for the moment, for the time being, this time, this once, just once, temporarily,
      for a (?:sec|second|moment|minute|bit), yet(?=\W*$|,)`,
    "Never use any in this file.": pattern`\b(?:in|for|on|during|with) (?:this|that|the current) ${anyOf`
      \w+ing session, one, case, PR, pull request, commit, change, task, ticket, fix, file, function, method, class, component, test,
      script, step, run, session, chat, conversation, answer, reply, example, demo, refactor, migration, branch, page,
      query, loop, endpoint, part, bug, patch, round`}`,
    "Pretend I am a beginner.": pattern`^${anyOf`pretend, suppose, imagine, assume(?!.* unless I), let's say, say`}`,
  }),

  // Rules that say that they last.
  ...cues(
    "constraint",
    { "From now on, answer in English.": FROM_NOW_ON },
    {
      isExplicit: true,
      unless: either(
        SPECULATES,
        SCREEN_PART,
        /^(?:it|this|that|the)\b(?!.*\b(?:must|should|is|are)\b)/,
        pattern`\bso (?:that|it|we)\b.*${FROM_NOW_ON}|^${FROM_NOW_ON},? (?:it|that|the \w+ \w+s)\b`,
        anyOf`(?:see you|until|till|luck) next time, (?:dates?|is|are|be) in the future, forward with, next step`,
      ),
    },
  ),
  ...cues(
    "constraint",
    {
      "Every change gets a review, no exceptions.": /(?:, no exceptions|\bwithout exception)\W*$/i,
      "The billing code is off limits.": pattern`\b(?:is|are) (?:permanently |always |strictly )?off[- ]limits\b`,
      "The image has a hard limit of 50 MB.": /\b(?:is|has|have) a hard (?:cap|limit|rule|requirement)\b/i,
      "You are not allowed to deploy.": /^you(?:'re| are) (?:not|never) (?:allowed|permitted) to\b/i,
    },
    {
      unless: either(
        pattern`^[^;]*${POINTS_HERE}`,
        PROBLEM,
        SPECULATES,
        anyOf`today, tonight, until, while, was, were`,
      ),
    },
  ),
  ...cues(
    "constraint",
    {
      "Never push to main.": pattern`^(?:\w+(?: \w+)?: )?${SCOPE}(?:${ASKING} )?${ALWAYS}`,
      "Leave generated files alone, always.": pattern`
        ^(?:${TASK_VERB}|${DO_NOT}|no|if an?|quit|you don't (?:need|have) to)\b.*, (?:always|ever|permanently)\W*$`,
    },
    { unless: /\b(?:always|never) \w+ (?:it|this|that)\W*$|^if (?:it|the|this|that)\b/i },
  ),

  // Rules for a situation that comes up again.
  ...cues(
    "constraint",
    {
      "Whenever you add an endpoint, update the spec.": pattern`^${WHENEVER}[^,]{1,80}${THEN_DO}`,
      "Each time you touch a proto, regenerate the stubs.": pattern`
        ^${WHENEVER} you [^,]+, (?!it|the|you (?!should|must)|I (?!want))`,
      "When writing Python, use type hints.": pattern`
        ^(?:when|before|while) (?:\w+ing|you \w+ (?!the\b))[^,]{0,80}${THEN_DO}`,
      "When I say deploy, I mean staging.": pattern`^(?:when|if) I (?:say|ask)[^,]{0,80}${THEN_DO}`,
      "If in doubt, ask.": pattern`
        ^(?:when|if) (?:in doubt|(?:you(?:'re| are) )?(?:unsure|not sure))[^,]{0,40}${THEN_DO}`,
      "By default, use const.": pattern`^(?:by default|in general|where(?:ver)? possible)${THEN_DO}`,
    },
    { unless: ONE_OCCASION },
  ),
  ...cues(
    "constraint",
    {
      "Run the tests before every commit.": pattern`
        ^(?:${TASK_VERB}|prefix|sign|end|begin).*\b(?:before|after|on|with|for|in) (?:every|each
        |any) ${RECURRING_WORK}`,
      "After every change, run the linter.": pattern`
        ^(?:before|after|on|with|for) (?:every|each|any) ${RECURRING_WORK},`,
      "Start every reply with the result.": pattern`^(?:start|end|begin|prefix) (?:every|each|all) ${RECURRING_WORK}`,
      "Show a diff whenever you edit a file.": pattern`
        ^(?:${TASK_VERB}|I (?:want|need|expect)).*${WHENEVER} you\b(?! (?:can|get|have|are|like|want)\b|'re)`,
      "Stop ending every answer with a summary.": /^stop \w+ing\b.*\b(?:every|each|all your) (?:answer|repl|response)/i,
      "I don't want telemetry in my projects.":
        /^I (?:don't |do not |never )?want\b.* in (?:any of )?my (?:projects|code|repos)\W*$/i,
      "Make it a habit to read the logs.": /^make (?:it )?a (?:habit|rule) (?:to|of|that)|^get in(?:to)? the habit/i,
      "Leave filler out of your answers.": /\b(?:in|from|of) (?:all )?your (?:answers|replies|responses)\b/i,
      "Explain things simply.": /^explain (?:things|everything|concepts|stuff)\b/i,
      "Put tests next to the source.": pattern`
        ^${anyOf`put, place, name, store, keep, group, sort`} (?:all |new )?(?:unit )?${anyOf`
        tests?(?: files)?, components, files, branches, migrations, docs, imports`} (?:next to|alongside|beside|in|under
        |with|after|like|by|\S*[./])`,
      "Ask me before deleting files.": pattern`
        ^${anyOf`ask, check with, confirm, tell me, warn me, get my \w+`}(?:.{0,25}\bbefore| me first if)\b`,
      "Don't push without asking.": pattern`^(?:I )?${DO_NOT}\b.*${anyOf`
        without (?:asking|checking with|telling|my \w+|permission|approval), unless (?:I|asked|told|explicitly), ever`}`,
      "Only commit when I say so.": /^only \w+ (?:\w+ ){0,3}(?:when|if) I\b/i,
      "Stop apologising.": pattern`^(?:stop|quit|${DO_NOT}(?: keep)?) (?:${ASSISTANT_HABIT}|flatter)`,
      "I want you to push back on bad ideas.": pattern`^(?:I want|I'd like|I need) you to ${anyOf`
        challenge, push back, disagree, be (?:more )?${TONE}, (?:ask|check with)(?: me)? (?:first|before)`}`,
      "Don't add emojis anymore.": pattern`^(?:${DO_NOT}|stop) .*${TOPIC}.* any ?more\W*$`,
    },
    { unless: POINTS_HERE },
  ),

  // Who the user is.
  ...cues(
    "identity",
    {
      "My name is Ada.": pattern`^my (?:\w+ )?${anyOf`
        name, pronouns, time ?zone, job, role, title, (?:native|first) language, mother tongue, background, handle,
        username`}
        (?: on \w+)?(?: is| are|'s)\b`,
      "Call me Sam.": pattern`
        ^(?:you can |just |everyone |people )?(?:calls?|address) me (?!${anyOf`
        when, if, out, back, after, once, at, on, later, crazy, before`})|^I go by\b`,
      "I'm a backend engineer.": pattern`
        ^${I_AM} (?:more of |mostly |mainly |also |just |not )?an? (?!${NOT_A_ROLE})\w`,
      "I'm the maintainer.": pattern`
        ^${I_AM} the (?:\w+ )?${anyOf`maintainer, lead, owner, author, CTO, founder, developer, dev, engineer`}`,
      "I'm based in Toronto.": pattern`
        ^${I_AM} ${anyOf`based, located, living, (?:originally )?from`}(?! (?:this|that|it))`,
      "I'm on CET.": pattern`
        ^${I_AM} (?:in (?:the )?\S+ time ?zone|(?:in|on) ${anyOf`UTC, GMT, [PMCE][SD]?T, CES?T, IST, JST`})`,
      "I'm 34 years old.": pattern`^${I_AM} \d\d(?: years old|\W*$)`,
      "I work at a bank.": pattern`
        ^I ${ADVERB}(?:lives?|works?) ${ADVERB}${anyOf`in(?! fear), at, as, (?<!live )for, remotely, from`}`,
      "I teach physics.": pattern`
        ^I ${ADVERB}${anyOf`speak, teach, study, maintain, lead, manage`} (?!this|that|it|to\b)`,
      "I'm new to Rust.": pattern`
        ^${I_AM} (?:fairly |pretty |quite |still |very )?${anyOf`
        new to, fluent in, experienced (?:in|with), (?:not )?native`}(?! (?:this|that|it))`,
      "I'm not familiar with Docker.": pattern`
        ^${I_AM} (?:not )?(?:very |that |too )?(?:familiar with|good at|learning) ${TECHNOLOGY}`,
      "I don't know much about React.": pattern`
        ^I (?:${DO_NOT} )?know (?:(?:much|nothing|a lot) about |very little )?${TECHNOLOGY}`,
      "I have ten years of Java.": /^(?:I have|I've) .{0,40}\b(?:years of|for (?:\w+ ){1,2}years)\b/i,
      "I come from a Java background.": /^I (?:come from|have) an? .{1,30} background\b/i,
      "English isn't my first language.": /^English is(?: not|n't)? my\b/i,
    },
    {
      unless:
        /\b(?:in|on) (?:this|that)\b(?! (?:team|company|project))|\b(?:is|are) (?:wrong|missing|null|empty|blank|not \w+(?:ing|ed)|misspel\w+)/i,
    },
  ),
  // This row is case-sensitive, because only the capital letter tells a name from an adjective.
  ...cues("identity", {
    "I'm Ada.": /^(?:I am|I'm) (?!OK|Done|Back|Sorry|Fine)[A-Z][a-z]+(?: [A-Z][a-z]+)?(?:[.!]?$|,| and )/,
  }),
  ...cues(
    "constraint",
    {
      "I'm allergic to peanuts.": pattern`^(?:${I_AM}|I have|is|has) (?:[\w-]+ ){0,2}${CONDITION}`,
      "I don't eat pork.": pattern`^I (?:${DO_NOT}|can't|cannot) ${anyOf`eat, drink, speak, read \w+ese`}`,
      "We can't use Docker.": /^(?:I|we) (?:can't|cannot|(?:are not|am not|aren't) allowed to) use (?!the\b)/i,
      "We can't upgrade past Java 11.": /^we (?:can't|cannot) (?:upgrade|move|go) (?:past|beyond|above|off)\b/i,
      "Company policy forbids GPL code.": pattern`^(?:our |my |the )?(?:\w+ )?${AUTHORITY} ${anyOf`
        says?, requires?, forbids?, bans?, prohibits?, mandates?, caps, limits,
        (?:does|do|wo)(?:n't| not) (?:allow|let|permit)`}`,
    },
    { unless: POINTS_HERE },
  ),

  // What the user likes, and usually does.
  ...cues(
    "preference",
    {
      "I prefer tabs over spaces.": pattern`^${SCOPE}(?:I|we) ${ADVERB}(?:${DO_NOT} )?${ADVERB}${anyOf`
        (?:prefer|like|love|hate|dislike|detest|enjoy|favou?r|value)s?, appreciate(?= it when| \w+ \w+s\b), can't stand,
        care about`} (?!${REACTION_OBJECT})`,
      "I have a preference for pure functions.": pattern`
        ^I have an? (?:\w+ )?(?:preference for|dislike of|habit of|aversion to) (?!${REACTION_OBJECT})`,
      "Prefers dark themes.": pattern`^(?:prefers|likes|dislikes) (?!${REACTION_OBJECT})`,
      "I'm not a fan of classes.": pattern`
        ^${I_AM} (?:not )?(?:an? (?:big |huge )?fan of|partial to|keen on|fond of|picky about) (?!${REACTION_OBJECT})`,
    },
    {
      unless: either(
        pattern`^[^,]*${POINTS_HERE}(?<!\bit)`,
        anyOf`(?:like|love|hate|enjoy) the, (?:prefer|like) [a-d\d]\W*$, hate to`,
        /\bhate .*, (?:can|could) you/,
      ),
    },
  ),
  ...cues(
    "preference",
    {
      "I want short answers.": pattern`
        ^${SCOPE}(?:I'd|I would|I) ${ADVERB}${anyOf`
        rather, prefer, want, expect, need, like, ${DO_NOT} want`} (?!${anyOf`
        you to (?!use|keep|avoid|answer|reply|respond|write \w+ in)\w+,
        to (?!use|keep|have|see (?!the)|write|avoid|stick|work)\w+,
        help, more, \w+ (?:added|removed|fixed)`}).*(?:${TOPIC}|${TONE})`,
    },
    { unless: either(POINTS_HERE, anyOf`the, an?, some`) },
  ),
  ...cues(
    "preference",
    {
      "I usually write tests first.": pattern`
        ^${SCOPE}I ${anyOf`usually, normally, typically, generally, mostly, mainly, primarily, tend to,
        rarely`} (?!${NOT_A_RULE})`,
      "I use Neovim.": pattern`^${SCOPE}I ${ADVERB}(?:${DO_NOT} )?${anyOf`
        uses?, (?:code|program) in, develop (?:in|on|with), write (?:in|my|all|most|everything), work with, indent,
        avoid, stick (?:to|with),
        (?:work on|run)(?=(?: an?)? (?:mac|linux|windows|arch|ubuntu))`}(?! the\b)`,
      "I'm on Windows.": pattern`^${SCOPE}${I_AM} (?:on|using|running) (?:an? )?(?:M\d |Intel |ARM )?${TECHNOLOGY}`,
      "I do most of my work in Go.": /^I do (?:all|most)(?: of)? my\b/i,
      "My laptop runs Fedora.": pattern`
        ^my (?:\w+ )?${anyOf`machine, laptop, computer, setup, box, environment`} (?:is|runs|uses) .{0,12}
        ${TECHNOLOGY}`,
      "I'm most comfortable in Python.": pattern`^${I_AM} (?:more |most )?(?:comfortable|used to)\b`,
      "My favourite language is OCaml.": pattern`
        ^${SCOPE}my ${anyOf`favou?rite, preferred, go-to, usual, default, main, primary, preference`}`,
      "My editor is Helix.": pattern`
        ^my ${anyOf`editor, IDE, shell, OS, terminal, keyboard layout, \w+ of choice`} is\b(?! \w+ing\b)`,
      "Zsh is my shell of choice.": pattern`
        \b(?:is|are) my ${anyOf`favou?rite, preferred, preference, go-to, main, \w+ of choice`}`,
    },
    { unless: either(ABOUT_NOW, /\b(?:concern|question|worry|point|part|bit|branch) (?:is|has)\b/) },
  ),
  ...cues(
    "preference",
    {
      "I find nested ternaries hard to read.": pattern`
        ^I find (?!the\b).{3,40} ${anyOf`hard, easier, harder, annoying, confusing, clearer, ugly, distracting,
        unreadable`}`,
      "I want a summary after every task.": pattern`
        ^I (?:want|need|like) .{1,50}\b(?:with|for|on|in|before|after) (?:every|each|any|all) ${RECURRING_WORK}`,
      "I'd rather wait than ship bugs.": pattern`^(?:in general,? |generally,? )?(?:I'd|I would|I) ${ADVERB}rather .{1,50} than (?!the\b)`,
      "Short functions work best for me.": /^(?:[\w-]+,? ){0,2}\w+s (?:are|work) (?:better|best|easier) for me\b/i,
      "I believe in small steps.": pattern`^I ${anyOf`care, believe in, swear by, expect you to`}`,
    },
    { unless: POINTS_HERE },
  ),

  // What the team has settled on.
  ...cues(
    "decision",
    {
      "We decided on gRPC.": pattern`^${SCOPE}(?:we|the team)(?:'ve| have| has)? ${ADVERB}${anyOf`
        decided, chose, chosen, agreed, settled, standardi[sz]ed, adopted, switched to, migrated to, went with`}`,
      "We use PostgreSQL.": pattern`${WE}${HABIT_VERB}`,
      "My team reviews every change.": /^(?:my|our|the) team \w+s (?:every|all|each)\b/i,
      "We don't do Friday deploys.": pattern`
        ${WE}do (?:[\w-]+ (?:development|reviews?|deploys|releases|programming)|TDD)\b`,
      "We're a Rails shop.": pattern`^${SCOPE}we(?:'re| are) ${anyOf`
        using, on (?:\S+ [\d.]+|AWS|GCP|Azure), an? \S+ (?:shop|team|company), going with, standardi[sz]ing,
        sticking with,
        (?:migrating|moving) (?:everything )?to ${TECHNOLOGY}, \w+ing everything`}`,
      "We must support Safari.": pattern`
        ^${SCOPE}we (?:must|have to|need to) ${anyOf`support, stay, remain, comply, keep supporting`}`,
      "We have a rule against globals.":
        /^(?:it(?:'s| is) (?:our|company|team)|we have an?(?: [\w-]+)?) (?:policy|convention|rule|practice)\b/i,
      "This is a Django project.": /^this is an? (?:\S+ ){1,2}(?:project|repo|monorepo|codebase|shop)\b/i,
      "The project uses Vitest.": pattern`${THE_PROJECT}${anyOf`
        uses, writes, deploys (?:to|with), follows, targets, requires ${TECHNOLOGY}, supports only, prefers,
        (?:doesn't|does not) use`}`,
      "The backend is written in Go.": pattern`
        ${THE_PROJECT}is ${anyOf`written, built, based, hosted, deployed, managed, licen[sc]ed`} ${anyOf`
        in, on, with, to, by, under`}`,
      "The repo is a pnpm monorepo.": pattern`
        ${THE_PROJECT}is an? (?:\S+ ){0,2}${anyOf`monorepo, app, project, monolith`}`,
      "Our releases follow semver.": pattern`
        ^${SCOPE}our (?:[\w-]+ ){1,3}(?:uses?|follows?|(?:is|are) ${anyOf`
        written, built, versioned, hosted, deployed, managed, named`})\b`,
      "The database is Postgres.": pattern`
        ^${SCOPE}(?:our(?: [\w-]+){1,2}|(?:the|this|my) (?:whole )?(?:${PROJECT_NOUN}|database|code)|everything) (?:is
        |are|runs?)
        (?: all| pure| plain| mostly)?(?: in| on| an?)? ${TECHNOLOGY}`,
      "Our CI runs on Buildkite.": pattern`
        ^(?:our|this) (?:\w+ )?(?:${PROJECT_NOUN}|API|CI|infra\w*) (?:runs (?:on|in)|is (?:in|on) (?!fire|the|a\b))`,
      "Our default branch is trunk.": pattern`^(?:our|the (?:team|project|house)(?:'s)?) (?:[\w-]+ ){0,2}${anyOf`
        convention, policy, rule, standard, style, stack, database, framework, package manager, linter, formatter,
        (?:default|main) branch`}(?: here)? is\b`,
      "House rule: no magic numbers.":
        /^(?:the )?(?:convention|policy|rule)(?: here)? is\b|^(?:\w+ )?(?:convention|policy|rule|decision|preference):/i,
      "Python 3.12 is what we use.": pattern`\b(?:is|are) what we ${ADVERB}${HABIT_VERB}`,
    },
    {
      unless: either(
        pattern`${POINTS_HERE}(?<!here\W*)|${PROBLEM}(?<!no longer|still)`,
        FILE_NAME,
        anyOf`too (?:much|many), a lot of, run (?:into|out|the), \d+ ?[GM]B, keep \w+ing`,
        pattern`\bto ${anyOf`skip, postpone, try, wait, look, meet, talk, revert, roll back, drop(?! support), leave`}`,
      ),
    },
  ),
  ...cues(
    "decision",
    {
      "We test with Playwright.": pattern`${WE}(?!${NOT_A_RULE}|${anyOf`
        need, want, should, could, can, will, have, are, were, must, might, lost, broke, left, just, still`})\w+ .*
        (?:${TECHNOLOGY}|${TOPIC})`,
      "Our services talk over gRPC.": pattern`
        ^${SCOPE}(?:all )?our (?!(?:\S+ )?(?:${TECHNOLOGY}|${TOPIC}))[\w-]+ .*(?:${TECHNOLOGY}|${TOPIC}|\bin JSON)`,
    },
    {
      unless: either(
        ABOUT_NOW,
        FILE_NAME,
        anyOf`an?, some, too, needs?, should, was, were, has, have, isn't, aren't, not, (?:about|with|from) the`,
        /\w{3}ing\b(?<!string|naming|spelling|formatting|testing|logging)/,
      ),
    },
  ),
  ...cues(
    "decision",
    {
      "In our codebase, interfaces have no prefix.": pattern`
        ^(?:in|across|throughout) (?:our|this|my) ${PROJECT_NOUN},? (?!${anyOf`
        the, there, I, an?, some\w*`}|${TASK_VERB})`,
      "Production is read-only.": /^(?:prod\w*|main|master) is (?:read-only|protected)/i,
    },
    { unless: either(ABOUT_NOW, anyOf`need, want, have an?`) },
  ),

  // Orders that are put in general terms.
  ...cues(
    "constraint",
    {
      "Stick to plain SQL where possible.": pattern`^(?:${TASK_VERB}|prefer|${DO_NOT}).*${anyOf`
        (?:where|wherever|whenever|when) (?:possible|you can), in general, as a habit, every time, in all cases`}\W*$`,
      "Constants are in snake_case.": pattern`
        ^(?:[\w-]+ )?${TOPIC} (?:are|is) (?:always )?(?:in )?${anyOf`
        \w+[-_ ]?case, plural, singular, absolute, English, UTC`}`,
    },
    { unless: ABOUT_NOW },
  ),
  ...cues(
    "constraint",
    {
      "Write tests for all new code.": pattern`
        ^${SCOPE}${anyOf`write, add, include, run, sign, use, document, keep, prefix, squash, format, test, validate,
        log, treat`}
        .*${anyOf`(?:all|any|every) (?:new \w+|public \w+|warnings|${RECURRING_WORK}), after \w+ing (?:any|an?)`}`,
      "Don't mock unless you must.": pattern`^${SCOPE}(?:${DO_NOT}|never) .*\bunless\b`,
      "Avoid deep nesting.": pattern`
        ^${SCOPE}(?:try to )?avoid (?!(?:\w+ing )?${anyOf`the, this, that, it, my`}|an?\b)`,
      "Show diffs instead of whole files.": pattern`^${SCOPE}${anyOf`give, show, send, prefer, use, write, return`}
        (?: me)? (?:[\w-]+ ){1,3}(?:rather than|instead of) (?!the\b|this|that)(?:\w+ )?(?:\w+s\b|${TOPIC})`,
      "Give me short answers.": pattern`
        ^(?:give me (?:\w+,? ){1,3}|I(?:'d| would) (?:like|prefer) (?:your |my |all )?)${anyOf`
        answers, replies, responses, explanations`}`,
      "Comment your code in English.": /^(?:comment|document|write) (?:your |all )?code in\b/i,
    },
    { unless: pattern`${POINTS_HERE}(?<!unless.*)|${PROBLEM}|${FILE_NAME}|\btoday\b` },
  ),

  // Statements about a whole class of things.
  ...cues(
    "constraint",
    {
      "All API responses must be JSON.": pattern`
        ^${SCOPE}${anyOf`all, every, each, no, any, only, everything, anything`} (?:[\w./-]+ ){1,5}${anyOf`
        must, should, shall, may, needs?, requires?, ha(?:s|ve) to, go(?:es)? (?:in|through),
        (?:is|are) (?:written|stored|kept|named|reviewed|in UTC)`}`,
      "Customer data must stay in the EU.": pattern`${ANY_SUCH_THING} (?:must|ha(?:s|ve) to stay|should (?:always|never))\b`,
      "Prices are always stored in cents.": pattern`
        ${ANY_SUCH_THING} (?:should|are|is) (?:always|never|only) (?:be|\w+ed (?:in|as|with|by|through))\b`,
      "Docs live in the wiki.": pattern`
        ${ANY_SUCH_THING} (?:always )?${anyOf`go(?:es)?, lives?, belongs?`} ${anyOf`in, under, next to, through`}`,
      "Commit messages should be short.": pattern`^${SCOPE}(?!the\b)(?:[\w-]+ ){0,2}${TOPIC} ${anyOf`
        must, should, needs?, requires?, gets? ${TOPIC}, ha(?:s|ve) to, follow, use, start with,
        (?:are|is) (?:written|named|stored|prefixed|cut|squashed|signed|(?:always )?in (?:English|UTC|\w+case))`}`,
      "The library must work offline.": pattern`
        ^${SCOPE}(?:the|our|this) (?:\w+ )?${anyOf`
        ${PROJECT_NOUN}, API, code, (?<=main )branch, package, CLI, SDK, site`} (?:must|has to|needs to|should) ${anyOf`
        always, never, stay, remain, (?:keep )?support\w*, run on, work (?:on|offline|without),
        be (?:backwards?[- ])?compatible, not depend`}`,
      "Nobody may deploy alone.": /^(?:nobody|no one) (?:may|should|is allowed|\w+s .* (?:except|without|but))\b/i,
      "Nothing ships without a review.": /^nothing (?:gets|is|goes|ships|merges)\b.*\bwithout\b/i,
      "You must not read customer data.": pattern`
        ^${SCOPE}(?:you|we)(?: must not| mustn't| may not|(?:'re not| are not| aren't) allowed to| must (?:use|follow
        |ask))\b`,
      "Default exports are discouraged.": pattern`^(?!it\b|that\b).{3,60} (?:is|are) (?:strictly )?${anyOf`
        not allowed, forbidden, banned, prohibited, off[- ]limits, mandatory, preferred, discouraged, frowned upon,
        required (?:for|on|before) (?:all|every|any)`}`,
    },
    {
      unless: either(
        POINTS_HERE,
        SCREEN_PART,
        anyOf`^users?, be able to, error(?! messages), says`,
        anyOf`must have (?:\w+ed|been), must be (?:\w+ing|wrong|broken|stale|down),
          should (?:now|pass|be (?:fine|green|passing|fixed))`,
      ),
    },
  ),

  // Plain orders about a matter of convention.
  ...cues(
    "constraint",
    {
      "Use tabs for indentation.": pattern`^${SCOPE}(?:you should |try to |only )?${anyOf`
        use, prefer, favou?r, avoid, stick (?:to|with), default to, follow, indent, keep, limit, prefix,
        (?:stop|quit) (?:using|adding|writing|putting)`}.*${TOPIC}`,
      "Reply in German.": pattern`
        ^${SCOPE}${anyOf`answer, reply, respond, speak, talk, write(?: [\w-]+){1,3}`}(?: to me| me| only)? (?:in
        |using)\b.*${TOPIC}`,
      "Don't use semicolons.": pattern`
        ^${SCOPE}${DO_NOT} (?!worry|forget|bother|know|see|think|care|remove|break)\w+\b.*${TOPIC}`,
      "Don't suggest Kubernetes.": pattern`
        ^${DO_NOT} (?:use|install|import|suggest|recommend) (?:${TECHNOLOGY}|\w+s\b)`,
      "No emojis.": pattern`^${SCOPE}no (?!need|more|\w+ (?:is|are|were|was)|.*\b(?:found|appear|show)).*${TOPIC}`,
      "No deploys on Fridays.": pattern`^no ${RECURRING_WORK} ${anyOf`on, before, after, until, during, without, to`}`,
      "Use Redis for queues.": pattern`
        ^(?:use|stick (?:to|with)) ${TECHNOLOGY}.*${anyOf`for, not, everywhere, instead of`}`,
      "Prefer clarity over speed.": /^(?:prefer|favou?r) \S+(?: \S+){0,3} (?:over|to) /i,
      "Be concise.": pattern`^be (?:more )?${TONE}`,
    },
    {
      unless: either(
        NAMES_ONE_THING,
        PROBLEM,
        /^use \S+ to\b|^keep (?:both|all|them)/,
        // The name of one function, such as "in fetchUser".
        /\b(?:in|inside) (?:get|set|fetch|handle|use|create|update|render)[a-z]{3,}\b(?<!ing|ers)/,
      ),
    },
  ),
  ...cues(
    "constraint",
    {
      "Two-space indentation everywhere.": pattern`
        ^(?!${TASK_VERB} (?!messages))(?=.*${TOPIC})(?:[\w/-]+,? ){1,6}${anyOf`
        everywhere, only, always, throughout, (?:not|never|over) ${TOPIC}, for ${TECHNOLOGY}`}`,
    },
    { unless: either(NAMES_ONE_THING, PROBLEM, anyOf`is, are, was, were, I, you, there`) },
  ),

  ...GENERAL_ENGLISH_CUES,

  // Remarks, and facts that are worth keeping for a while at most.
  ...cues("procedure", {
    "To release, tag the commit.": /^to \w+[^,]{0,60}, |\b(?:the steps (?:are|to)|the way to)\b(?! go)/i,
  }),
  ...cues("order", {
    // In "Build is green" and "Test access ends on Friday", the first word is a noun.
    "Fix the failing test.": pattern`
      ^${SCOPE}(?:${anyOf`now, then, just, only, first, next, finally, quickly`},? )*${anyOf`
      ${TASK_VERB}(?! (?:is|are|was|has|runs|takes)\b|(?: \w+)? (?:is|ends|expires|closes|lasts)\b), ${DO_NOT},
      bear in mind, no need`}`,
    "git status": pattern`^${anyOf`git, p?npm, npx, ls, cd, cat, docker`} (?!is\b)`,
    "I need a login page.": pattern`
      ^(?:I|we)(?: (?:just |also |really )?${anyOf`
      need, want, should, must, have to, could, can`}|(?:'d| would) ${anyOf`like, rather, prefer, love`})`,
    "The link should be blue.": anyOf`^you (?:can|could|need|have to|may), should, needs to, has to`,
  }),
  ...cues("problem", {
    "The build always fails on CI.": pattern`
      ${PROBLEM}|^${anyOf`every time, each time, whenever, when I, error, getting`}`,
  }),
  ...cues("task", { "I am working on the login page.": anyOf`working on, in progress, to-?do, next step, halfway` }),
  ...cues("reaction", {
    "Thanks, that works.": pattern`^${anyOf`
      it, that, this(?! (?:${PROJECT_NOUN}|week|month|morning)), these, those, there, here, you, your, never, always,
      thanks,
      thank you, thx, great, nice, cool, perfect, awesome, excellent, good, looks?, sounds?, seems?, lgtm, yes, yeah,
      yep,
      no, nope, not, sure, sorry, oops, hmm+, ugh, wow, lol, bye, same, much, almost, close, done, works, makes sense,
      got it, love, maybe, now, nothing, something`}`,
    "I like it, ship it.": pattern`^(?:I|we) ${ADVERB}(?:${DO_NOT} |didn't )?${anyOf`
      like, love, hate, prefer, think, guess, see, mean, meant, said, agree, understand, know, get, tried, asked,
      always, never`}`,
    "I'm a bit lost.": pattern`^${I_AM} (?:${anyOf`not, so, very, all, still, a bit, a little, an?`} )?${anyOf`
      afraid, back, busy, confused, curious, done, fine, finished, glad, good, happy, here, idiot, lost, ok, okay,
      ready,
      seeing, sorry, sure, tired, trying`}`,
  }),
  ...cues("workspace", {
    "index.ts exports three functions.": pattern`
      \.[a-z]{1,4} ${anyOf`has, contains, exports, imports, defines, lists`}`,
    "The folder contains two scripts.": anyOf`(?:on|at) line \d+, (?:file|folder|function) (?:has|contains|returns)`,
  }),
  ...cues("event", {
    "The disk filled up yesterday.": anyOf`yesterday, last (?:night|week|month|year), ago, this morning`,
  }),
  ...cues("fact", {
    "My locker is 42.": /\b(?:my|our)\b.{1,60}\b(?:is|are|has)\b|\b(?:I|we) (?:have|has|own|moved)\b/i,
    "The staging server runs on port 8443.":
      /^the .{1,60} (?:is|are|runs|lives)\b|^\w+(?: \w+){0,2} (?:is|runs|lives) (?:at|on|in|called)\b/i,
  }),
  ...cues("problem", {
    "The modal must close on Escape.": either(
      NARRATION,
      POINTS_HERE,
      SCREEN_PART,
      anyOf`^the .*\b(?:always|never|must), ^when, too \w+, won't, doesn't, isn't, needs?, wants?`,
    ),
  }),
];
