/**
 * Shows events as plain lines. The answer goes to stdout, and everything else goes to stderr.
 *
 * While text streams, we cannot know whether it is the final answer: the attempt may fail, or the model may call a
 * tool next. So a terminal gets text as it streams, but a pipe gets only the final answer, when the turn ends.
 */
import { printable } from "@mini-hermes/core-loop/parts";
import type { AgentEvent } from "@mini-hermes/five-module";
import type { View } from "../types.ts";
import { eventDescriber } from "./describe.ts";
import { styleFor } from "./style.ts";

const WITHDRAWN = { retry: "The text above was cut off.", discard: "That is not the answer yet. The model goes on." };

export function plainView(verbose = false): View {
  const { stdout, stderr } = process;
  const style = styleFor(stderr);
  const describe = eventDescriber(style, { verbose, showsProgress: verbose || stderr.isTTY });
  /** The text of the reply that is streaming now. */
  let draft = "";
  let isMidLine = false;

  function endLine(): void {
    if (isMidLine) stdout.write("\n");
    isMidLine = false;
  }

  function writeToStderr(text: string): void {
    endLine();
    stderr.write(`${text}\n`);
  }

  function print(text: string): void {
    endLine();
    if (text) stdout.write(printable(text).replace(/\n?$/, "\n"));
  }

  function event(event: AgentEvent): void {
    if (event.type === "text") {
      const text = printable(event.text);
      draft += text;
      if (stdout.isTTY && text) {
        stdout.write(text);
        isMidLine = !text.endsWith("\n");
      }
    } else if (event.type === "tool_start") {
      if (draft.trim() && !stdout.isTTY) writeToStderr(draft.trim());
      draft = "";
    } else if (event.type === "retry" || event.type === "discard" || event.type === "request") {
      // A terminal cannot take back what it has shown.
      if (event.type !== "request" && draft && stdout.isTTY) writeToStderr(style.yellow(WITHDRAWN[event.type]));
      draft = "";
    } else if (event.type === "turn_end") {
      const isShown = stdout.isTTY && draft !== "";
      if (event.stopReason !== "interrupted") print(isShown ? "" : event.text);
      else writeToStderr(`${isShown || !draft ? "" : `${draft}\n`}${style.yellow("Interrupted.")}`);
      draft = "";
    }
    for (const line of describe(event)) writeToStderr(line);
  }

  return { event, print, error: (text) => writeToStderr(style.red(printable(text))) };
}
