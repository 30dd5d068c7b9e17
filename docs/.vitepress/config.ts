/** The site. `scripts/prepare.ts` runs first, and writes the pages under `api` and `source`. */
import { slug } from "github-slugger";
import { defineConfig } from "vitepress";
import { absolute } from "../scripts/repository.ts";
import { builtMistakes } from "../scripts/site/built-links.ts";
import { repositoryMarkdown, THEMES } from "../scripts/site/markdown.ts";
import { sidebar } from "./sidebar.ts";

/** For a site that is not at the root of its host, such as "/mini-hermes/". */
const base = process.env.DOCS_BASE ?? "/";

export default defineConfig({
  base,
  title: "mini-hermes",
  description: "Learn how an LLM agent works, one small package at a time.",
  head: [["link", { rel: "icon", href: `${base}icon.svg` }]],
  metaChunk: true,

  markdown: {
    theme: THEMES,
    // Anchors and braces mean here what they mean in a repository browser.
    anchor: { slugify: slug },
    attrs: { disable: true },
    config: (md) => repositoryMarkdown(md as never),
  },

  themeConfig: {
    logo: { src: "/icon.svg", alt: "" },
    nav: [
      { text: "Book", link: "/start", activeMatch: "^/(start|book/)" },
      { text: "Hermes map", link: "/hermes-map" },
      { text: "Try it", link: "/try/stepper", activeMatch: "^/try/" },
      { text: "Reference", link: "/reference/cli", activeMatch: "^/(reference|api)/" },
    ],
    sidebar,
    search: {
      provider: "local",
      options: {
        detailedView: true,
        // Source listings are left out, before the work of highlighting them.
        _render: (text, env, md) => (text.includes('"pageClass":"source"') ? "" : md.render(text, env)),
        miniSearch: {
          // A common word appears in many signatures, and should find the explanation first.
          searchOptions: { boostDocument: (id) => (id.includes("/api/") ? 0.3 : id.includes("/book/") ? 1.5 : 1) },
        },
      },
    },
    footer: { message: "MIT licence. Independent of Hermes Agent and of Nous Research." },
  },

  vite: {
    build: { target: "es2022", chunkSizeWarningLimit: 2000 },
    optimizeDeps: { include: ["path-browserify"] },
    plugins: [
      {
        name: "posix-paths-in-the-browser",
        enforce: "pre",
        resolveId: (id, _, { ssr }) => (id === "node:path" && !ssr ? absolute("docs/.vitepress/theme/path.ts") : null),
      },
    ],
  },

  buildEnd({ outDir }) {
    const mistakes = builtMistakes(outDir, base);
    if (mistakes.length) throw new Error([...new Set(mistakes)].join("\n"));
  },
});
