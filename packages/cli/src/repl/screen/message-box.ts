/** The library's editor, plus care for what is pasted into it. */
import { Editor, matchesKey, type TUI } from "@earendil-works/pi-tui";
import { printable } from "../../output/printable.ts";
import type { Style } from "../../output/style.ts";

const [PASTE_START, PASTE_END] = ["\x1b[200~", "\x1b[201~"];

/** The editor turns a tab into spaces, which would break a pasted Makefile. This stands in for one until Enter. */
const TAB = "⇥";

export class MessageBox extends Editor {
  /** `isLiteral`: its first line was pasted with others, so it is no command even if it looks like one. */
  onSend?: (text: string, isLiteral: boolean) => void;
  private hasTypedCommand = false;

  constructor(tui: TUI, { dim, cyan }: Style) {
    const selectList = { selectedPrefix: cyan, selectedText: cyan, description: dim, scrollInfo: dim, noMatch: dim };
    super(tui, { borderColor: dim, selectList }, { paddingX: 1, autocompleteMaxVisible: 8 });
    this.onSubmit = (text) => {
      const isLiteral = text.includes("\n") && !this.hasTypedCommand;
      this.hasTypedCommand = false;
      this.onSend?.(text.replaceAll(TAB, "\t"), isLiteral);
    };
  }

  override handleInput(data: string): void {
    const wasEmpty = this.getText() === "";
    if (wasEmpty) this.hasTypedCommand = false;
    if (data.startsWith(PASTE_START)) {
      super.handleInput(PASTE_START + shown(data.slice(PASTE_START.length, -PASTE_END.length)) + PASTE_END);
      return;
    }
    // Enter on a list of tool names or paths would only pick one, when the line is most often complete already.
    if (matchesKey(data, "enter") && this.isShowingAutocomplete() && /^\/tool \S/.test(this.getText())) {
      super.handleInput("\x1b");
    }
    super.handleInput(data);
    if (wasEmpty && this.getText() === "/") this.hasTypedCommand = true;
  }

  override addToHistory(text: string): void {
    super.addToHistory(shown(text));
  }
}

function shown(text: string): string {
  return printable(text.replace(/\r\n?/g, "\n")).replaceAll("\t", TAB);
}
