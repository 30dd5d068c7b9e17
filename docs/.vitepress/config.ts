/** The site. `scripts/prepare.ts` runs first, and writes the pages under `api` and `source`. */
import { posix } from "node:path";
import { slug } from "github-slugger";
import { type DefaultTheme, defineConfig, type LocaleConfig } from "vitepress";
import { absolute } from "../scripts/repository.ts";
import { builtMistakes } from "../scripts/site/built-links.ts";
import { repositoryMarkdown, THEMES } from "../scripts/site/markdown.ts";
import { twinAddress } from "../scripts/site/routes.ts";
import { search } from "./search.ts";
import { sidebar } from "./sidebar.ts";
import { en, type Text } from "./theme/text/en.ts";
import { zh } from "./theme/text/zh.ts";

/** For a site that is not at the root of its host, such as "/mini-hermes/". */
const base = posix.join("/", process.env.DOCS_BASE ?? "", "/");

export default defineConfig({
  base,
  title: "mini-hermes",
  head: [["link", { rel: "icon", href: `${base}icon.svg` }]],
  metaChunk: true,

  markdown: {
    theme: THEMES,
    // Anchors and braces mean here what they mean in a repository browser.
    anchor: { slugify: slug },
    attrs: { disable: true },
    config: (md) => repositoryMarkdown(md as never),
  },

  locales: { root: locale(en, "/"), zh: locale(zh, "/zh/") },
  themeConfig: {
    logo: { src: "/icon.svg", alt: "" },
    search: { provider: "local", options: search },
  },

  transformPageData({ frontmatter, relativePath }) {
    frontmatter.twin = twinAddress(frontmatter.origin ?? `docs/${relativePath}`);
  },

  vite: {
    build: { target: "es2022", chunkSizeWarningLimit: 2000 },
    // The memory playground runs the packages' source, and the site is built before they are.
    resolve: {
      alias: { "@mini-hermes/core-loop/secret-shapes": absolute("packages/core-loop/src/provider/secret-shapes.ts") },
    },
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

/** The menus of one language. `root` is the address of its home page. */
function locale(text: Text, root: string): LocaleConfig<DefaultTheme.Config>[string] {
  return {
    // With no labels, VitePress shows no switch of its own. That one assumes that every page has a translation.
    label: "",
    lang: text.language.code,
    description: text.description,
    themeConfig: {
      ...text.theme,
      nav: [
        { text: text.nav.book, link: `${root}start`, activeMatch: `^${root}(start|book/)` },
        { text: text.nav.loop, link: `${root}hermes-loop` },
        { text: text.nav.map, link: `${root}hermes-map` },
        { text: text.nav.try, link: `${root}try/stepper`, activeMatch: `^${root}try/` },
        { text: text.nav.reference, link: "/reference/cli", activeMatch: "^/(reference|api)/" },
      ],
      sidebar: sidebar(text.sidebar, `docs${root}index.md`),
      footer: { message: text.footer },
    },
  };
}
