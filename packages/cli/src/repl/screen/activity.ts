/** The live lines above the editor: one for each running tool with the end of its output, or what the model is doing. */
import type { AgentEvent } from "@mini-hermes/five-module";
import { callText } from "../../output/describe.ts";
import { oneLine } from "../../output/printable.ts";
import type { Style } from "../../output/style.ts";

const FRAMES = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MS = 100;
const OUTPUT_LINES = 3;
const MOST_CALLS = 6;

export interface Activity {
  event(event: AgentEvent): void;
  busy(isBusy: boolean): void;
  lines(): string[];
}

export function activity(style: Style, redraw: () => void): Activity {
  const calls = new Map<string, { text: string; since: number; output: string[] }>();
  let thought = "";
  let busySince: number | undefined;
  setInterval(() => (busySince || calls.size) && redraw(), FRAME_MS).unref();

  function track(event: AgentEvent, agent = ""): void {
    if (event.type === "child") track(event.event, event.id);
    else if (event.type === "tool_start") {
      const text = `${agent ? "│ " : ""}${callText(event.name, event.args)}`;
      calls.set(agent + event.id, { text, since: Date.now(), output: [] });
    } else if (event.type === "tool_progress") {
      const call = calls.get(agent + event.id);
      if (call) call.output = [...call.output, event.line].slice(-OUTPUT_LINES);
    } else if (event.type === "tool_end") calls.delete(agent + event.id);
    else if (!agent) thought = event.type === "reasoning" ? (thought + event.text).slice(-400) : "";
  }

  function lines(): string[] {
    const spinner = style.cyan(FRAMES.charAt(Math.floor(Date.now() / FRAME_MS) % FRAMES.length));
    const seconds = (since: number): string => `${Math.floor((Date.now() - since) / 1000)}s`;
    const running = [...calls.values()].slice(0, MOST_CALLS).flatMap(({ text, since, output }) => [
      `${spinner} ${style.dim(seconds(since))} ${style.bold(text)}`,
      // The live part must fit on the screen, so several calls get a line of output each.
      ...output.slice(calls.size > 2 ? -1 : 0).map((line) => style.dim(`  ${oneLine(line, 300)}`)),
    ]);
    if (calls.size > MOST_CALLS) running.push(style.dim(`  … and ${calls.size - MOST_CALLS} more`));
    if (running.length || !busySince) return running;
    const sentences = thought.trim().split(/\n|(?<=[.。]) /);
    const doing = thought ? `Thinking: ${oneLine(sentences.at(-1) ?? "", 300)}` : "Working. Esc stops it.";
    return [`${spinner} ${style.dim(`${seconds(busySince)} ${doing}`)}`];
  }

  return {
    event: (event) => track(event),
    busy(isBusy) {
      busySince = isBusy ? (busySince ?? Date.now()) : undefined;
      redraw();
    },
    lines,
  };
}
