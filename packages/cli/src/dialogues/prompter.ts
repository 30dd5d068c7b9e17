/** Asking the user a question. The REPL's screen, a plain terminal and an editor each implement `Prompter`. */
import { diffLine } from "../output/describe.ts";
import type { Style } from "../output/style.ts";

export interface Prompter {
  /** Resolves to undefined if the question was dismissed or interrupted. */
  choose<Value extends string>(question: Question<Value>, signal?: AbortSignal): Promise<Answer<Value> | undefined>;
  /** Asks for a line of text. Resolves to "" if the question was dismissed. Only a terminal has this. */
  askText?(prompt: string, signal: AbortSignal): Promise<string>;
  /** Lets another program, such as vi, use the terminal while `work` runs. */
  releaseTerminal?<T>(work: () => Promise<T>): Promise<T>;
}

/** The caller has already made every text in it safe to print. */
export interface Question<Value extends string = string> {
  /** The tool call that it is about, if any. */
  callId?: string;
  /** A unified diff, which is shown first. */
  diff?: string;
  /** What the user is deciding about, in full. */
  body: string;
  title: string;
  choices: Choice<Value>[];
}

export interface Choice<Value extends string = string> {
  /** The first letter of the label, or a number. */
  key: string;
  value: Value;
  label: string;
  /** The user may add words after this choice, as in "no, use pnpm". */
  takesReason?: boolean;
}

export interface Answer<Value extends string = string> {
  choice: Choice<Value>;
  reason?: string;
}

/** Keys that arrive this soon after a question appears were typed before the user saw it. They are not an answer. */
export const TYPE_AHEAD_MS = 500;

/** Reads a typed answer. The start of a label's first word selects it, so "y" and "yes" both mean "Yes, once". */
export function parseAnswer<Value extends string>(text: string, choices: Choice<Value>[]): Answer<Value> | undefined {
  const byKey = choices.find(({ key }) => key === text);
  if (byKey) return { choice: byKey };
  const [, word = "", rest] = /^([a-z]+)([\s\p{P}].*)?$/isu.exec(text) ?? [];
  const choice = word ? choices.find(({ label }) => label.toLowerCase().startsWith(word.toLowerCase())) : undefined;
  if (!choice) return undefined;
  if (rest === undefined) return { choice };
  if (!choice.takesReason) return undefined;
  return { choice, reason: rest.replace(/^(?:[\s,:;!，。：；！、—]|[.-](?=\s|$))+/u, "").trim() || undefined };
}

/** The diff and the body of a question, as they are printed above its title. */
export function questionDetails({ diff, body }: Question, style: Style): string[] {
  const diffLines = diff ? diff.split("\n").map((line) => `  ${diffLine(line, style)}`) : [];
  // Without a heading, the diff would seem to continue the result of the call before it.
  if (diff) diffLines.unshift(style.bold("Proposed change:"));
  return body ? [...diffLines, body] : diffLines;
}

/** Returns a function that runs tasks one after another. A background agent may ask while another question is open. */
export function taskQueue(): <T>(work: () => Promise<T>) => Promise<T> {
  let queue: Promise<unknown> = Promise.resolve();
  return (work) => {
    const result = queue.then(work);
    queue = result.catch(() => {});
    return result;
  };
}
