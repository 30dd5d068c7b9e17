/** The top part of the screen: the conversation so far. It only grows, except for the reply that is streaming. */
import { printable } from "@mini-hermes/core-loop/parts";
import type { AgentEvent, Message } from "@mini-hermes/five-module";
import { diffLine, eventDescriber, isDiff, isFromUser, isNote } from "../../output/describe.ts";
import { plural, type Style } from "../../output/style.ts";
import { type Block, markdownBlock, textBlock } from "./blocks.ts";
import { highlighter } from "./highlight.ts";

const ECHO_LINES = 12;

export function createTranscript(style: Style, verbose: boolean | undefined, redraw: () => void) {
  const describe = eventDescriber(style, { verbose });
  const code = highlighter(style, redraw);
  const gap = textBlock("");
  let hasCallFinished = false;
  let lastReply: Block | undefined;
  let blocks: Block[] = [];
  let draft: { text: string; block?: Block } = { text: "" };

  function push(...more: Block[]): void {
    blocks.push(...more);
    redraw();
  }
  /** Adds text that the caller has made safe to print. */
  const add = (text: string): void => push(textBlock(text));

  function finishDraft(): void {
    lastReply = draft.text.trim() ? markdownBlock(draft.text, style, code) : undefined;
    if (lastReply) push(gap, lastReply, gap);
    draft = { text: "" };
  }

  function event(event: AgentEvent): void {
    if (event.type === "text") draft = { text: draft.text + event.text };
    // History does not have the unfinished reply of a failed attempt, so the screen must not keep it either.
    const hasFailed = event.type === "retry" || (event.type === "turn_end" && event.stopReason === "error");
    if (hasFailed || event.type === "request") draft = { text: "" };
    if (event.type === "discard") blocks = blocks.filter((block) => block !== lastReply);
    if (event.type === "reply" || event.type === "turn_end") finishDraft();
    if (event.type === "request" || event.type === "turn_start") hasCallFinished = false;
    if (event.type === "tool_end") hasCallFinished = event.outcome !== "interrupted";
    if (event.type === "turn_end" && event.stopReason === "interrupted") {
      // "Interrupted." under a finished call would read as if that call had been cut short.
      add(style.yellow(hasCallFinished ? "The turn was stopped after that call." : "Interrupted."));
    }
    const lines = describe(event);
    if (lines.length) add(lines.join("\n"));
    redraw();
  }

  /** Shows a line that the user sent. */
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
    print(text: string): void {
      const lines = printable(text).trimEnd().split("\n");
      add((isDiff(lines) ? lines.map((line) => diffLine(line, style)) : lines).join("\n"));
    },
    error: (text: string) => add(style.red(printable(text))),
    /** Shows the last message and answer of a session that was just opened. */
    recap(messages: Message[]): void {
      const lastInput = messages.findLast(isFromUser);
      const answer = messages.findLast((message) => !isNote(message));
      if (lastInput?.content) echo(lastInput.content);
      if (answer?.role === "assistant" && answer.content) push(gap, markdownBlock(answer.content, style, code), gap);
    },
    clear(): void {
      blocks = [];
    },
    render(width: number): string[] {
      // The draft is parsed here, once for each frame, and not for each piece of the stream.
      if (draft.text.trim()) draft.block ??= markdownBlock(draft.text, style, code);
      const all = [...blocks, gap, ...(draft.block ? [draft.block, gap] : [])];
      return all.flatMap((block, at) => (block === gap && all[at - 1] === gap ? [] : block(width)));
    },
  };
}
