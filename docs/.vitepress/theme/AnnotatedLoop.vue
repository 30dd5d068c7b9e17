<!-- The strip and the filters above the annotated loop. The stretches themselves are in the slot. -->
<script setup lang="ts">
import { computed, nextTick, provide, ref } from "vue";
import type { Module, Stretch } from "../../scripts/hermes/loop.ts";
import type { LineRange } from "../../scripts/hermes/map.ts";
import { useText } from "./text/languages.ts";

type Outline = Omit<Stretch, "note">;

const props = defineProps<{
  stretches: Outline[];
  shares: { module: Module; name: string; percent: number }[];
  stepOne: LineRange[];
}>();
const text = useText().loop;

const chosen = ref<Module>();
const stepOneOnly = ref(false);

const lengthOf = ({ from, to }: LineRange): number => to - from + 1;
const whole = { from: props.stretches[0].from, to: props.stretches[props.stretches.length - 1].to };
const stepOneLines = props.stepOne.reduce((sum, range) => sum + lengthOf(range), 0);
const shownCount = computed(() => props.stretches.filter(isShown).length);

function isShown({ from, to, module }: Omit<Outline, "title">): boolean {
  if (chosen.value && module !== chosen.value) return false;
  return !stepOneOnly.value || props.stepOne.some((range) => from <= range.from && range.to <= to);
}
provide("isStretchShown", isShown);

async function jumpTo(stretch: Outline): Promise<void> {
  if (!isShown(stretch)) {
    chosen.value = undefined;
    stepOneOnly.value = false;
    await nextTick();
  }
  document.getElementById(`line-${stretch.from}`)?.scrollIntoView();
}
</script>

<template>
  <div class="hermes-loop" :class="{ 'step-one-only': stepOneOnly }">
    <section class="part">
      <div class="strip" role="group" :aria-label="text.strip">
        <button
          v-for="stretch in stretches"
          :key="stretch.from"
          type="button"
          tabindex="-1"
          :class="{ faded: stepOneOnly || !isShown(stretch) }"
          :data-module="stretch.module"
          :style="{ flexGrow: lengthOf(stretch) }"
          :title="stretch.title"
          @click="jumpTo(stretch)"
        />
        <span
          v-for="{ from } in stepOneOnly ? stepOne : []"
          :key="from"
          class="tick"
          :style="{ left: `${(100 * (from - whole.from)) / lengthOf(whole)}%` }"
        />
      </div>
      <div class="ends caption"><span>{{ whole.from }}</span><span>{{ whole.to }}</span></div>

      <div class="buttons modules" role="group" :aria-label="text.filter">
        <button type="button" :aria-pressed="!chosen" @click="chosen = undefined">{{ text.all }}</button>
        <button
          v-for="{ module, name, percent } in shares"
          :key="module"
          type="button"
          :data-module="module"
          :aria-pressed="chosen === module"
          @click="chosen = chosen === module ? undefined : module"
        >
          {{ name }} {{ text.share(percent) }}
        </button>
      </div>
      <label class="inline">
        <input v-model="stepOneOnly" type="checkbox" @change="chosen = undefined">
        {{ text.stepOne(stepOneLines) }}
      </label>
      <p class="caption" role="status">{{ text.showing(shownCount, stretches.length) }}</p>
    </section>
    <slot />
  </div>
</template>
