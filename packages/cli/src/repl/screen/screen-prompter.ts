/**
 * Asks questions on the REPL's screen. The question appears below the transcript, and is added to it when answered.
 *
 * A question can appear while the user is typing the next message, so a single key must never answer it. Nothing is
 * selected at first, and an answer needs Enter. Keys that cannot be an answer go to the editor, so none is lost.
 */
import { Input, parseKey } from "@earendil-works/pi-tui";
import type { Answer, Prompter, Question } from "../../dialogues/prompter.ts";
import { parseAnswer, questionDetails, TYPE_AHEAD_MS, taskQueue } from "../../dialogues/prompter.ts";
import { excerpt, type Style } from "../../output/style.ts";
import { textBlock } from "./blocks.ts";
import type { MessageBox } from "./message-box.ts";

/** An open question. It receives the keyboard in place of the editor. */
export interface Dialog {
  render(width: number): string[];
  handleInput(data: string): void;
  dismiss(): void;
}

interface ScreenParts {
  style: Style;
  editor: MessageBox;
  show(dialog: Dialog | undefined): void;
  addToTranscript(text: string): void;
  releaseTerminal: Required<Prompter>["releaseTerminal"];
}

const MAX_PINNED_LINES = 8;

export function screenPrompter(screen: ScreenParts): Prompter {
  const { style, addToTranscript } = screen;
  const enqueue = taskQueue();

  /** Shows a dialog until it is answered, dismissed or interrupted. */
  function open<T>(signal: AbortSignal | undefined, create: (done: (value: T | undefined) => void) => Dialog) {
    return enqueue(async () => {
      if (signal?.aborted) return undefined;
      return new Promise<T | undefined>((resolve) => {
        const dialog = create((answer) => {
          signal?.removeEventListener("abort", dialog.dismiss);
          screen.show(undefined);
          resolve(answer);
        });
        signal?.addEventListener("abort", dialog.dismiss);
        screen.show(dialog);
      });
    });
  }

  return {
    choose: (question, signal) => open(signal, (done) => choiceDialog(question, screen, done)),
    async askText(prompt, signal) {
      const text = await open<string>(signal, (done) => {
        addToTranscript(style.bold(prompt));
        const input = Object.assign(new Input(), { focused: true, onSubmit: done });
        return {
          render: (width) => input.render(width),
          handleInput: (data) => input.handleInput(data),
          dismiss: () => done(undefined),
        };
      });
      if (text) addToTranscript(style.dim(`  ${excerpt(text, 2000)}`));
      return text?.trim() ?? "";
    },
    releaseTerminal: (work) => enqueue(() => screen.releaseTerminal(work)),
  };
}

function choiceDialog<Value extends string>(
  question: Question<Value>,
  { style, editor, addToTranscript }: ScreenParts,
  done: (answer: Answer<Value> | undefined) => void,
): Dialog {
  const { choices } = question;
  const title = style.yellow(`? ${question.title}`);
  const details = questionDetails(question, style);
  // Short details stay next to the choices, even if a command prints something in the meantime. Long ones would not
  // fit on the screen with them, so they go into the transcript.
  const detailsAreLong = textBlock(details.join("\n"))(process.stdout.columns).length > MAX_PINNED_LINES;
  if (detailsAreLong) addToTranscript(["", ...details].join("\n"));
  const heading = detailsAreLong ? [title] : [...details, title];

  /** When the question appeared, or when the last key went to the editor. */
  let lastTypedAt = Date.now();
  /** Holds the typed text for as long as it can be an answer, such as "ye" or "no, use pnpm". */
  let answerLine = newAnswerLine();
  let answerKeys: string[] = [];
  let selected: Answer<Value> | undefined;

  function handleInput(data: string): void {
    const key = parseKey(data) ?? "";
    const isStillTyping = Date.now() - lastTypedAt < TYPE_AHEAD_MS;

    if (key === "enter") {
      if (selected) finish(selected);
      // A command such as /status can run during a question. A message stays in the editor until it is answered.
      else if (editor.getText().startsWith("/")) editor.handleInput(data);
      else if (isStillTyping) lastTypedAt = Date.now();
    } else if (key === "up" || key === "down") {
      if (!isStillTyping) moveSelection(key === "down" ? 1 : -1);
    } else if (isStillTyping || (!answerKeys.length && editor.continuesCommandName(key))) {
      sendToEditor([data]);
    } else {
      answerLine.handleInput(data);
      answerKeys.push(data);
      const text = answerLine.getValue();
      const wasErased = text === "" && answerKeys.length > 1;
      selected = parseAnswer(text, choices);
      if (!selected) sendToEditor(wasErased ? [] : answerKeys);
    }
  }

  function moveSelection(step: 1 | -1): void {
    const at = selected ? (choices.indexOf(selected.choice) + step) % choices.length : Math.min(step, 0);
    const choice = choices.at(at);
    clearAnswer();
    selected = choice && { choice };
  }

  function sendToEditor(keys: string[]): void {
    for (const key of keys) editor.handleInput(key);
    if (keys.length) lastTypedAt = Date.now();
    clearAnswer();
  }

  function clearAnswer(): void {
    answerLine = newAnswerLine();
    answerKeys = [];
    selected = undefined;
  }

  function finish(answer: Answer<Value> | undefined): void {
    const label = answer?.choice.takesReason ? answer.choice.label.split(/[ ,]/)[0] : answer?.choice.label;
    const summary = [label ?? "Not answered", answer?.reason].filter(Boolean).join(": ");
    addToTranscript([...(detailsAreLong ? [] : [""]), ...heading, style.dim(`  ${excerpt(summary, 2000)}`)].join("\n"));
    done(answer);
  }

  function render(width: number): string[] {
    const rows = choices.map((choice) =>
      choice === selected?.choice ? `> ${choice.key}  ${style.cyan(choice.label)}` : `  ${choice.key}  ${choice.label}`,
    );
    const hint = style.dim(
      `Type a ${choices[0]?.key === "1" ? "number" : "letter"} or use the arrows, then press Enter. Esc declines.`,
    );
    const isMoreThanLetter = /\D./.test(answerLine.getValue());
    return [
      ...textBlock([...heading, ...rows].join("\n"))(width),
      ...(isMoreThanLetter ? answerLine.render(width) : textBlock(hint)(width)),
      ...(editor.getText() ? editor.render(width) : []),
    ];
  }

  function dismiss(): void {
    // Keep a reason that the user had begun to write.
    if (selected?.reason) sendToEditor(answerKeys);
    finish(undefined);
  }

  return { render, handleInput, dismiss };
}

const newAnswerLine = (): Input => Object.assign(new Input(), { focused: true });
