/** Completion in the editor: command names, tool names after `/tool`, project files after `@`, and paths on Tab. */
import { basename, relative } from "node:path";
import type { AutocompleteItem, AutocompleteProvider, AutocompleteSuggestions } from "@earendil-works/pi-tui";
import { CombinedAutocompleteProvider } from "@earendil-works/pi-tui";
import { printable, walk } from "@mini-hermes/core-loop/parts";
import { kindOf } from "../../commands/attachments.ts";
import { allCommands } from "../../commands/table.ts";
import { excerpt } from "../../output/style.ts";
import type { App } from "../../types.ts";

const MAX_PROJECT_PATHS = 20_000;
const MAX_SUGGESTIONS = 50;
const PATHS_CACHE_MS = 5000;
const MENTION_AT_END = /(?<=^|\s)@(?:"([^"]*)|([^\s"]*))$/;

export function completion(app: App, cwd: string): AutocompleteProvider {
  const pathCompleter = new CombinedAutocompleteProvider([], cwd);
  let cache: { paths: Promise<string[]>; madeAt: number } | undefined;

  async function completeName(before: string): Promise<AutocompleteSuggestions | null> {
    const [, tool] = /^\/tool (\S*)$/.exec(before) ?? [];
    if (tool !== undefined) return { prefix: tool, items: startingWith(tool, (await app.agent.inspect()).tools) };
    if (!/^\/[^\s/]*$/.test(before)) return null;
    const commands = await allCommands(app);
    const all = commands.flatMap(({ names, description }) => names.map((name) => ({ name, description })));
    return { prefix: before, items: startingWith(before.slice(1), all) };
  }

  async function completeMention(before: string, signal: AbortSignal): Promise<AutocompleteSuggestions | null> {
    const [prefix, quoted, plain = ""] = MENTION_AT_END.exec(before) ?? [];
    if (prefix === undefined) return null;
    const query = quoted ?? plain;

    // A path that may lead out of the project is completed one folder at a time.
    if (/^(~|\.{0,2})\//.test(query)) {
      const path = prefix.slice(1);
      const found = await pathCompleter.getSuggestions([path], 0, path.length, { signal, force: true });
      return { prefix, items: (found?.items ?? []).map((item) => ({ ...item, value: `@${item.value}` })) };
    }

    if (!cache || Date.now() - cache.madeAt > PATHS_CACHE_MS) cache = { paths: projectPaths(app), madeAt: Date.now() };
    const items = bestMatches(query, await cache.paths).map((path) => ({
      value: /\s/.test(path) ? `@"${path}"` : `@${path}`,
      label: path,
    }));
    return { prefix, items };
  }

  return {
    async getSuggestions(lines, row, column, options) {
      const before = lines[row]?.slice(0, column) ?? "";
      let found = row === 0 ? await completeName(before) : null;
      found ??= await completeMention(before, options.signal);
      if (!found && options.force) found = await pathCompleter.getSuggestions(lines, row, column, options);
      // A file's name may contain an escape sequence, and the editor would send it to the terminal.
      const items = found?.items.filter(({ value }) => printable(value) === value && !value.includes("\n")) ?? [];
      return found && items.length ? { prefix: found.prefix, items } : null;
    },
    applyCompletion(lines, row, column, item, prefix) {
      // The list can lag behind fast typing. An item from an outdated list must not change what the user typed.
      const before = lines[row]?.slice(0, column) ?? "";
      const isOutdated = !before.endsWith(prefix) || /[^\s"'=]$/.test(before.slice(0, before.length - prefix.length));
      if (isOutdated) return { lines, cursorLine: row, cursorCol: column };
      return pathCompleter.applyCompletion(lines, row, column, item, prefix);
    },
  };
}

/** A folder counts as unfinished, so that Enter picks one of the files that the list shows in it. */
export function isUnfinishedMention(text: string, cwd: string): boolean {
  const [mention, quoted, plain = ""] = MENTION_AT_END.exec(text) ?? [];
  if (mention === undefined) return false;
  return quoted !== undefined || kindOf(cwd, plain.replace(/[.,;:!?)]+$/, "")) !== "file";
}

/** Leaves out what .gitignore and the layers hide. A folder's path ends in a slash. */
async function projectPaths({ agent }: App): Promise<string[]> {
  const { session } = await agent.inspect();
  const paths: string[] = [];
  try {
    for await (const { path, isDirectory } of walk(session.cwd, { visible: session.visible })) {
      paths.push(relative(session.cwd, path) + (isDirectory ? "/" : ""));
      if (paths.length >= MAX_PROJECT_PATHS) break;
    }
  } catch {
    // The folder cannot be read any more. The user can still type the path in full.
  }
  return paths;
}

/** Paths that start with the query come first, then names that start with it, and then paths that contain it. */
function bestMatches(query: string, paths: string[]): string[] {
  const wanted = query.toLowerCase();
  function rank(path: string): number {
    if (path.toLowerCase().startsWith(wanted)) return 0;
    return basename(path).toLowerCase().startsWith(wanted) ? 1 : 2;
  }
  const depth = (path: string): number => path.slice(0, -1).split("/").length;
  return paths
    .filter((path) => path.toLowerCase().includes(wanted) && !(path === query && path.endsWith("/")))
    .map((path) => ({ path, rank: rank(path), depth: depth(path) }))
    .sort((a, b) => a.rank - b.rank || a.depth - b.depth)
    .slice(0, MAX_SUGGESTIONS)
    .map(({ path }) => path);
}

/** Enter runs the first item in the list, so there is no fuzzy matching, and an exact match comes first. */
function startingWith(start: string, all: { name: string; description: string }[]): AutocompleteItem[] {
  return all
    .filter(({ name }) => name.startsWith(start))
    .sort((a, b) => Number(b.name === start) - Number(a.name === start))
    .map(({ name, description }) => ({ value: name, label: excerpt(name), description: excerpt(description) }));
}
