/** Syntax highlighting for code blocks. highlight.js is slow to load, so we load it when the first block appears. */
import type { Style } from "../../output/style.ts";

export type Highlighter = ReturnType<typeof highlighter>;

/** The part of highlight.js that we use. Its own types would add the browser's globals to the whole program. */
interface HighlightJs {
  getLanguage(name: string): unknown;
  highlight(code: string, options: { language: string; ignoreIllegals: boolean }): { value: string };
}

/** A block is highlighted again on every frame while it streams, so a longer one is left plain. */
const MAX_CHARACTERS = 20_000;

/** The classes of highlight.js that get each colour. */
const COLOURS: [keyof Style, string[]][] = [
  ["magenta", ["keyword", "selector-tag", "name"]],
  ["green", ["string", "regexp", "addition"]],
  ["yellow", ["number", "literal"]],
  ["cyan", ["title", "type", "built_in", "attr", "attribute", "section"]],
  ["dim", ["comment", "meta"]],
  ["red", ["deletion"]],
];

const ENTITIES: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#x27;": "'" };

export function highlighter(style: Style, onLoad: () => void) {
  let library: HighlightJs | undefined;
  let hasStartedLoading = false;

  async function load(): Promise<void> {
    hasStartedLoading = true;
    library = (await import("highlight.js/lib/common" as string)).default;
    onLoad();
  }

  return {
    /** Returns the code's lines. They have no colour while the library is loading, or if it lacks the language. */
    highlight(code: string, info = ""): string[] {
      // The text after the backticks may go on, as in "ts title=a.ts".
      const language = /^[\w+#-]+/.exec(info)?.[0];
      if (!language || code.length > MAX_CHARACTERS) return code.split("\n");
      if (!hasStartedLoading) void load();
      if (!library?.getLanguage(language)) return code.split("\n");
      return htmlToColours(library.highlight(code, { language, ignoreIllegals: true }).value, style).split("\n");
    },
    isLoaded: () => library !== undefined,
  };
}

/** highlight.js returns nested `<span>` elements. Each piece of text gets the colour of the innermost one. */
function htmlToColours(html: string, style: Style): string {
  const openColours: (keyof Style | undefined)[] = [];
  return html.replace(/<span class="(?:hljs-)?([\w-]*)[^>]*>|<\/span>|[^<]+/g, (piece, className?: string) => {
    if (className !== undefined) openColours.push(COLOURS.find(([, names]) => names.includes(className))?.[0]);
    else if (piece === "</span>") openColours.pop();
    if (piece.startsWith("<")) return "";

    const text = piece.replace(/&[#\w]+;/g, (entity) => ENTITIES[entity] ?? entity);
    const colour = openColours.at(-1);
    return colour ? style[colour](text) : text;
  });
}
