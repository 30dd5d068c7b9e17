/** Keeps both ends of a long text: what a command did is at the start, and how it went is at the end. */
export function clip(text: string, limit: number, advice = ""): string {
  if (text.length <= limit) return text;
  const half = Math.floor(limit / 2);
  const gap = `[${text.length - 2 * half} characters left out.${advice && ` ${advice}`}]`;
  return `${text.slice(0, half)}\n${gap}\n${text.slice(text.length - half)}`.toWellFormed();
}
