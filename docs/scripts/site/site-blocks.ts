/**
 * Three kinds of generated block look different on the site than in a repository browser.
 *
 * Each function here is given the words of the block's opening comment, and returns the Markdown and HTML that replace
 * the block. Hermes' source enters the site here. If the wheel is missing, the pinned links stand in its place.
 */
import type MarkdownIt from "markdown-it";
import { codeBlock, codeCaption } from "../blocks/code.ts";
import { parseComparison } from "../blocks/compare.ts";
import { moduleName, stepOneIn, stepOneNote, stretchNote } from "../blocks/loop.ts";
import { escapeHtml } from "../blocks/picture.ts";
import { shares } from "../hermes/loop.ts";
import { hermesUrl, type LineRange, readMap } from "../hermes/map.ts";
import { loopFor } from "../hermes/notes.ts";
import { hermesSource } from "../hermes/source.ts";
import { textFor } from "../text/languages.ts";
import { attributeJson, listing, uncompiled } from "./listing.ts";

type SiteBlock = (args: string[], page: string, md: MarkdownIt) => string;

export const SITE_BLOCKS: Record<string, SiteBlock> = {
  code: ([place = ""], page) => div("excerpt", codeBlock(place, page)),
  compare: sideBySide,
  loop: (_, page, md) => annotatedLoop(page, md),
};

function sideBySide(args: string[], page: string, md: MarkdownIt): string {
  const { place, ourLines, hermesFile, ranges, matches } = parseComparison(args);
  const text = textFor(page);
  const link = (range: LineRange): string =>
    `[${text.excerpt.lines(range.from, range.to)}](${hermesUrl(hermesFile, range)})`;

  const marks = matches.map((match, index) => ({ ...match, label: String(index + 1) }));
  const ourMarks = marks.map(({ ourLine, label }) => ({ from: ourLine + 1, to: ourLine + 1, label }));
  const ours = listing(md, place.split("#")[0] ?? "", ourLines, { from: 1, to: ourLines.length }, ourMarks);

  const lines = hermesSource()?.lines(hermesFile, ranges);
  const theirs = lines
    ? [uncompiled(ranges.map((range) => listing(md, hermesFile, lines, range, marks)).join(""))]
    : [div("absent", text.hermes.absent, matches.map((match, index) => `${index + 1}. ${link(match)}`).join("\n"))];
  const theirCaption = text.excerpt.caption(`\`${hermesFile}\``, text.compare.list(ranges.map(link)));

  return div(
    "compare",
    div("side ours", `**mini-hermes** ${codeCaption(place, page)}`, uncompiled(ours)),
    div("side hermes", `**Hermes** ${theirCaption}`, ...theirs),
    licenceNotice(page),
  );
}

function annotatedLoop(page: string, md: MarkdownIt): string {
  const loop = loopFor(page);
  const lines = hermesSource()?.lines(loop.file, loop.stretches);
  const overview = {
    stretches: loop.stretches.map(({ from, to, module, title }) => ({ from, to, module, title })),
    shares: shares(loop.stretches).map((share) => ({ ...share, name: moduleName(share.module, page) })),
    stepOne: loop.stepOneLoop.map(({ from, to }) => ({ from, to })),
  };
  const stretches = loop.stretches.flatMap((stretch) => [
    `<LoopStretch :from="${stretch.from}" :to="${stretch.to}" module="${stretch.module}">`,
    stretchNote(stretch, loop, page),
    ...stepOneIn(stretch, loop).map((range) => {
      const source = lines ? uncompiled(listing(md, loop.file, lines, range, [range])) : "";
      return div("step-one", stepOneNote(range, loop, page), source);
    }),
    "</LoopStretch>",
  ]);
  const notice = lines ? licenceNotice(page) : div("absent", textFor(page).hermes.absent);
  return [`<AnnotatedLoop v-bind='${attributeJson(overview)}'>`, notice, ...stretches, "</AnnotatedLoop>"].join("\n\n");
}

function licenceNotice(page: string): string {
  const licence = hermesSource()?.licence;
  if (!licence) return "";
  const summary = textFor(page).hermes.licence(readMap().release.version, /^Copyright.*/m.exec(licence)?.[0] ?? "");
  return uncompiled(
    `<details class="licence"><summary>${escapeHtml(summary)}</summary><pre>${escapeHtml(licence)}</pre></details>`,
  );
}

/** The blank lines let Markdown stand between the tags. */
function div(className: string, ...content: string[]): string {
  return [`<div class="${className}">`, ...content, "</div>"].join("\n\n");
}
