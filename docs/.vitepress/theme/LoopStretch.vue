<!-- One stretch of the annotated loop. Our note is in the slot, and the source loads when the reader opens it. -->
<script setup lang="ts">
import { computed, inject, ref, watch } from "vue";
import { useText } from "./text/languages.ts";

const props = defineProps<{ from: number; to: number; module: string }>();
const text = useText();
const loop = inject<{
  isShown(stretch: typeof props): boolean;
  opened: Set<number>;
  setOpen(from: number, isOpen: boolean): void;
}>("loop");

type Sides = { ours?: string; hermes: string };

// A site that was built without Hermes' source has none of these files.
const sources = import.meta.glob<Sides>("../recordings/hermes/*.json", { import: "default" });
const loadSource = sources[`../recordings/hermes/${props.from}.json`];
const sides = ref<Sides>();
const failed = ref(false);
const isOpen = computed(() => loop?.opened.has(props.from));

watch(isOpen, async () => {
  sides.value ??= await loadSource?.().catch(() => undefined);
  failed.value = !sides.value;
});
</script>

<template>
  <section v-show="loop?.isShown(props) ?? true" :id="`line-${from}`" class="stretch" :data-module="module">
    <slot />
    <details v-if="loadSource" :open="isOpen" @toggle="loop?.setOpen(from, $event.target.open)">
      <summary>{{ text.loop.lines(to - from + 1) }}</summary>
      <!-- The build escaped and highlighted both sides. -->
      <div v-if="sides" class="compare">
        <div v-if="sides.ours" class="side beside"><p><strong>mini-hermes</strong></p><div v-html="sides.ours" /></div>
        <div class="side hermes"><p><strong>Hermes</strong></p><div v-html="sides.hermes" /></div>
      </div>
      <p v-else>{{ failed ? text.loadFailed : text.loading }}</p>
    </details>
  </section>
</template>
