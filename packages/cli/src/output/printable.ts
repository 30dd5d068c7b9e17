/**
 * Text from a model, a tool or a file must not drive the terminal: move the cursor, set the clipboard, or
 * reverse a line so that it reads as another. All of it passes through here before it is coloured.
 */

// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for
const SEQUENCE = /(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b[\]PX^_][^\x07\x1b\n]*(?:\x07|\x1b\\)/g;
const CONTROL = /(?![\n\t])[\p{Cc}\p{Bidi_Control}]/gu;

/** Safe for a piece of a stream too: a sequence that is cut in two loses its escape, and the rest is mere text. */
export function printable(text: string): string {
  return text.replace(SEQUENCE, "").replace(CONTROL, "");
}

/** For what the user must judge. Removing a sequence would hide a part of the command, so each control is shown. */
export function spelledOut(text: string): string {
  const code = (char: string): string => `\\u{${char.codePointAt(0)?.toString(16)}}`;
  return text.replace(CONTROL, code).replace(/[\p{Cf}\p{Zl}\p{Zp}]/gu, code);
}

export function oneLine(text: string, most = 100): string {
  const characters = [
    ...printable(text.trimStart().slice(0, most * 8))
      .replace(/\s+/g, " ")
      .trim(),
  ];
  return characters.length > most ? `${characters.slice(0, most - 1).join("")}…` : characters.join("");
}
