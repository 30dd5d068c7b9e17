/** The mistakes that people make in a rule. Each has a `kind`, so that a front end can explain it in another language. */

export const ADVICE = {
  "too-long": "A rule can be 4,096 characters long at most.",
  "not-text": "It holds a character that is not text. Save the file as UTF-8.",
  "no-path": "The path is missing. Write path::RWX, or . for this folder.",
  "drive-letter": "A drive letter means nothing here. Use a path relative to this file, or one from / or ~.",
  "open-quote": "Put the closing quote at the end of the path.",
  negation: 'A rule can only take rights away, so "!" makes no exception. Name what to protect instead.',
  variable: "Only ~ and $HOME are expanded. Write the path in full, or after ./",
  "no-separator": 'Put "::" between the path and its rights. If it is all a path, end it with "::".',
  "extra-colon": 'Put exactly one "::" between the path and its rights.',
  "bad-rights": "Rights are R, W and X: any of them, or none.",
  "too-many-braces": "Braces can give 100 paths at most.",
  "dots-after-wildcard": '".." cannot follow a wildcard.',
  // Almost any text is a possible file name, so these count only if the rule matches nothing on the disk.
  "likely-list-marker": "Remove the list marker before the path.",
  "likely-comment": 'Start a comment with "#".',
  "likely-rights": 'Put "::" between the path and its rights, and use the letters R, W and X, as in docs::RW.',
  "likely-open-brace": "A brace is not closed. Write alternatives as in *.{pem,key}.",
  "likely-several-paths": "Write one path on each line.",
  "likely-symbol": 'Type "::", "/" and other symbols in ASCII, and save the file as UTF-8.',
  "likely-unusual": 'Write one path on each line, with "::" before its rights and "#" before a comment.',
};

export type MistakeKind = keyof typeof ADVICE;

/** A rule that cannot be used. Its message names the file and the line, and says what to write instead. */
export class RuleError extends SyntaxError {
  readonly kind: MistakeKind;
  readonly line: number;

  constructor(kind: MistakeKind, { text, file, line }: { text: string; file: string; line: number }) {
    const otherwise = kind.startsWith("likely-") ? " If it really is one path, put it in quotes." : "";
    // The text may be very long, or contain characters that would control the terminal.
    const shown = text.slice(0, 80).replace(/\p{Cc}/gu, "?");
    const isWarning = kind === "likely-unusual";
    const problem = isWarning ? `"${shown}" is read as one path, and matches nothing` : `cannot understand "${shown}"`;
    super(`${file}:${line}: ${problem}. ${ADVICE[kind]}${otherwise}`);
    this.kind = kind;
    this.line = line;
  }
}
