<!-- The parser, the index and the verdict are the package's own files. -->
<script setup lang="ts">
import { computed, ref } from "vue";
import { indexRules } from "../../../packages/agent-ignore/src/matching/rule-index.ts";
import { findMistakes } from "../../../packages/agent-ignore/src/rule-files/find-mistakes.ts";
import { parseRules, RIGHTS } from "../../../packages/agent-ignore/src/rules.ts";
import { expandHome } from "../../../packages/agent-ignore/src/syntax/rule-syntax.ts";
import { ruleThatRemoves, verdict } from "../../../packages/agent-ignore/src/verdict.ts";
import { posix } from "./path.ts";
import { useText } from "./text/languages.ts";

const HOME = "/home/you";
const PROJECT = `${HOME}/project`;
const words = useText().ignore;
const EXAMPLES = ["docs/drafts/a.md", "src/../secrets/db.txt", "secrets.md", "api/Server.PEM", "~/.ssh/id_rsa"];

const text = ref(`secrets/\n*.pem\n~/.ssh\ndocs::R\ndocs/drafts::RW   # ${words.comment}\n`);
const typed = ref(EXAMPLES[0]);

const SOURCE = { file: `${PROJECT}/.agentignore`, homeDir: HOME };
const mistakes = computed(() => findMistakes(text.value, SOURCE));
/** After an error the agent would not start, so there is no verdict to show. */
const index = computed(() =>
  mistakes.value.some(({ isError }) => isError) ? undefined : indexRules(parseRules(text.value, SOURCE)),
);
const path = computed(() => posix.resolve(PROJECT, expandHome(typed.value.trim(), HOME)));
const found = computed(() => index.value && verdict(index.value, path.value));
const rights = computed(() =>
  RIGHTS.map((right) => ({ right, rule: found.value && ruleThatRemoves(right, found.value) })),
);
/** Braces make several rules of one line. */
const matched = computed(() => [...new Map(found.value?.rules.map((rule) => [rule.line, rule])).values()]);
</script>

<template>
  <section class="part ignore" :aria-label="words.name">
    <label>
      {{ words.rules(SOURCE.file) }}
      <textarea v-model="text" rows="6" maxlength="20000" spellcheck="false" autocapitalize="off" />
    </label>
    <label>
      {{ words.path }}
      <input v-model="typed" maxlength="1000" spellcheck="false" autocapitalize="off">
    </label>
    <div class="buttons examples">
      <button v-for="each in EXAMPLES" :key="each" type="button" @click="typed = each">{{ each }}</button>
    </div>

    <div class="card" role="status">
      <p v-for="mistake in mistakes" :key="mistake.line" class="no">{{ words.mistake(mistake) }}</p>
      <template v-if="found">
        <p class="heading"><code>{{ path }}</code> {{ words.keeps(found.rights) }}</p>
        <p v-for="{ right, rule } in rights" :key="right" :class="rule ? 'no' : 'yes'">
          {{ rule ? `✗ ${words.mayNot(words.verbs[right], rule.line, right)}` : `✓ ${words.may(words.verbs[right])}` }}
        </p>
        <p class="caption">{{ matched.length ? words.matches : words.noMatch }}</p>
        <div v-for="rule in matched" :key="rule.line" class="piece">
          <span class="who">{{ words.line(rule.line) }}</span>
          <pre>{{ rule.text }}</pre>
        </div>
      </template>
    </div>
    <p class="caption">{{ words.limits }}</p>
  </section>
</template>
