/** The screen, from top to bottom: the transcript, what is running, the editor or a question, and the footer. */
import { isKeyRelease, matchesKey, ProcessTerminal, setCapabilities, TUI, visibleWidth } from "@earendil-works/pi-tui";
import { styleFor } from "../../output/style.ts";
import { activity } from "./activity.ts";
import { fit } from "./blocks.ts";
import { MessageBox } from "./message-box.ts";
import { type Prompt, screenPerson } from "./screen-person.ts";
import { transcript } from "./transcript.ts";

export type Screen = ReturnType<typeof openScreen>;

/** `onKey` hears of the keys that steer the REPL rather than edit text. */
export function openScreen(verbose: boolean | undefined, onKey: (key: "ctrl+c" | "ctrl+d" | "escape") => void) {
  // A link that the model wrote shows its address, and cannot hide it behind a label.
  setCapabilities({ images: null, trueColor: false, hyperlinks: false });
  const style = styleFor(process.stdout);
  const terminal = new ProcessTerminal();
  const tui = new TUI(terminal);
  const redraw = (): void => tui.requestRender();
  const [said, running, editor] = [
    transcript(style, verbose, redraw),
    activity(style, redraw),
    new MessageBox(tui, style),
  ];
  let prompt: Prompt | undefined;
  let footer: string[] = [];
  let state: "open" | "closing" | "closed" = "open";

  function render(width: number): string[] {
    if (state !== "open") return said.render(width).slice(0, -1);
    const shown = footer.filter((_, at) => at === 0 || visibleWidth(footer.slice(0, at + 1).join(" · ")) <= width);
    const bottom = prompt?.render(width) ?? [...running.lines(), ...editor.render(width), shown.join(style.dim(" · "))];
    return [...said.render(width), ...bottom.map((line) => fit(line, width))];
  }

  function handleInput(data: string): void {
    const key = (["ctrl+c", "ctrl+d", "escape", "ctrl+l", "ctrl+z"] as const).find((each) => matchesKey(data, each));
    if (key === "ctrl+l") tui.requestRender(true);
    else if (key === "ctrl+z") void lend(async () => void process.kill(0, "SIGTSTP"));
    else if (prompt && key) {
      prompt.dismiss();
      if (key === "ctrl+c") onKey(key);
    } else if (prompt) prompt.handleInput(data);
    else if (!key || (key === "escape" && editor.isShowingAutocomplete()) || (key === "ctrl+d" && editor.getText())) {
      editor.handleInput(data);
    } else onKey(key);
  }

  async function lend<T>(work: () => Promise<T>): Promise<T> {
    tui.stop();
    try {
      return await work();
    } finally {
      tui.start();
      tui.requestRender(true);
    }
  }

  /** Also on a crash: a terminal that is left in raw mode is of no use. */
  function restore(): void {
    if (state === "closed") return;
    state = "closed";
    try {
      tui.stop();
    } catch {
      // The terminal has gone.
    }
  }

  async function close(): Promise<void> {
    if (state !== "open") return;
    state = "closing";
    prompt?.dismiss();
    redraw();
    // Time for a last frame, and for the release of the last key, which would otherwise reach the shell.
    await terminal.drainInput(300, 50);
    restore();
  }

  function show(next: Prompt | undefined): void {
    prompt = next;
    redraw();
  }

  editor.focused = true;
  tui.addChild({ render, invalidate() {} });
  tui.addInputListener((data) => {
    if (!isKeyRelease(data)) handleInput(data);
    redraw();
    return { consume: true };
  });
  process.on("exit", restore);
  tui.start();

  return {
    style,
    said,
    running,
    editor,
    close,
    person: screenPerson({ style, show, lend, add: said.add, typeAhead: (data) => editor.handleInput(data) }),
    isClosed: () => state === "closed",
    setFooter(parts: string[]): void {
      footer = parts;
      redraw();
    },
    clear(): void {
      said.clear();
      tui.requestRender(true);
    },
  };
}
