<!-- Walks a demo's recorded run. The recordings are made by the build, from the demos themselves. -->
<script setup lang="ts">
import { computed, onMounted, ref, shallowRef, watch } from "vue";
import type { Frame, RecordedScene, Request } from "../../scripts/site/frames.ts";
import { demos, loops } from "../recordings/index.json";
import { describeFrame } from "./describe-frame.ts";
import RequestView from "./RequestView.vue";

interface Scene extends Pick<RecordedScene, "title" | "claims"> {
  loop?: keyof typeof loops;
  frames: Frame[];
  requests: Request[];
}

const props = defineProps<{ demo?: string }>();
const recordings = import.meta.glob<Scene[]>("../recordings/demos/*.json", { import: "default" });

const name = ref(props.demo ?? demos[0].name);
const scenes = shallowRef<Scene[]>([]);
const sceneAt = ref(0);
const at = ref(0);
const failed = ref(false);

const scene = computed(() => scenes.value[sceneAt.value]);
const last = computed(() => scene.value.frames.length - 1);
const frame = computed(() => scene.value.frames[at.value]);
const told = computed(() => describeFrame(frame.value));
const loop = computed(() => scene.value.loop && loops[scene.value.loop]);
const running = computed(() => frame.value.at && loop.value?.places[frame.value.at]);
const request = computed(() => scene.value.requests[frame.value.request ?? -1]);
const nextRequest = computed(() =>
  scene.value.frames.findIndex(({ events }, index) => index > at.value && events[0].type === "request"),
);

async function load(wanted: string): Promise<void> {
  const loaded = await recordings[`../recordings/demos/${wanted}.json`]().catch(() => undefined);
  if (wanted !== name.value) return;
  failed.value = !loaded;
  scenes.value = loaded ?? [];
  // The first scene is the failure, and the second its cure.
  sceneAt.value = scenes.value.length > 1 ? 1 : 0;
  at.value = 0;
}

function go(to: number): void {
  at.value = Math.max(0, Math.min(last.value, to));
}

onMounted(() => watch(name, load, { immediate: true }));
</script>

<template>
  <section class="part stepper" aria-label="Stepper">
    <div class="fields">
      <label v-if="!demo">
        Demo
        <select v-model="name">
          <option v-for="each in demos" :key="each.name" :value="each.name">{{ each.title }}</option>
        </select>
      </label>
      <label v-if="scene">
        Scene
        <select v-model="sceneAt" @change="at = 0">
          <option v-for="(each, index) in scenes" :key="each.title" :value="index">{{ each.title }}</option>
        </select>
      </label>
    </div>
    <p v-if="!scene" role="status">{{ failed ? "The recording did not load. Reload the page." : "Loading…" }}</p>

    <template v-else>
      <div class="buttons controls">
        <button type="button" :aria-disabled="at === 0" @click="go(at - 1)">Back</button>
        <button type="button" class="main" :aria-disabled="at === last" @click="go(at + 1)">Next</button>
        <button type="button" :aria-disabled="nextRequest < 0" @click="go(Math.max(at, nextRequest))">
          Next request
        </button>
        <input v-model.number="at" type="range" min="0" :max="last" aria-label="Event">
        <span class="count">{{ at + 1 }} / {{ last + 1 }}</span>
      </div>

      <div class="event" aria-live="polite">
        <p>
          <span class="tag">{{ frame.events[0].type }}</span>
          <span v-if="frame.depth" class="tag layer">child agent</span>
          {{ told.says }}
        </p>
        <pre v-if="told.text" tabindex="0">{{ told.text }}</pre>
        <template v-if="at === last">
          <p v-for="claim in scene.claims" :key="claim.text" :class="claim.kind === 'check' ? 'yes' : 'no'">
            {{ claim.kind === "check" ? "✓" : "✗" }} {{ claim.text }}
          </p>
        </template>
      </div>

      <div v-if="loop" class="loop vp-code">
        <div class="caption">{{ loop.path }}</div>
        <!-- The build highlighted this from our own source. -->
        <div v-for="(html, index) in loop.html" :key="index" :aria-current="index === running ? 'step' : undefined" v-html="html" />
      </div>
      <p v-else class="caption">This scene has no loop: it calls the model once.</p>

      <RequestView v-if="request" :request="request" />
      <p v-else-if="frame.at === 'ask'" class="caption">No request has reached this scene's model.</p>
      <p class="caption">
        Recorded from <code>{{ demos.find((each) => each.name === name)?.command }}</code>. The model's replies are
        scripted; the rest is real.
      </p>
    </template>
  </section>
</template>
