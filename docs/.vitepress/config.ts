/** The site. `scripts/prepare.ts` runs first, and writes the pages under `api` and `source`. */
import { posix } from "node:path";
import { slug } from "github-slugger";
import { defineConfig } from "vitepress";
import { absolute } from "../scripts/repository.ts";
import { builtMistakes } from "../scripts/site/built-links.ts";
import { repositoryMarkdown, THEMES } from "../scripts/site/markdown.ts";
import { writeRedirects } from "../scripts/site/redirects.ts";
import { search } from "./search.ts";
import { sidebar } from "./sidebar.ts";
import { en } from "./theme/text/en.ts";

/** For a site that is not at the root of its host, such as "/mini-hermes/". */
const base = posix.join("/", process.env.DOCS_BASE ?? "", "/");

export default defineConfig({
  base,
  title: "mini-hermes",
  description: en.description,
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
      { text: en.nav.book, link: "/start", activeMatch: "^/(start|book/)" },
      { text: en.nav.loop, link: "/hermes-loop" },
      { text: en.nav.map, link: "/hermes-map" },
      { text: en.nav.try, link: "/try/stepper", activeMatch: "^/try/" },
      { text: en.nav.reference, link: "/reference/cli", activeMatch: "^/(reference|api)/" },
    ],
    sidebar: sidebar(en.sidebar),
    search: { provider: "local", options: search },
    footer: { message: en.footer },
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
    writeRedirects(outDir);
    const mistakes = builtMistakes(outDir, base);
    if (mistakes.length) throw new Error([...new Set(mistakes)].join("\n"));
  },
});
