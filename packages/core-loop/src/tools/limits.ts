/** Whatever a tool returns is paid for on every later request, and the user waits while it runs. Both have a limit. */

export const MAX_CHARACTERS = 28_000;
export const MAX_SECONDS = 30;

/** Collects lines until they would pass the limit. */
export function page(): { lines: string[]; add(line: string): boolean } {
  const lines: string[] = [];
  let size = 0;
  return {
    lines,
    add(line) {
      size += line.length + 1;
      if (size <= MAX_CHARACTERS) lines.push(line);
      return size <= MAX_CHARACTERS;
    },
  };
}

/** Returns a function that says whether the time is up. */
export function deadline(): () => boolean {
  const end = performance.now() + MAX_SECONDS * 1000;
  return () => performance.now() > end;
}

/** Like `slice`, but moves a cut that would split an emoji: some providers refuse half of one. */
export function sliceWhole(text: string, start: number, end: number): string {
  const whole = (at: number): number => (/[\uDC00-\uDFFF]/.test(text[at] ?? "") ? at - 1 : at);
  return text.slice(Math.max(0, whole(start)), whole(end));
}
