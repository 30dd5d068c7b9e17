<!-- The parser, the index and the verdict are the package's own files. -->
<script setup lang="ts">
import { computed, ref } from "vue";
import { indexRules } from "../../../packages/agent-ignore/src/matching/rule-index.ts";
import { parseRules, RIGHTS } from "../../../packages/agent-ignore/src/rules.ts";
import { expandHome } from "../../../packages/agent-ignore/src/syntax/rule-syntax.ts";
import { ruleThatRemoves, verdict } from "../../../packages/agent-ignore/src/verdict.ts";
import { posix } from "./path.ts";

const HOME = "/home/you";
const PROJECT = `${HOME}/project`;
const VERBS = { R: "read", W: "write", X: "run" };
const EXAMPLES = ["docs/drafts/a.md", "src/../secrets/db.txt", "secrets.md", "api/Server.PEM", "~/.ssh/id_rsa"];

const text = ref("secrets/\n*.pem\n~/.ssh\ndocs::R\ndocs/drafts::RW   # cannot give W back\n");
const typed = ref(EXAMPLES[0]);

const rules = computed(() => {
  try {
    return { index: indexRules(parseRules(text.value, { file: `${PROJECT}/.agentignore`, homeDir: HOME })) };
  } catch (error) {
    return { mistake: (error as Error).message };
  }
});
const path = computed(() => posix.resolve(PROJECT, expandHome(typed.value.trim(), HOME)));
const found = computed(() => rules.value.index && verdict(rules.value.index, path.value));
const rights = computed(() => RIGHTS.map((right) => ({ right, rule: found.value && ruleThatRemoves(right, found.value) })));
/** Braces make several rules of one line. */
const matched = computed(() => [...new Map(found.value?.rules.map((rule) => [rule.line, rule])).values()]);
</script>

<template>
  <section class="part ignore" aria-label="AgentIgnore playground">
    <label>
      Rules, in {{ PROJECT }}/.agentignore
      <textarea v-model="text" rows="6" maxlength="20000" spellcheck="false" autocapitalize="off" />
    </label>
    <label>
      Path
      <input v-model="typed" maxlength="1000" spellcheck="false" autocapitalize="off">
    </label>
    <div class="buttons examples">
      <button v-for="each in EXAMPLES" :key="each" type="button" @click="typed = each">{{ each }}</button>
    </div>

    <div class="card" role="status">
      <p v-if="!found" class="no">{{ rules.mistake }}</p>
      <template v-else>
        <p class="heading"><code>{{ path }}</code> keeps {{ found.rights || "no rights" }}</p>
        <p v-for="{ right, rule } in rights" :key="right" :class="rule ? 'no' : 'yes'">
          {{ rule ? `✗ may not ${VERBS[right]}: line ${rule.line} takes ${right} away` : `✓ may ${VERBS[right]}` }}
        </p>
        <p class="caption">{{ matched.length ? "Rules that match" : "No rule matches, so all is allowed." }}</p>
        <div v-for="rule in matched" :key="rule.line" class="piece">
          <span class="who">line {{ rule.line }}</span>
          <pre>{{ rule.text }}</pre>
        </div>
      </template>
    </div>
    <p class="caption">
      There is no disk here. The real layer also follows links, keeps the rule file itself read-only, and points out
      rules that match nothing and look like mistakes.
    </p>
  </section>
</template>
