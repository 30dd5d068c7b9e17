/**
 * Events as plain lines: the answer on stdout, all else on stderr.
 *
 * Until a turn ends, nobody knows whether a piece of text is the answer. The attempt may fail, or the model may go
 * on to call a tool. So only a terminal gets text as it streams; a pipe gets the answer once it is one.
 */
import type { AgentEvent } from "@mini-hermes/five-module";
import { describer } from "./describe.ts";
import { printable } from "./printable.ts";
import { styleFor } from "./style.ts";

export interface View {
  event(event: AgentEvent): void;
  /** What a command has to say. */
  print(text: string): void;
  error(text: string): void;
}

export function plainView(verbose = false): View {
  const { stdout, stderr } = process;
  const style = styleFor(stderr);
  const describe = describer(style, { verbose, showsProgress: verbose || stderr.isTTY });
  /** The text of the reply in flight. */
  let draft = "";
  let isMidLine = false;

  function endLine(): void {
    if (isMidLine) stdout.write("\n");
    isMidLine = false;
  }

  function aside(text: string): void {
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
      if (draft.trim() && !stdout.isTTY) aside(draft.trim());
      draft = "";
    } else if (event.type === "retry" || event.type === "request") {
      if (event.type === "retry" && draft && stdout.isTTY) aside(style.yellow("The text above was cut off."));
      draft = "";
    } else if (event.type === "turn_end") {
      const isShown = stdout.isTTY && draft !== "";
      if (event.stopReason !== "interrupted") print(isShown ? "" : event.text);
      else aside(`${isShown || !draft ? "" : `${draft}\n`}${style.yellow("Interrupted.")}`);
      draft = "";
    }
    for (const line of describe(event)) aside(line);
  }

  return { event, print, error: (text) => aside(style.red(printable(text))) };
}
