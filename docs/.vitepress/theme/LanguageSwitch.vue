<!-- A link to this page in the other language. A page that has no twin links to that language's start page. -->
<script setup lang="ts">
import { useData, withBase } from "vitepress";
import { computed, ref } from "vue";
import { en } from "./text/en.ts";
import { zh } from "./text/zh.ts";

const { frontmatter, localeIndex, page } = useData();
const other = computed(() =>
  localeIndex.value === "zh" ? { ...en.language, root: "/" } : { ...zh.language, root: "/zh/" },
);
const twin = computed<string | undefined>(() => frontmatter.value.twin);

/** The stepper keeps its place in the query, without telling the router. So we read it just before it is needed. */
const query = ref("");
function readQuery(): void {
  query.value = location.search;
}
</script>

<template>
  <a
    v-if="!page.isNotFound"
    class="language-switch"
    :href="withBase(twin ? twin + query : `${other.root}start.html`)"
    :lang="other.code"
    :hreflang="other.code"
    :title="twin ? undefined : other.untranslated"
    @pointerdown="readQuery"
    @focus="readQuery"
  >{{ other.name }}</a>
</template>
