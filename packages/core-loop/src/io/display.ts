/** Makes text from a model, a file or a server safe to print, and cuts long text to size. */

/** Terminal escape sequences: CSI (colours, cursor moves) and strings such as OSC (titles, links, the clipboard). */
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters to remove
const ESCAPE_SEQUENCE = /(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b[\]PX^_][^\x07\x1b\n]*(?:\x07|\x1b\\)/g;

/** Control characters except newline and tab, characters that reorder text, and invisible Unicode tags. */
const HIDDEN_CHARACTER = /(?![\n\t])[\p{Cc}\p{Bidi_Control}\u{e0000}-\u{e007f}]/gu;

/** Removes everything that could control a terminal or hide text from a reader. Newlines and tabs stay. */
export function printable(text: string): string {
  return text.replace(ESCAPE_SEQUENCE, "").replace(HIDDEN_CHARACTER, "");
}

/** Printable text on one line. If it has more than `maxLength` characters, it is cut and ends in "…". */
export function oneLine(text: string, maxLength = Number.POSITIVE_INFINITY): string {
  const line = printable(text.replace(/[\r\v\f\x85]/g, " "))
    .replace(/\s+/g, " ")
    .trim();
  return line.length <= maxLength ? line : `${sliceText(line, 0, maxLength - 1)}…`;
}

/**
 * Writes each control or invisible character as its code, so a newline becomes `\u{a}`.
 * Use it for a file name or a command that a person must judge, where removing a character would hide something.
 */
export function escapeControls(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
}

/** Keeps the start and the end of a long text, `limit` characters in all, with a note in place of the middle. */
export function clip(text: string, limit: number, advice = ""): string {
  if (text.length <= limit) return text;
  const half = Math.floor(limit / 2);
  const note = `[${text.length - 2 * half} characters left out.${advice && ` ${advice}`}]`;
  return `${text.slice(0, half)}\n${note}\n${text.slice(text.length - half)}`.toWellFormed();
}

/** Like `slice`, but never cuts an emoji in two, because some providers refuse half of a surrogate pair. */
export function sliceText(text: string, start: number, end: number): string {
  const boundary = (at: number): number => (/[\uDC00-\uDFFF]/.test(text[at] ?? "") ? at - 1 : at);
  return text.slice(Math.max(0, boundary(start)), boundary(end));
}
