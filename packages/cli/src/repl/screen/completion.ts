/** Tab completion: commands from their table, tool names after `/tool`, and paths from the library. */
import { type AutocompleteItem, type AutocompleteProvider, CombinedAutocompleteProvider } from "@earendil-works/pi-tui";
import type { App } from "../../app.ts";
import { allCommands } from "../../commands/table.ts";
import { oneLine, printable } from "../../output/printable.ts";

export function completion(app: App, cwd: string): AutocompleteProvider {
  const paths = new CombinedAutocompleteProvider([], cwd);

  async function named(before: string): Promise<{ prefix: string; items: AutocompleteItem[] } | undefined> {
    const [, tool] = /^\/tool (\S*)$/.exec(before) ?? [];
    if (tool !== undefined) {
      const { tools } = await app.agent.inspect();
      return { prefix: tool, items: startingWith(tool, tools) };
    }
    if (!/^\/[^\s/]*$/.test(before)) return undefined;
    const commands = await allCommands(app);
    const all = commands.flatMap(({ names, description }) => names.map((name) => ({ name, description })));
    return { prefix: before, items: startingWith(before.slice(1), all) };
  }

  return {
    async getSuggestions(lines, row, column, options) {
      const before = lines[row]?.slice(0, column) ?? "";
      const own = row === 0 ? await named(before) : undefined;
      const found = own ?? (options.force ? await paths.getSuggestions(lines, row, column, options) : null);
      // A file's name may hold an escape sequence, and the editor would print it.
      const items = found?.items.filter(({ value }) => printable(value) === value && !value.includes("\n")) ?? [];
      return found && items.length ? { prefix: found.prefix, items } : null;
    },
    applyCompletion(lines, row, column, item, prefix) {
      // The list may lag behind fast typing, and Enter must then send what was typed.
      const before = lines[row]?.slice(0, column) ?? "";
      const isStale = !before.endsWith(prefix) || /[^\s"'=]$/.test(before.slice(0, before.length - prefix.length));
      if (isStale) return { lines, cursorLine: row, cursorCol: column };
      return paths.applyCompletion(lines, row, column, item, prefix);
    },
  };
}

/** No fuzzy match, and an exact one first, since Enter runs the first in the list. */
function startingWith(start: string, all: { name: string; description: string }[]): AutocompleteItem[] {
  return all
    .filter(({ name }) => name.startsWith(start))
    .sort((a, b) => Number(b.name === start) - Number(a.name === start))
    .map(({ name, description }) => ({ value: name, label: oneLine(name), description: oneLine(description) }));
}
