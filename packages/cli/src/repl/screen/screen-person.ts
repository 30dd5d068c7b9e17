/**
 * Questions on the screen. The question goes into the transcript, and its choices take the editor's place.
 *
 * A question can appear while the user is typing the next message. So no single key answers one: nothing is
 * chosen at first, a choice needs Enter, and keys go on to the editor until the typing has paused.
 */
import { Input, parseKey } from "@earendil-works/pi-tui";
import { oneAtATime, type Person, type Question, spells, TYPE_AHEAD_MS } from "../../dialogues/person.ts";
import { oneLine } from "../../output/printable.ts";
import type { Style } from "../../output/style.ts";
import { textBlock } from "./blocks.ts";

/** Whatever has the keyboard in place of the editor. */
export interface Prompt {
  render(width: number): string[];
  handleInput(data: string): void;
  dismiss(): void;
}

export interface Host {
  style: Style;
  show(prompt: Prompt | undefined): void;
  add(text: string): void;
  /** A key that was meant for the editor. */
  typeAhead(data: string): void;
  lend: Person["lend"];
}

export function screenPerson(host: Host): Person {
  const inTurn = oneAtATime();

  /** Shows a prompt until it is answered, dismissed or interrupted. */
  function put<T>(signal: AbortSignal | undefined, make: (done: (value: T) => void) => Omit<Prompt, "dismiss">) {
    return inTurn(async () => {
      if (signal?.aborted) return undefined;
      let dismiss = (): void => {};
      const answer = await new Promise<T | undefined>((resolve) => {
        dismiss = () => resolve(undefined);
        signal?.addEventListener("abort", dismiss);
        host.show({ ...make(resolve), dismiss });
      });
      signal?.removeEventListener("abort", dismiss);
      host.show(undefined);
      return answer;
    });
  }

  return {
    async choose(question, signal) {
      const choice = await put<(typeof question.choices)[number]>(signal, (done) => chooser(question, host, done));
      if (choice) host.add(host.style.dim(`  ${oneLine(choice.label, 200)}`));
      return choice?.value;
    },
    async write(prompt, signal) {
      const text = await put<string>(signal, (done) => {
        host.add(host.style.bold(prompt));
        const input = Object.assign(new Input(), { focused: true, onSubmit: done });
        return { render: (width) => input.render(width), handleInput: (data) => input.handleInput(data) };
      });
      if (text) host.add(host.style.dim(`  ${oneLine(text, 2000)}`));
      return text?.trim() ?? "";
    },
    lend: (work) => inTurn(() => host.lend(work)),
  };
}

function chooser<Value extends string>(
  { body, title, choices }: Question<Value>,
  { style, add, typeAhead }: Host,
  done: (choice: Question<Value>["choices"][number]) => void,
): Omit<Prompt, "dismiss"> {
  add(["", ...(body ? [body] : []), style.yellow(`? ${title}`)].join("\n"));
  /** When the question appeared, or the user was last seen writing something else. */
  let lastTyped = Date.now();
  /** Held back for as long as they may spell an answer, such as "yes". */
  let letters: string[] = [];
  let chosen = -1;

  function handleInput(data: string): void {
    const key = parseKey(data) ?? "";
    const isEarly = Date.now() - lastTyped < TYPE_AHEAD_MS;
    if (isEarly) lastTyped = Date.now();

    if (key === "enter" || key === "up" || key === "down") {
      letters = [];
      const choice = choices[chosen];
      if (isEarly) return;
      if (key === "down") chosen = (chosen + 1) % choices.length;
      if (key === "up") chosen = (chosen > 0 ? chosen : choices.length) - 1;
      if (key === "enter" && choice) done(choice);
      return;
    }

    letters.push(data);
    const word = letters.map((each) => parseKey(each)?.replace("shift+", "") ?? "?").join("");
    const spelled = choices.findIndex((choice) => spells(word, choice));
    chosen = isEarly ? -1 : spelled;
    if (spelled >= 0) return;
    for (const each of letters.splice(0)) typeAhead(each);
    lastTyped = Date.now();
  }

  function render(width: number): string[] {
    const row = ({ key, label }: (typeof choices)[number], at: number): string =>
      at === chosen ? `> ${key}  ${style.cyan(label)}` : `  ${key}  ${label}`;
    return textBlock([...choices.map(row), style.dim("A letter or an arrow, then Enter. Esc declines.")].join("\n"))(
      width,
    );
  }
  return { render, handleInput };
}
