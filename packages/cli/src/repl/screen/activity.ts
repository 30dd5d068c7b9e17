/** The changing lines above the editor: the running tools or what the model is doing, and the input that waits. */
import type { AgentEvent } from "@mini-hermes/five-module";
import { callText } from "../../output/describe.ts";
import { excerpt, type Style } from "../../output/style.ts";

const FRAMES = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MS = 100;
const OUTPUT_LINES = 3;
const MAX_CALLS = 6;
const MAX_WAITING = 3;

export function createActivity(style: Style, redraw: () => void) {
  const calls = new Map<string, { text: string; since: number; output: string[] }>();
  let reasoning = "";
  let waiting: string[] = [];
  let busySince: number | undefined;
  setInterval(() => (busySince || calls.size) && redraw(), FRAME_MS).unref();

  function track(event: AgentEvent, childId = ""): void {
    if (event.type === "turn_start" && !childId && busySince) busySince = Date.now();
    if (event.type === "child") track(event.event, event.id);
    else if (event.type === "tool_start") {
      const text = `${childId ? "│ " : ""}${callText(event.name, event.args)}`;
      calls.set(childId + event.id, { text, since: Date.now(), output: [] });
    } else if (event.type === "tool_progress") {
      const call = calls.get(childId + event.id);
      if (call) call.output = [...call.output, event.line].slice(-OUTPUT_LINES);
    } else if (event.type === "tool_end") calls.delete(childId + event.id);
    else if (!childId) reasoning = event.type === "reasoning" ? (reasoning + event.text).slice(-400) : "";
  }

  function runningLines(): string[] {
    const spinner = style.cyan(FRAMES.charAt(Math.floor(Date.now() / FRAME_MS) % FRAMES.length));
    const seconds = (since: number): string => `${Math.floor((Date.now() - since) / 1000)}s`;
    const running = [...calls.values()].slice(0, MAX_CALLS).flatMap(({ text, since, output }) => [
      `${spinner} ${style.dim(seconds(since))} ${style.bold(text)}`,
      // These lines must fit on the screen, so with more than two calls each shows only one line of output.
      ...output.slice(calls.size > 2 ? -1 : 0).map((line) => style.dim(`  ${excerpt(line, 300)}`)),
    ]);
    if (calls.size > MAX_CALLS) running.push(style.dim(`  … and ${calls.size - MAX_CALLS} more`));
    if (running.length || !busySince) return running;
    const sentences = reasoning.trim().split(/\n|(?<=[.。]) /);
    const doing = reasoning
      ? `Thinking: ${excerpt(sentences.at(-1) ?? "", 300)}`
      : "Working. Esc stops it, Enter redirects it, Ctrl-Q queues a message.";
    return [`${spinner} ${style.dim(`${seconds(busySince)} ${doing}`)}`];
  }

  return {
    event: track,
    setQueue(isBusy: boolean, waitingLines: string[]): void {
      waiting = waitingLines.slice(0, MAX_WAITING);
      busySince = isBusy ? (busySince ?? Date.now()) : undefined;
      redraw();
    },
    /** Leaves the time that a question was open out of the times shown. */
    skipTime(ms: number): void {
      for (const call of calls.values()) call.since = Math.min(call.since + ms, Date.now());
    },
    lines: () => [...runningLines(), ...waiting.map((line) => style.dim(`Waiting: ${excerpt(line, 300)}`))],
  };
}
