<!-- One stretch of the annotated loop. Our note is in the slot, and Hermes' lines load when the reader opens them. -->
<script setup lang="ts">
import { inject, ref } from "vue";
import { useText } from "./text/languages.ts";

const props = defineProps<{ from: number; to: number; module: string }>();
const text = useText();
const isShown = inject<(stretch: typeof props) => boolean>("isStretchShown", () => true);

// A site that was built without Hermes' source has none of these files.
const sources = import.meta.glob<string>("../recordings/hermes/*.json", { import: "html" });
const loadSource = sources[`../recordings/hermes/${props.from}.json`];
const html = ref<string>();
const failed = ref(false);

async function load(): Promise<void> {
  html.value ??= await loadSource().catch(() => undefined);
  failed.value = !html.value;
}
</script>

<template>
  <section v-show="isShown(props)" :id="`line-${from}`" class="stretch" :data-module="module">
    <slot />
    <details v-if="loadSource" @toggle="load">
      <summary>{{ text.loop.lines(to - from + 1) }}</summary>
      <!-- The build escaped and highlighted this. -->
      <div v-if="html" v-html="html" />
      <p v-else>{{ failed ? text.loadFailed : text.loading }}</p>
    </details>
  </section>
</template>
