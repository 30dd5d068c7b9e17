/** The screen, from top to bottom: the transcript, what is running, the editor or a question, and the footer. */
import { isKeyRelease, matchesKey, ProcessTerminal, setCapabilities, TUI, visibleWidth } from "@earendil-works/pi-tui";
import { styleFor } from "../../output/style.ts";
import { createActivity } from "./activity.ts";
import { fit } from "./blocks.ts";
import { MessageBox } from "./message-box.ts";
import { type Dialog, screenPrompter } from "./screen-prompter.ts";
import { createTranscript } from "./transcript.ts";

/** pi-tui never stops trying to wrap a wide character into one column. On a narrower screen, we cut the lines instead. */
const MIN_WIDTH = 10;

/** `onKey` is called for the keys that stop a turn or leave the REPL. All other keys edit text or answer a question. */
export function openScreen(verbose: boolean | undefined, onKey: (key: "ctrl+c" | "ctrl+d" | "escape") => void) {
  // With hyperlinks off, a link shows its address, so the model cannot hide one behind a label.
  setCapabilities({ images: null, trueColor: false, hyperlinks: false });
  const style = styleFor(process.stdout);
  const terminal = new ProcessTerminal();
  const tui = new TUI(terminal);
  const redraw = (): void => tui.requestRender();
  const transcript = createTranscript(style, verbose, redraw);
  const activity = createActivity(style, redraw);
  const editor = new MessageBox(tui, style);
  let dialog: Dialog | undefined;
  let dialogOpenedAt = 0;
  let footer: string[] = [];
  let state: "open" | "closing" | "closed" = "open";

  function render(width: number): string[] {
    if (width < MIN_WIDTH) return render(MIN_WIDTH).map((line) => fit(line, width));
    if (state !== "open") return transcript.render(width).slice(0, -1);
    const shown = footer.filter((_, at) => at === 0 || visibleWidth(footer.slice(0, at + 1).join(" · ")) <= width);
    const bottom = dialog?.render(width) ?? [
      ...activity.lines(),
      ...editor.render(width),
      shown.join(style.dim(" · ")),
    ];
    return [...transcript.render(width), ...bottom.map((line) => fit(line, width))];
  }

  function handleInput(data: string): void {
    const key = (["ctrl+c", "ctrl+d", "escape", "ctrl+l", "ctrl+z"] as const).find((each) => matchesKey(data, each));
    if (key === "ctrl+l") tui.requestRender(true);
    else if (key === "ctrl+z") void releaseTerminal(async () => void process.kill(0, "SIGTSTP"));
    else if (dialog && key) {
      dialog.dismiss();
      if (key === "ctrl+c") onKey(key);
    } else if (dialog) dialog.handleInput(data);
    else if (!key || (key === "escape" && editor.isShowingAutocomplete()) || (key === "ctrl+d" && editor.getText())) {
      editor.handleInput(data);
    } else onKey(key);
  }

  async function releaseTerminal<T>(work: () => Promise<T>): Promise<T> {
    tui.stop();
    try {
      return await work();
    } finally {
      tui.start();
      tui.requestRender(true);
    }
  }

  /** This also runs after a crash, because the user's shell would be unusable in raw mode. */
  function restoreTerminal(): void {
    if (state === "closed") return;
    state = "closed";
    try {
      tui.stop();
    } catch {
      // The terminal was closed, so there is nothing to restore.
    }
  }

  async function close(): Promise<void> {
    if (state !== "open") return;
    state = "closing";
    dialog?.dismiss();
    redraw();
    // Wait for the last frame, and for the release event of the last key, which would otherwise reach the shell.
    await terminal.drainInput(300, 50);
    restoreTerminal();
  }

  function show(next: Dialog | undefined): void {
    if (next) dialogOpenedAt = Date.now();
    else activity.skipTime(Date.now() - dialogOpenedAt);
    dialog = next;
    redraw();
  }

  editor.focused = true;
  tui.addChild({ render, invalidate() {} });
  tui.addInputListener((data) => {
    if (!isKeyRelease(data)) handleInput(data);
    redraw();
    return { consume: true };
  });
  process.on("exit", restoreTerminal);
  tui.start();

  return {
    style,
    transcript,
    activity,
    editor,
    close,
    prompter: screenPrompter({ style, editor, show, releaseTerminal, addToTranscript: transcript.add }),
    isClosed: () => state === "closed",
    setFooter(parts: string[]): void {
      footer = parts;
      redraw();
    },
    clear(): void {
      transcript.clear();
      tui.requestRender(true);
    },
  };
}
