/** The default theme, and the interactive parts. The large ones are loaded only by a page that shows them. */
import { inBrowser, onContentUpdated, type Theme } from "vitepress";
import DefaultTheme from "vitepress/theme";
import { defineAsyncComponent, h } from "vue";
import AnnotatedLoop from "./AnnotatedLoop.vue";
import { followNavigation, onAddress } from "./address.ts";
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
      onContentUpdated(markLinkedLines);
      onAddress(markLinkedLines);
      return () => h(DefaultTheme.Layout, null, { "nav-bar-content-after": () => h(LanguageSwitch) });
    },
  },
  enhanceApp({ app, router }) {
    if (inBrowser) followNavigation(router);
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
function markLinkedLines(): void {
  const first = Number(/^#L(\d+)$/.exec(location.hash)?.[1]);
  const last = Number(new URLSearchParams(location.search).get("to")) || first;
  for (const [index, line] of document.querySelectorAll(".source .line").entries()) {
    line.classList.toggle("linked", first <= index + 1 && index + 1 <= last);
  }
}
