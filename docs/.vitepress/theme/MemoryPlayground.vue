<!-- Every verdict comes from the package's pure entry point. This only holds the labels, the facts and the clock. -->
<script setup lang="ts">
import { onMounted, reactive, ref, shallowRef, watch } from "vue";
import { DAY, KINDS, type Kind } from "../../../packages/memory-rules/src/fact.ts";
import {
  admit,
  type Candidate,
  cooled,
  expired,
  extractByCues,
  type Fact,
  type Proposal,
  RULES,
  recalled,
} from "../../../packages/memory-rules/src/pure.ts";
import { DEFAULT_BUDGET } from "../../../packages/memory-rules/src/rules.ts";
import { formatDay as day } from "../../../packages/memory-rules/src/text/dates.ts";
import { useMemoryText } from "./text/memory.ts";

const words = useMemoryText();
const SCOPE = { userId: "you", project: "project" };
const FIRST_SENTENCE = words.examples[1];

const typed = ref(FIRST_SENTENCE);
/** What a model would say about the sentence. `lastDay` is YYYY-MM-DD, or empty. */
const labels = reactive({
  kind: "chat" as Kind,
  about: "project" as Candidate["about"],
  asked: false,
  lastDay: "",
  secret: "unknown",
});
const untrusted = ref(false);
const budget = ref(DEFAULT_BUDGET);
const facts = shallowRef<Fact[]>([]);
const now = ref(0);
const report = ref<string[]>([]);
const fired = ref<string[]>([]);
/** The fact whose button was pressed last. The report is repeated there, where the reader is looking. */
const pressed = ref<string>();
let sessions = 0;

/** The sentence as the package labels it with no model. Several sentences are taken as one fact, with no label yet. */
function withoutModel(): Candidate {
  const found = extractByCues(typed.value, now.value);
  const unlabelled = {
    text: typed.value.trim(),
    kind: "chat",
    about: "project",
    source: "user",
    asked: false,
  } as const;
  return (found.length === 1 && found[0]) || unlabelled;
}

function suggestLabels(): void {
  const { kind, about, asked, until } = withoutModel();
  Object.assign(labels, { kind, about, asked, lastDay: until ? day(until - 1) : "", secret: "unknown" });
}

function say(replaces?: string): void {
  begin(replaces);
  const { text, unreadDate } = withoutModel();
  if (!text) {
    report.value.push(words.noFact);
    return;
  }
  const { kind, about, asked, lastDay } = labels;
  const until = new Date(`${lastDay}T24:00`).getTime() || undefined;
  const end = until ? { until } : { unreadDate };
  const secret = labels.secret === "unknown" ? undefined : labels.secret === "yes";
  const source = untrusted.value ? "untrusted" : "user";
  if (end.unreadDate) report.value.push(words.unreadDate(end.unreadDate));
  if (until && until <= now.value) report.value.push(words.pastDate(lastDay));

  // As in one session of the agent, new labels can raise a fact that is already stored.
  const proposal = {
    text,
    kind,
    about,
    asked,
    ...end,
    secret,
    source,
    replaces,
    sessions: ["first"],
  } satisfies Proposal;
  for (const { rule, fact } of admit(proposal, facts.value, SCOPE, now.value)) {
    tell(words.labelled(fact?.text ?? text, words.kind(kind)), rule, fact);
    if (fact) save(fact);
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
  if (typeof budget.value === "number" && budget.value >= 0) moved(cooled(facts.value, budget.value, now.value));
  else report.value.push(words.badBudget);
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
  suggestLabels();
}

watch([typed, now], suggestLabels, { flush: "sync" });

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
      <button v-for="each in words.examples" :key="each" type="button" @click="(typed = each), say()">{{ each }}</button>
    </div>
    <p class="caption">{{ words.labels }}</p>
    <div class="fields">
      <label>
        {{ words.kindLabel }}
        <select v-model="labels.kind">
          <option v-for="kind in KINDS" :key="kind" :value="kind">{{ words.kind(kind) }}</option>
        </select>
      </label>
      <label>
        {{ words.aboutLabel }}
        <select v-model="labels.about">
          <option v-for="(text, value) in words.about" :key="value" :value="value">{{ text }}</option>
        </select>
      </label>
      <label>
        {{ words.untilLabel }}
        <input v-model="labels.lastDay" type="date" min="2000-01-01" max="9999-12-31">
      </label>
      <label>
        {{ words.secretLabel }}
        <select v-model="labels.secret">
          <option v-for="(text, value) in words.secret" :key="value" :value="value">{{ text }}</option>
        </select>
      </label>
    </div>
    <div class="buttons">
      <label class="inline"><input v-model="labels.asked" type="checkbox"> {{ words.asked }}</label>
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
        {{ words.recalls(words.kind(fact.kind), words.about[fact.project ? "project" : "user"], fact.recalls.length) }}
      </p>
      <p v-for="(move, index) in fact.history" :key="index" class="caption">
        {{ day(move.at) }} {{ move.rule }} → {{ words.tier(move.tier) }} {{ move.previous && words.was(move.previous) }}
      </p>
      <p v-if="pressed === fact.id" class="outcome layer" aria-hidden="true">{{ report.join(" ") }}</p>
      <div v-if="fact.tier !== 'archived'" class="buttons">
        <button type="button" @click="use(fact)">{{ words.use }}</button>
        <button type="button" @click="say(fact.id)">{{ words.correct }}</button>
      </div>
    </div>
    <p class="caption">{{ words.limits }}</p>
  </section>
</template>
