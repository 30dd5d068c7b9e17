/** The docs embed each demo's output, so values that differ between runs, such as ports, get fixed labels. */

const UUID = /\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b/g;
const PATTERNS: [RegExp, string][] = [
  [/127\.0\.0\.1:\d+/g, "127.0.0.1:<port>"],
  [/\b\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)?/g, "<time>"],
  [/\b\d+(\.\d+)? ?ms\b/g, "<n> ms"],
];

export class Steady {
  /** Off for a live run: nobody compares its output, and a real answer may hold a real time. */
  patterns = true;
  private readonly aliases = new Map<string, string>();
  private readonly counts = new Map<string, number>();

  alias(value: string, label: string): void {
    if (value) this.aliases.set(value, label);
  }

  /** Numbers a random id in order of appearance. One that the demo chose, such as "ana", stays. */
  id(value: string, kind: string): void {
    if (this.aliases.has(value) || !/\d|^[a-f]{8,}$/.test(value) || value.length < 6) return;
    const count = (this.counts.get(kind) ?? 0) + 1;
    this.counts.set(kind, count);
    this.alias(value, `<${kind}-${count}>`);
  }

  text(text: string): string {
    if (this.patterns) for (const [id] of text.matchAll(UUID)) this.id(id, "id");
    const longestFirst = [...this.aliases].sort(([a], [b]) => b.length - a.length);
    const replacements = [...longestFirst, ...(this.patterns ? PATTERNS : [])];
    return replacements.reduce((result, [value, label]) => result.replaceAll(value, () => label), text);
  }

  json(value: unknown): string {
    const steady = (key: string, item: unknown): unknown => {
      if (typeof item === "string") return this.text(item);
      return typeof item === "number" && (key === "ms" || key === "delayMs") ? 0 : item;
    };
    return JSON.stringify(value, steady, 2);
  }
}
