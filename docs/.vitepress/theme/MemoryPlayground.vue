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
import { useText } from "./text/languages.ts";

const words = useText().memory;
const SCOPE = { userId: "you", project: "project" };
const FIRST_SENTENCE = words.examples[1];

const typed = ref(FIRST_SENTENCE);
const untrusted = ref(false);
const budget = ref(DEFAULT_BUDGET);
const facts = shallowRef<Fact[]>([]);
const now = ref(0);
const report = ref<string[]>([]);
const fired = ref<string[]>([]);
/** The fact whose button was pressed last. The report is repeated there, where the reader is looking. */
const pressed = ref<string>();
let sessions = 0;

function say(text = typed.value, replaces?: string): void {
  begin(replaces);
  const candidates = extractByCues(text, now.value);
  if (!candidates.length) report.value.push(words.noFact);
  for (const [index, candidate] of candidates.entries()) {
    if (candidate.unreadDate) report.value.push(words.unreadDate(candidate.unreadDate));
    const proposal = {
      ...candidate,
      source: untrusted.value ? "untrusted" : "user",
      replaces: index ? undefined : replaces,
    } as const;
    for (const { rule, text, fact } of admit(proposal, facts.value, SCOPE, now.value)) {
      tell(words.labelled(text, words.kind(candidate.kind)), rule, fact);
      if (fact) save(fact);
    }
  }
  cool();
}

function wait(days: number): void {
  begin();
  now.value += days * DAY;
  moved(expired(facts.value, now.value));
  if (!report.value.length) report.value.push(words.nothingExpired);
}

/** A session counts once, so each use is a new one. */
function use(fact: Fact): void {
  begin(fact.id);
  const used = recalled(fact, `session-${++sessions}`, now.value);
  save(used);
  if (used.tier === fact.tier) report.value.push(words.stays(fact.text, words.tier(fact.tier)));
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
  if (!rule) {
    report.value.push(words.known(subject));
    return;
  }
  const reason = words.reason(rule, RULES.find(({ name }) => name === rule)?.when ?? "");
  report.value.push(words.decided(subject, fact ? place(fact) : words.notStored, rule, reason));
  fired.value.push(rule);
}

function save(fact: Fact): void {
  facts.value = [...new Map([...facts.value, fact].map((each) => [each.id, each])).values()];
}

function place({ tier, expiresAt }: Fact): string {
  return expiresAt === undefined ? words.tier(tier) : words.until(words.tier(tier), day(expiresAt - 1));
}

function begin(factId?: string): void {
  pressed.value = factId;
  report.value = [];
  fired.value = [];
}

function reset(): void {
  begin();
  facts.value = [];
  typed.value = FIRST_SENTENCE;
  untrusted.value = false;
  budget.value = DEFAULT_BUDGET;
  now.value = Date.now();
}

onMounted(reset);
</script>

<template>
  <section class="part memory" :aria-label="words.name">
    <form class="fields" @submit.prevent="say()">
      <label>
        {{ words.sentence }}
        <input v-model="typed" maxlength="1000">
      </label>
      <button type="submit" class="main">{{ words.say }}</button>
    </form>
    <div class="buttons examples">
      <button v-for="each in words.examples" :key="each" type="button" @click="say((typed = each))">{{ each }}</button>
    </div>
    <div class="buttons">
      <label class="inline"><input v-model="untrusted" type="checkbox"> {{ words.untrusted }}</label>
      <label class="inline">
        {{ words.budget }}
        <input v-model.number="budget" type="number" min="0" step="20" @change="begin(), cool()">
      </label>
    </div>

    <div class="card" role="status">
      <p v-for="(line, index) in report" :key="index">{{ line }}</p>
      <p v-if="!report.length" class="caption">{{ words.hint }}</p>
    </div>
    <ol class="rules" :aria-label="words.rules">
      <li v-for="{ name, when } in RULES" :key="name" class="tag" :class="{ layer: fired.includes(name) }" :title="words.reason(name, when)">
        {{ name }}
      </li>
    </ol>

    <div class="buttons">
      <span class="heading">{{ words.today(now ? day(now) : "…") }}</span>
      <button v-for="days in [1, 7, 30]" :key="days" type="button" @click="wait(days)">{{ words.wait(days) }}</button>
      <button type="button" @click="reset">{{ words.reset }}</button>
    </div>
    <div v-for="fact in facts.toReversed()" :key="fact.id" class="card fact">
      <p class="heading">{{ fact.text }}</p>
      <p>
        <span class="tag" :class="{ layer: fact.tier === 'resident' }">{{ place(fact) }}</span>
        {{ words.recalls(words.kind(fact.kind), fact.recalls.length) }}
      </p>
      <p v-for="(move, index) in fact.history" :key="index" class="caption">
        {{ day(move.at) }} {{ move.rule }} → {{ words.tier(move.tier) }} {{ move.previous && words.was(move.previous) }}
      </p>
      <p v-if="pressed === fact.id" class="outcome layer" aria-hidden="true">{{ report.join(" ") }}</p>
      <div v-if="fact.tier !== 'archived'" class="buttons">
        <button type="button" @click="use(fact)">{{ words.use }}</button>
        <button type="button" @click="say(typed, fact.id)">{{ words.correct }}</button>
      </div>
    </div>
    <p class="caption">{{ words.limits }}</p>
  </section>
</template>
