<!-- One request as the model's server received it, with the author of each part. -->
<script setup lang="ts">
import { computed, onMounted, ref, watch } from "vue";
import type { Request } from "../../scripts/site/frames.ts";
import { wording } from "./describe-frame.ts";
import { useText } from "./text/languages.ts";

const props = defineProps<{ request: Request }>();
const words = useText().request;

// A request grows at its end, so that is the part to keep in view.
const pieces = ref<HTMLElement>();
const showNewest = (): void => pieces.value?.scrollTo({ top: pieces.value.scrollHeight });
onMounted(showNewest);
watch(() => props.request, showNewest, { flush: "post" });

/** The origins that step 2 has with no layer at all. */
const BUILT_IN = [
  ...["agent", "persona", "identity", "instructions", "tool choice", "behaviour", "AGENTS.md", "system prompt"],
  ...["loop", "summary", "kept-result", "parent"],
];
const isLayer = (origin?: string | null): boolean => Boolean(origin) && !BUILT_IN.includes(origin ?? "");

const messages = computed(() => props.request.body.messages.filter(({ role }) => role !== "system"));
const tools = computed(() => {
  const byOrigin = new Map<string, string[]>();
  for (const { name } of props.request.body.tools?.map((tool) => tool.function) ?? []) {
    const origin = props.request.toolOrigins[name] ?? "agent";
    byOrigin.set(origin, [...(byOrigin.get(origin) ?? []), name]);
  }
  return [...byOrigin];
});
</script>

<template>
  <div class="request">
    <p><span class="heading">{{ words.heading }}</span> <span class="tag layer">{{ words.legend }}</span></p>
    <div ref="pieces" class="pieces" tabindex="0">
      <p v-if="request.blocks.length" class="caption">{{ words.system }}</p>
      <div v-for="{ origin, text } in request.blocks" :key="origin + text" class="piece" :class="{ layer: isLayer(origin) }">
        <span class="who">{{ origin }}</span>
        <pre>{{ text }}</pre>
      </div>
      <p class="caption">{{ tools.length ? words.tools : words.noTools }}</p>
      <div v-for="[origin, names] in tools" :key="origin" class="piece" :class="{ layer: isLayer(origin) }">
        <span class="who">{{ origin }}</span>
        <pre>{{ names.join(", ") }}</pre>
      </div>
      <p class="caption">{{ words.messages }}</p>
      <div v-for="(message, index) in messages" :key="index" class="piece" :class="{ layer: isLayer(request.origins[index]) }">
        <span class="who">{{ request.origins[index] ?? message.role }} <b v-if="index >= request.kept">{{ words.isNew }}</b></span>
        <pre>{{ wording(message) }}</pre>
      </div>
    </div>
    <details>
      <summary>{{ words.json }}</summary>
      <pre class="json" tabindex="0">{{ JSON.stringify(request.body, null, 2) }}</pre>
    </details>
  </div>
</template>
