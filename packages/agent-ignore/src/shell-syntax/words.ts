/** What can be known about one word of a command without running anything. */
import { homedir } from "node:os";
import type { CommandArgument, WordPart } from "unbash";

export interface ShellWord {
  /** The word without its quotes. Expansions stay as they were written: `"$DIR"/a` gives `$DIR/a`. */
  text: string;
  /**
   * The word with `~` expanded. Patterns such as `*.ts` and `{dist,build}` stay in it.
   * It is undefined if only running the command would tell, as with `$DIR` or `$(pwd)`.
   */
  value: string | undefined;
  /** True if the program receives exactly `value`: the word has no variable, substitution or pattern. */
  literal: boolean;
}

/** Stands for words that are not in the command's text, such as those that `xargs` adds. */
export const UNKNOWN_WORD: ShellWord = { text: "", value: undefined, literal: false };

export function readWord(word: CommandArgument): ShellWord {
  // After `export`, `declare` and `local`, unbash reports an argument such as `A=1` as an assignment.
  if (word.type === "Assignment") {
    if (word.value.type === "ArrayValue" || word.index) return { ...UNKNOWN_WORD, text: word.text };
    const prefix = word.append ? `${word.name}+=` : `${word.name}=`;
    const { text, value, literal } = readWord(word.value);
    return { text: prefix + text, value: value === undefined ? undefined : prefix + value, literal };
  }

  const text = word.value;
  const parts = (word.parts ?? []).flatMap<WordPart>((part) => (part.type === "DoubleQuoted" ? part.parts : [part]));
  const namesOtherUsersHome = /^~[^/]/.test(word.text);
  if (namesOtherUsersHome || !parts.every(isPredictable)) return { ...UNKNOWN_WORD, text };

  const value = word.text.startsWith("~") ? homedir() + text.slice(1) : text;
  return { text, value, literal: parts.every(isLiteral) };
}

function isLiteral({ type }: WordPart): boolean {
  return type === "Literal" || type === "SingleQuoted" || type === "AnsiCQuoted";
}

function isPredictable(part: WordPart): boolean {
  if (part.type === "Glob") return !/[$`]/.test(part.text);
  // `{dist,build}` stays in its folder, but `{dist,../x}` and `{dist,/}` could lead anywhere.
  if (part.type === "BraceExpansion") return !/[./~$`]/.test(part.text.replace(/\w[./]\w/g, ""));
  return isLiteral(part);
}
