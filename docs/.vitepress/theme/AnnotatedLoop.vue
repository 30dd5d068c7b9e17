<!-- The strip and the filters above the annotated loop. The stretches themselves are in the slot. -->
<script setup lang="ts">
import { computed, nextTick, provide, reactive, ref } from "vue";
import type { Module, Stretch } from "../../scripts/hermes/loop.ts";
import type { LineRange } from "../../scripts/hermes/map.ts";
import { onAddress, writeAddress } from "./address.ts";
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
/** The first line of each stretch whose source is open. */
const opened = reactive(new Set<number>());

const lengthOf = ({ from, to }: LineRange): number => to - from + 1;
const whole = { from: props.stretches[0].from, to: props.stretches[props.stretches.length - 1].to };
const stepOneLines = props.stepOne.reduce((sum, range) => sum + lengthOf(range), 0);
const shownCount = computed(() => props.stretches.filter(isShown).length);

function isShown({ from, to, module }: Omit<Outline, "title">): boolean {
  if (chosen.value && module !== chosen.value) return false;
  return !stepOneOnly.value || props.stepOne.some((range) => from <= range.from && range.to <= to);
}

function setOpen(from: number, isOpen: boolean): void {
  if (isOpen === opened.has(from)) return;
  if (isOpen) opened.add(from);
  else opened.delete(from);
  savePlace(isOpen ? `#line-${from}` : "");
}
provide("loop", { isShown, opened, setOpen });

function filter(module: Module | undefined, onlyStepOne: boolean): void {
  chosen.value = module;
  stepOneOnly.value = onlyStepOne;
  savePlace("");
}

function savePlace(hash: string): void {
  writeAddress({ module: chosen.value ?? "", step: stepOneOnly.value ? "1" : "", open: [...opened].join("-") }, hash);
}

async function jumpTo(stretch: Outline): Promise<void> {
  if (!isShown(stretch)) filter(undefined, false);
  savePlace(`#line-${stretch.from}`);
  await nextTick();
  document.getElementById(`line-${stretch.from}`)?.scrollIntoView();
}

onAddress((query) => {
  // A search result or a link may lead to a stretch that a filter hides, and the router cannot scroll to that.
  const target = document.getElementById(decodeURIComponent(location.hash.slice(1)))?.closest(".stretch");
  const wanted = props.stretches.find(({ from }) => target?.id === `line-${from}`);
  const wasHidden = wanted && !isShown(wanted);

  chosen.value = props.shares.find(({ module }) => module === query.get("module"))?.module;
  stepOneOnly.value = query.has("step");
  opened.clear();
  for (const from of query.get("open")?.split("-") ?? []) opened.add(Number(from));
  if (wanted && (wasHidden || !isShown(wanted))) return jumpTo(wanted);
});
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
        <button type="button" :aria-pressed="!chosen" @click="filter(undefined, stepOneOnly)">{{ text.all }}</button>
        <button
          v-for="{ module, name, percent } in shares"
          :key="module"
          type="button"
          :data-module="module"
          :aria-pressed="chosen === module"
          @click="filter(chosen === module ? undefined : module, stepOneOnly)"
        >
          {{ name }} {{ text.share(percent) }}
        </button>
      </div>
      <label class="inline">
        <input v-model="stepOneOnly" type="checkbox" @change="filter(undefined, stepOneOnly)">
        {{ text.stepOne(stepOneLines) }}
      </label>
      <p class="caption" role="status">{{ text.showing(shownCount, stretches.length) }}</p>
    </section>
    <slot />
  </div>
</template>
