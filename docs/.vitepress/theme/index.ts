/** The default theme, and the interactive parts. The large ones are loaded only by a page that shows them. */
import { onContentUpdated, type Theme } from "vitepress";
import DefaultTheme from "vitepress/theme";
import { defineAsyncComponent, h } from "vue";
import AnnotatedLoop from "./AnnotatedLoop.vue";
import LanguageSwitch from "./LanguageSwitch.vue";
import LoopStretch from "./LoopStretch.vue";
import "./style.css";
import "./parts.css";
import "./hermes.css";
import "./chinese.css";

export default {
  extends: DefaultTheme,
  Layout: {
    setup() {
      onContentUpdated(markLinkedLine);
      return () => h(DefaultTheme.Layout, null, { "nav-bar-content-after": () => h(LanguageSwitch) });
    },
  },
  enhanceApp({ app }) {
    // No component may share a name with its page, or Vue renders the page inside itself in search results.
    app.component("AnnotatedLoop", AnnotatedLoop).component("LoopStretch", LoopStretch);
    const parts = {
      DemoStepper: () => import("./DemoStepper.vue"),
      IgnorePlayground: () => import("./IgnorePlayground.vue"),
      MemoryPlayground: () => import("./MemoryPlayground.vue"),
    };
    for (const [name, load] of Object.entries(parts)) app.component(name, defineAsyncComponent(load));
  },
} satisfies Theme;

/** The router changes pages without loading them, so CSS's `:target` would never match. */
function markLinkedLine(): void {
  if (/^#L\d+$/.test(location.hash)) document.querySelector(location.hash)?.classList.add("linked");
}
