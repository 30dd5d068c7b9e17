/** The editor in which the user types. It extends pi-tui's editor to handle pasted text, Ctrl-Q and Enter in a list. */
import { Editor, matchesKey, type TUI } from "@earendil-works/pi-tui";
import { printable } from "@mini-hermes/core-loop/parts";
import type { Style } from "../../output/style.ts";

const [PASTE_START, PASTE_END] = ["\x1b[200~", "\x1b[201~"];

/** pi-tui turns a tab into spaces, which would break a pasted Makefile. We show this instead, and change it back. */
const TAB_PLACEHOLDER = "⇥";

export class MessageBox extends Editor {
  /** `isLiteral` is true when several lines were pasted. They are a message even if the first looks like a command. */
  onSend?: (text: string, isLiteral: boolean, afterTurn?: boolean) => void;
  /** Whether the text ends in an `@path` that does not name a file or a folder yet. */
  isUnfinishedMention?: (text: string) => boolean;
  commandNames: string[] = [];
  private hasTypedCommand = false;

  constructor(tui: TUI, { dim, cyan }: Style) {
    const selectList = { selectedPrefix: cyan, selectedText: cyan, description: dim, scrollInfo: dim, noMatch: dim };
    super(tui, { borderColor: dim, selectList }, { paddingX: 1, autocompleteMaxVisible: 8 });
    this.onSubmit = (text) => this.send(text, false);
  }

  override handleInput(data: string): void {
    const wasEmpty = this.getText() === "";
    if (wasEmpty) this.hasTypedCommand = false;
    if (data.startsWith(PASTE_START)) {
      super.handleInput(PASTE_START + forDisplay(data.slice(PASTE_START.length, -PASTE_END.length)) + PASTE_END);
      return;
    }
    if (matchesKey(data, "ctrl+q")) {
      const text = this.getExpandedText().trim();
      this.setText("");
      this.send(text, true);
      return;
    }
    // With a list of completions open, Enter picks one. If the line is already complete, we close the list and send.
    if (matchesKey(data, "enter") && this.isShowingAutocomplete() && this.isLineComplete()) super.handleInput("\x1b");
    super.handleInput(data);
    if (wasEmpty && ["/", "!"].includes(this.getText())) this.hasTypedCommand = true;
  }

  override addToHistory(text: string): void {
    super.addToHistory(forDisplay(text));
  }

  /** For example, "s" continues "/statu". */
  continuesCommandName(key: string): boolean {
    const text = this.getText();
    return text !== "" && key !== "" && this.commandNames.some((name) => `/${name}`.startsWith(text + key));
  }

  private send(text: string, afterTurn: boolean): void {
    const isLiteral = text.includes("\n") && !this.hasTypedCommand;
    this.hasTypedCommand = false;
    this.onSend?.(text.replaceAll(TAB_PLACEHOLDER, "\t"), isLiteral, afterTurn);
  }

  private isLineComplete(): boolean {
    const text = this.getText();
    return /^\/tool \S/.test(text) || (/(^|\s)@/.test(text) && !this.isUnfinishedMention?.(text));
  }
}

function forDisplay(text: string): string {
  return printable(text.replace(/\r\n?/g, "\n")).replaceAll("\t", TAB_PLACEHOLDER);
}
