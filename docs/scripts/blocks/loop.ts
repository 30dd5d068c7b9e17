/** The `loop` block: our notes on every line of Hermes' `run_conversation`. The site adds a strip and a filter. */
import { type AnnotatedLoop, contains, type Module, type Stretch, shares } from "../hermes/loop.ts";
import { hermesUrl, type LineRange } from "../hermes/map.ts";
import { loopFor } from "../hermes/notes.ts";
import { textFor } from "../text/languages.ts";
import { codeCaption, inlineCode } from "./code.ts";
import { number } from "./sizes.ts";
import { table } from "./table.ts";

export function loopBlock(page: string): string {
  const loop = loopFor(page);
  const text = textFor(page).loop;
  const rows = shares(loop.stretches).map(({ module, lines, percent }) => [
    moduleName(module, page),
    number(lines),
    `${percent}%`,
  ]);
  const stretches = loop.stretches.flatMap((stretch) => [
    stretchNote(stretch, loop, page),
    ...stepOneIn(stretch, loop).map((lines) => stepOneNote(lines, loop, page)),
  ]);
  return [table(text.columns, rows), ...stretches].join("\n\n");
}

export function stretchNote(stretch: Stretch, { file }: AnnotatedLoop, page: string): string {
  const { title, module, note, ours } = stretch;
  const facts = [`**${moduleName(module, page)}**`, hermesLink(file, stretch, page)];
  if (ours) facts.push(textFor(page).loop.ours(codeCaption(ours, page)));
  return [`### ${title}`, facts.join(" · "), note].join("\n\n");
}

export function stepOneNote(lines: LineRange & { ours: string }, { file }: AnnotatedLoop, page: string): string {
  return textFor(page).loop.stepOne(hermesLink(file, lines, page), inlineCode(lines.ours));
}

export function stepOneIn(stretch: Stretch, { stepOneLoop }: AnnotatedLoop): AnnotatedLoop["stepOneLoop"] {
  return stepOneLoop.filter((lines) => contains(stretch, lines));
}

export function moduleName(module: Module, page: string): string {
  return module === "left out" ? textFor(page).loop.leftOut : module;
}

function hermesLink(file: string, lines: LineRange, page: string): string {
  const { loop, excerpt } = textFor(page);
  return `[${loop.inHermes(excerpt.lines(lines.from, lines.to))}](${hermesUrl(file, lines)})`;
}
