/**
 * A result has a cap on its lines and on each line's length, and says what was cut.
 *
 * Mask keys first: the runner would not recognise one that was cut in two.
 */
const MAX_LINE_LENGTH = 300;

export function clip(lines: string[], maxLines: number): string {
  const shown = lines.slice(0, maxLines).map((line) => {
    const extra = line.length - MAX_LINE_LENGTH;
    return extra > 0 ? `${line.slice(0, MAX_LINE_LENGTH).toWellFormed()}… [${extra} more characters]` : line;
  });
  if (lines.length > maxLines) shown.push(`… [${lines.length - maxLines} more lines]`);
  return shown.join("\n");
}
