/** The second try at frontmatter that is not YAML: a key starts its line, and its value runs to the next key. */

export function readLeniently(frontmatter: string): Record<string, string> {
  const lines = frontmatter.split("\n").filter((line) => line.trim() && !line.startsWith("#"));
  const margin = lines[0]?.search(/\S/) ?? 0;
  const fields = new Map<string, string[]>();
  let current: string[] = [];

  for (const line of lines) {
    const key = line.search(/\S/) <= margin ? /^\s*([\w-]+)\s*[:：]/.exec(line) : null;
    if (key?.[1]) {
      current = [];
      fields.set(key[1], current);
    }
    current.push(line.slice(key?.[0].length).trim());
  }
  return Object.fromEntries([...fields].map(([key, value]) => [key, withoutSyntax(value.join(" "))]));
}

function withoutSyntax(value: string): string {
  const text = value.replace(/^[|>][+-]?(\s|$)/, "").trim();
  return /^(["']).*\1$/.test(text) ? text.slice(1, -1) : text;
}
