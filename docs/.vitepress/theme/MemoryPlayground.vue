<!-- Every verdict comes from the package's pure entry point. This only holds the facts and the clock. -->
<script setup lang="ts">
import { onMounted, ref, shallowRef } from "vue";
import { DAY } from "../../../packages/memory-rules/src/fact.ts";
import {
  admit,
  cooled,
  expired,
  extractByCues,
  type Fact,
  RULES,
  recalled,
} from "../../../packages/memory-rules/src/pure.ts";
import { DEFAULT_BUDGET } from "../../../packages/memory-rules/src/rules.ts";
import { formatDay as day } from "../../../packages/memory-rules/src/text/dates.ts";

const SCOPE = { userId: "you", project: "project" };
const EXAMPLES = [
  "My name is Ana.",
  "I am working on the checkout page.",
  "I am in Lisbon until Friday.",
  "Remember that the staging port is 8443.",
  "My password is teapot-4711.",
  "Thanks!",
];

const typed = ref(EXAMPLES[1]);
const untrusted = ref(false);
const budget = ref(DEFAULT_BUDGET);
const facts = shallowRef<Fact[]>([]);
const now = ref(0);
const report = ref<string[]>([]);
const fired = ref<string[]>([]);
let sessions = 0;

function say(text = typed.value, replaces?: string): void {
  begin();
  const candidates = extractByCues(text, now.value);
  if (!candidates.length) report.value.push("That holds no fact. Type a sentence first.");
  for (const [index, candidate] of candidates.entries()) {
    if (candidate.unreadDate) report.value.push(`“${candidate.unreadDate}” could not be read as a date.`);
    const proposal = {
      ...candidate,
      source: untrusted.value ? "untrusted" : "user",
      replaces: index ? undefined : replaces,
    } as const;
    for (const { rule, text, fact } of admit(proposal, facts.value, SCOPE, now.value)) {
      tell(`“${text}” (${candidate.kind})`, rule, fact);
      if (fact) save(fact);
    }
  }
  cool();
}

function wait(days: number): void {
  begin();
  now.value += days * DAY;
  moved(expired(facts.value, now.value));
  if (!report.value.length) report.value.push("Nothing expired.");
}

/** A session counts once, so each use is a new one. */
function use(fact: Fact): void {
  begin();
  const used = recalled(fact, `session-${++sessions}`, now.value);
  save(used);
  if (used.tier === fact.tier) report.value.push(`“${fact.text}” was recalled, and stays ${fact.tier}.`);
  else moved([used]);
  cool();
}

function cool(): void {
  if (typeof budget.value === "number") moved(cooled(facts.value, budget.value, now.value));
}

function moved(changed: Fact[]): void {
  for (const fact of changed) {
    save(fact);
    tell(`“${fact.text}”`, fact.history.at(-1)?.rule, fact);
  }
}

function tell(subject: string, rule: string | undefined, fact: Fact | undefined): void {
  const reason = RULES.find(({ name }) => name === rule)?.when;
  const outcome = `${subject} is ${fact ? place(fact) : "not stored"}`;
  report.value.push(rule ? `${outcome}. Rule ${rule}: ${reason}.` : `${subject} is already known.`);
  if (rule) fired.value.push(rule);
}

function save(fact: Fact): void {
  facts.value = [...new Map([...facts.value, fact].map((each) => [each.id, each])).values()];
}

function place({ tier, expiresAt }: Fact): string {
  return expiresAt === undefined ? tier : `${tier} until ${day(expiresAt - 1)}`;
}

function begin(): void {
  report.value = [];
  fired.value = [];
}

function reset(): void {
  begin();
  facts.value = [];
  now.value = Date.now();
}

onMounted(reset);
</script>

<template>
  <section class="part memory" aria-label="Memory playground">
    <form class="fields" @submit.prevent="say()">
      <label>
        A sentence
        <input v-model="typed" maxlength="1000">
      </label>
      <button type="submit" class="main">Say it</button>
    </form>
    <div class="buttons examples">
      <button v-for="each in EXAMPLES" :key="each" type="button" @click="say((typed = each))">{{ each }}</button>
    </div>
    <div class="buttons">
      <label class="inline"><input v-model="untrusted" type="checkbox"> It came from a file, not from me</label>
      <label class="inline">
        Resident budget, in characters
        <input v-model.number="budget" type="number" min="0" step="20" @change="begin(), cool()">
      </label>
    </div>

    <div class="card" role="status">
      <p v-for="(line, index) in report" :key="index">{{ line }}</p>
      <p v-if="!report.length" class="caption">Say something, and the rule that decides appears here.</p>
    </div>
    <ol class="rules" aria-label="The twelve rules">
      <li v-for="{ name, when } in RULES" :key="name" class="tag" :class="{ layer: fired.includes(name) }" :title="when">
        {{ name }}
      </li>
    </ol>

    <div class="buttons">
      <span class="heading">Today is {{ now ? day(now) : "…" }}</span>
      <button type="button" @click="wait(1)">+1 day</button>
      <button type="button" @click="wait(7)">+7 days</button>
      <button type="button" @click="wait(30)">+30 days</button>
      <button type="button" @click="reset">Start again</button>
    </div>
    <div v-for="fact in facts.toReversed()" :key="fact.id" class="card fact">
      <p class="heading">{{ fact.text }}</p>
      <p>
        <span class="tag" :class="{ layer: fact.tier === 'resident' }">{{ place(fact) }}</span>
        {{ fact.kind }}, recalls: {{ fact.recalls.length }}
      </p>
      <p v-for="(move, index) in fact.history" :key="index" class="caption">
        {{ day(move.at) }} {{ move.rule }} → {{ move.tier }} {{ move.previous && `(was: ${move.previous})` }}
      </p>
      <div v-if="fact.tier !== 'archived'" class="buttons">
        <button type="button" @click="use(fact)">Use it in a new session</button>
        <button type="button" @click="say(typed, fact.id)">Correct it to the sentence above</button>
      </div>
    </div>
    <p class="caption">Cue words label the text here, as they do with no model. Nothing is saved or sent anywhere.</p>
  </section>
</template>
