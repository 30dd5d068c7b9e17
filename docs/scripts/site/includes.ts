/**
 * A link titled "include", alone in its paragraph, is replaced by what it points at: code, a section of another
 * page, or an interactive part. A repository browser shows the link.
 */
import { slug } from "github-slugger";
import type MarkdownIt from "markdown-it";
import type Token from "markdown-it/lib/token.mjs";
import { codeBlock } from "../blocks/code.ts";
import { DEMOS } from "../demos.ts";
import { exists, read } from "../repository.ts";
import { isProse, type Target, targetOf } from "./routes.ts";

const INCLUDE = /^\[.*\]\((\S+)\s+"include"\)$/s;

const GENERATED = /^<!-- generated: (.*?) -->/;

/** The interactive parts, by the page that presents each one. */
const PARTS: Record<string, string> = {
  "try/stepper.md": "DemoStepper",
  "try/agent-ignore.md": "IgnorePlayground",
  "try/memory.md": "MemoryPlayground",
};

/** What each token learns here: the file that its links start from, and whether it is our own HTML. */
export interface Meta {
  file: string;
  trusted?: boolean;
}

/** Gives the site's form of a generated block, or nothing if the site shows the block as it is. */
export type BlockReplacer = (order: string, file: string) => string | undefined;

interface Context {
  md: MarkdownIt;
  env: object;
  replaceBlock?: BlockReplacer;
}

export function expand(context: Context, tokens: Token[], file: string, within: string[] = []): Token[] {
  const { md, env, replaceBlock } = context;
  const expanded: Token[] = [];
  let level = 1;
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    token.meta = { ...token.meta, file };
    if (token.type === "heading_open") level = levelOf(token);

    const order = token.type === "html_block" && GENERATED.exec(token.content)?.[1];
    const replacement = order && atThisLine(token, () => replaceBlock?.(order, file));
    if (replacement) {
      expanded.push(...ours(replacement));
      while (at < tokens.length && !endsBlock(tokens[at])) at++;
      continue;
    }

    const href = token.type === "paragraph_open" && INCLUDE.exec(tokens[at + 1]?.content ?? "")?.[1];
    if (!href) {
      expanded.push(token);
      continue;
    }
    expanded.push(...atThisLine(token, () => included(targetOf(href, file))));
    at += 2;
  }
  return expanded;

  function atThisLine<Result>(token: Token, work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      throw new Error(`${file}:${(token.map?.[0] ?? 0) + 1}: ${(error as Error).message}`);
    }
  }

  function included({ path, anchor }: Target): Token[] {
    if (!exists(path)) throw new Error(`There is no file ${path}.`);
    const part = PARTS[path.replace(/^docs\/(\w\w\/)?/, "")];
    if (part) {
      if (anchor && !DEMOS.includes(anchor)) throw new Error(`There is no demo "${anchor}".`);
      return ours(`<div><${part}${anchor && ` demo="${anchor}"`} /></div>`);
    }
    if (!isProse(path)) return ours(`<div class="excerpt">\n\n${codeBlock(`${path}#${anchor}`, file)}\n\n</div>`);
    const place = `${path}#${anchor}`;
    if (within.includes(place)) throw new Error(`${place} includes itself.`);
    return expand(context, section(blocks(read(path)), { path, anchor }, level), path, [...within, place]);
  }

  function blocks(text: string): Token[] {
    const parsed: Token[] = [];
    md.block.parse(text, md, env, parsed);
    return parsed;
  }

  function ours(text: string): Token[] {
    return blocks(text).map((token) => Object.assign(token, { meta: { file, trusted: token.type === "html_block" } }));
  }
}

/** What stands under a heading, with its own headings moved to fit under one of `level`. */
function section(tokens: Token[], { path, anchor }: Target, level: number): Token[] {
  const headings = tokens.flatMap((token, at) =>
    token.type === "heading_open" ? { at, level: levelOf(token), slug: slug(tokens[at + 1]?.content ?? "") } : [],
  );
  const start = anchor ? headings.find((heading) => heading.slug === anchor) : headings[0];
  if (!start) throw new Error(`${path} has no heading #${anchor}. It has: ${headings.map((h) => h.slug).join(", ")}.`);
  const end = headings.find((heading) => heading.at > start.at && heading.level <= start.level);

  const body = tokens.slice(start.at + 3, end?.at);
  for (const token of body.filter(({ type }) => type.startsWith("heading_"))) {
    token.tag = `h${Math.min(6, levelOf(token) - start.level + level)}`;
  }
  return body;
}

const endsBlock = (token?: Token): boolean =>
  token?.type === "html_block" && token.content.includes("<!-- /generated -->");

const levelOf = (heading: Token): number => Number(heading.tag.slice(1));
