/** Keeps the reader's place, so that Reload, Back and a shared link all return to it. */
import type { Router } from "vitepress";
import { onMounted, onUnmounted } from "vue";

const NAVIGATED = "mini-hermes:navigated";
const SAVED_SCROLL = "mini-hermes:scroll";

/** Calls `read` when the component appears, and whenever a link or Back changes the address of the same page. */
export function onAddress(read: (query: URLSearchParams) => unknown): void {
  const listener = (): void => void read(new URLSearchParams(location.search));
  const events = [NAVIGATED, "hashchange"];
  onMounted(() => {
    listener();
    for (const event of events) addEventListener(event, listener);
  });
  onUnmounted(() => {
    for (const event of events) removeEventListener(event, listener);
  });
}

/** Changes the address without adding a step to the browser's history. Empty values are left out. */
export function writeAddress(values: Record<string, string>, hash = location.hash): void {
  const query = new URLSearchParams(Object.entries(values).filter(([, value]) => value));
  history.replaceState(history.state, "", `${location.pathname}${query.size ? `?${query}` : ""}${hash}`);
}

/** The router scrolls to the top after a reload, and after Back it scrolls before the page has its full height. */
export function followNavigation(router: Router): void {
  addEventListener("pagehide", () => sessionStorage.setItem(SAVED_SCROLL + location.href, String(scrollY)));

  const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  let beforeReload = load?.type === "navigate" ? 0 : Number(sessionStorage.getItem(SAVED_SCROLL + location.href));
  let holding = new AbortController();

  router.onAfterRouteChange = () => {
    dispatchEvent(new Event(NAVIGATED));
    holding.abort();
    holding = new AbortController();
    const position = beforeReload || history.state?.scrollPosition;
    beforeReload = 0;
    if (position) holdScroll(position, holding);
  };
}

/** Parts of a page load late. This returns to `position` each time the page grows, until the reader does something. */
function holdScroll(position: number, holding: AbortController): void {
  const observer = new ResizeObserver(() => scrollTo(0, position));
  // The first frame comes after the router's own scrolling.
  requestAnimationFrame(() => holding.signal.aborted || observer.observe(document.body));
  holding.signal.addEventListener("abort", () => observer.disconnect());
  for (const event of ["wheel", "pointerdown", "keydown"]) {
    addEventListener(event, () => holding.abort(), { signal: holding.signal, capture: true });
  }
}
