/** The part of the screen that only grows: what was said, and what has finished. Only the reply in flight changes. */
import type { AgentEvent, Message } from "@mini-hermes/five-module";
import { describer, diffLine, hasHunk, isNote } from "../../output/describe.ts";
import type { View } from "../../output/plain-view.ts";
import { printable } from "../../output/printable.ts";
import { plural, type Style } from "../../output/style.ts";
import { type Block, markdownBlock, textBlock } from "./blocks.ts";

export interface Transcript extends View {
  /** Lines that are already safe to print. */
  add(text: string): void;
  echo(line: string): void;
  /** The end of a session that was just opened. */
  recap(messages: Message[]): void;
  /** What a failed turn wrote last is not in history, and must not look as if it were. */
  dropDraft(): void;
  clear(): void;
  render: Block;
}

const ECHO_LINES = 12;

export function transcript(style: Style, verbose: boolean | undefined, redraw: () => void): Transcript {
  const describe = describer(style, { verbose });
  const gap = textBlock("");
  let blocks: Block[] = [];
  let draft: { text: string; block?: Block } = { text: "" };

  function push(...more: Block[]): void {
    for (const block of more) if (block !== gap || blocks.at(-1) !== gap) blocks.push(block);
    redraw();
  }
  const add = (text: string): void => push(textBlock(text));

  function settle(): void {
    if (draft.text.trim()) push(gap, markdownBlock(draft.text, style), gap);
    draft = { text: "" };
  }

  function event(event: AgentEvent): void {
    if (event.type === "text") draft = { text: draft.text + event.text };
    if (event.type === "retry" || event.type === "request") draft = { text: "" };
    if (event.type === "reply" || event.type === "turn_end") settle();
    if (event.type === "turn_end" && event.stopReason === "interrupted") add(style.yellow("Interrupted."));
    const lines = describe(event);
    if (lines.length) add(lines.join("\n"));
    redraw();
  }

  function echo(line: string): void {
    const lines = printable(line).split("\n");
    const rest = lines.splice(ECHO_LINES).length;
    const shown = lines.map((each, at) => `${at ? " " : style.cyan("›")} ${style.bold(each)}`);
    push(gap, textBlock([...shown, ...(rest ? [style.dim(`  … ${plural(rest, "more line")}`)] : [])].join("\n")));
  }

  return {
    event,
    add,
    echo,
    print(text) {
      const lines = printable(text).trimEnd().split("\n");
      add((hasHunk(lines) ? lines.map((line) => diffLine(line, style)) : lines).join("\n"));
    },
    error: (text) => add(style.red(printable(text))),
    dropDraft() {
      draft = { text: "" };
    },
    recap(messages) {
      const said = messages.findLast((message) => message.role === "user" && !message.origin);
      const answer = messages.findLast((message) => !isNote(message));
      if (said?.content) echo(said.content);
      if (answer?.role === "assistant" && answer.content) push(gap, markdownBlock(answer.content, style), gap);
    },
    clear() {
      blocks = [];
    },
    render(width) {
      // Parsed once for each frame, not for each piece of the stream.
      if (draft.text.trim()) draft.block ??= markdownBlock(draft.text, style);
      const live = draft.block ? [...(blocks.at(-1) === gap ? [] : [gap]), draft.block, gap] : [];
      const all = [...blocks, ...live];
      return [...all, ...(all.at(-1) === gap ? [] : [gap])].flatMap((block) => block(width));
    },
  };
}
