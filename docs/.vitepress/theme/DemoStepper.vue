<!-- Walks a demo's recorded run. The recordings are made by the build, from the demos themselves. -->
<script setup lang="ts">
import { computed, ref, shallowRef, watch } from "vue";
import type { Frame, RecordedScene, Request } from "../../scripts/site/frames.ts";
import { demos as demosByLanguage, loops } from "../recordings/index.json";
import { onAddress, writeAddress } from "./address.ts";
import { describeFrame } from "./describe-frame.ts";
import RequestView from "./RequestView.vue";
import { useLanguage, useText } from "./text/languages.ts";

interface Scene extends Pick<RecordedScene, "title" | "claims"> {
  loop?: keyof typeof loops;
  frames: Frame[];
  requests: Request[];
}

const props = defineProps<{ demo?: string }>();
const text = useText();
const language = useLanguage();
const demos = demosByLanguage[language];
const recordings = import.meta.glob<Scene[]>("../recordings/demos/*/*.json", { import: "default" });

const name = ref(props.demo ?? demos[0].name);
const scenes = shallowRef<Scene[]>([]);
const sceneAt = ref(0);
const at = ref(0);
const failed = ref(false);

const scene = computed(() => scenes.value[sceneAt.value]);
const last = computed(() => scene.value.frames.length - 1);
const frame = computed(() => scene.value.frames[at.value]);
const told = computed(() => describeFrame(frame.value, text.events));
const loop = computed(() => scene.value.loop && loops[scene.value.loop]);
const running = computed(() => frame.value.at && loop.value?.places[frame.value.at]);
const request = computed(() => scene.value.requests[frame.value.request ?? -1]);
const nextRequest = computed(() =>
  scene.value.frames.findIndex(({ events }, index) => index > at.value && events[0].type === "request"),
);

const loopBox = ref<HTMLElement>();

/** Opens a demo. A scene or event that it does not have is replaced by the nearest sensible one. */
async function load(wantedScene = -1, wantedEvent = 0): Promise<void> {
  const wanted = name.value;
  const loaded = await recordings[`../recordings/demos/${language}/${wanted}.json`]().catch(() => undefined);
  if (wanted !== name.value) return;
  failed.value = !loaded;
  scenes.value = loaded ?? [];
  if (!loaded) return;

  // The first scene shows the failure, so we start on the second, which shows the solution.
  const playable = loaded.flatMap(({ frames }, index) => (frames.length ? index : []));
  sceneAt.value = playable.includes(wantedScene) ? wantedScene : (playable[1] ?? playable[0]);
  at.value = withinScene(wantedEvent);
}

async function chooseDemo(): Promise<void> {
  await load();
  savePlace();
}

function go(to: number): void {
  at.value = withinScene(to);
  savePlace();
}

const withinScene = (event: number): number => Math.max(0, Math.min(last.value, event));

/** The address holds the demo, the scene and the event, so that Reload, Back and a shared link all return here. */
function savePlace(): void {
  writeAddress({ demo: name.value, scene: `${sceneAt.value + 1}`, event: `${at.value + 1}` });
}

function readAddress(query: URLSearchParams): Promise<void> {
  if (!props.demo) name.value = (demos.find((each) => each.name === query.get("demo")) ?? demos[0]).name;
  if (query.get("demo") !== name.value) return load();
  const index = (key: string): number => (Number.parseInt(query.get(key) ?? "", 10) || 0) - 1;
  return load(index("scene"), index("event"));
}

/** This scrolls the loop's own box, and never the page. */
function showRunningLine(): void {
  const line = loopBox.value?.querySelector<HTMLElement>("[aria-current]");
  if (line) loopBox.value?.scrollTo({ top: line.offsetTop - loopBox.value.clientHeight / 2 });
}

onAddress(readAddress);
watch([sceneAt, at, scenes], showRunningLine, { flush: "post" });
</script>

<template>
  <section class="part stepper" :aria-label="text.stepper.name">
    <div class="fields">
      <label v-if="!demo">
        {{ text.stepper.demo }}
        <select v-model="name" @change="chooseDemo">
          <option v-for="each in demos" :key="each.name" :value="each.name">{{ each.title }}</option>
        </select>
      </label>
      <label v-if="scene">
        {{ text.stepper.scene }}
        <select v-model="sceneAt" @change="go(0)">
          <option v-for="(each, index) in scenes" :key="each.title" :value="index" :disabled="!each.frames.length">
            {{ each.frames.length ? each.title : text.stepper.noEvents(each.title) }}
          </option>
        </select>
      </label>
    </div>
    <p v-if="!scene" role="status">{{ failed ? text.loadFailed : text.loading }}</p>

    <template v-else>
      <div class="buttons controls">
        <button type="button" :aria-disabled="at === 0" @click="go(at - 1)">{{ text.stepper.back }}</button>
        <button type="button" class="main" :aria-disabled="at === last" @click="go(at + 1)">{{ text.stepper.next }}</button>
        <button type="button" :aria-disabled="nextRequest < 0" @click="go(Math.max(at, nextRequest))">
          {{ text.stepper.nextRequest }}
        </button>
        <input v-model.number="at" type="range" min="0" :max="last" :aria-label="text.stepper.event" @change="savePlace">
        <span class="count">{{ at + 1 }} / {{ last + 1 }}</span>
      </div>

      <div class="panes">
        <div class="pane">
          <div class="event" aria-live="polite">
            <p>
              <span class="tag">{{ frame.events[0].type }}</span>
              <span v-if="frame.depth" class="tag layer">{{ text.stepper.child }}</span>
              <span v-if="frame.events[0].deniedBy" class="tag layer">{{ frame.events[0].deniedBy }}</span>
              {{ told.says }}
            </p>
            <pre v-if="told.text" tabindex="0">{{ told.text }}</pre>
            <template v-if="at === last">
              <p v-for="claim in scene.claims" :key="claim.text" :class="claim.kind === 'check' ? 'yes' : 'no'">
                {{ claim.kind === "check" ? "✓" : "✗" }} {{ claim.text }}
              </p>
            </template>
          </div>

          <div v-if="loop" ref="loopBox" class="loop vp-code" tabindex="0">
            <div class="caption">{{ loop.path }}</div>
            <!-- The build highlighted this from our own source. -->
            <div v-for="(html, index) in loop.html" :key="index" :aria-current="index === running ? 'step' : undefined" v-html="html" />
          </div>
          <p v-else class="caption">{{ text.stepper.noLoop }}</p>
        </div>

        <RequestView v-if="request" :request="request" />
        <p v-else class="card caption">{{ text.stepper.noRequest }}</p>
      </div>
      <p class="caption">{{ text.stepper.recorded(demos.find((each) => each.name === name)?.command) }}</p>
    </template>
  </section>
</template>
