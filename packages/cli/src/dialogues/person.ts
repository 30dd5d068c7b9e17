/** Whoever is at the keyboard. The REPL's screen and a bare terminal each put a question in their own way. */
export interface Person {
  /** Undefined when the question was dismissed or interrupted. */
  choose<Value extends string>(question: Question<Value>, signal?: AbortSignal): Promise<Value | undefined>;
  /** A line of free text. Empty when the question was dismissed. */
  write(prompt: string, signal: AbortSignal): Promise<string>;
  /** Lends the terminal to another program, such as an editor. */
  lend<T>(work: () => Promise<T>): Promise<T>;
}

export interface Question<Value extends string = string> {
  /** What is being decided, in full. It is already safe to print. */
  body: string;
  title: string;
  /** Each key is the first letter of its label. */
  choices: { key: string; value: Value; label: string }[];
}

/** For this long after a question appears, keys were meant for something else. */
export const TYPE_AHEAD_MS = 500;

/** Whether the letters are the start of a choice's first word, as "y" and "yes" are of "Yes, once". */
export function spells(letters: string, { label }: { label: string }): boolean {
  return /^\w+$/.test(letters) && label.toLowerCase().startsWith(letters.toLowerCase());
}

/** A background agent may ask while another question is open. */
export function oneAtATime(): <T>(work: () => Promise<T>) => Promise<T> {
  let queue: Promise<unknown> = Promise.resolve();
  return (work) => {
    const result = queue.then(work);
    queue = result.catch(() => {});
    return result;
  };
}
