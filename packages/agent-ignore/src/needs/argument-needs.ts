/**
 * A tool that declares no effects, such as one from an MCP server, could do anything with a path that it is given.
 * So every argument that names a path needs all three rights, however deeply it is nested.
 */
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { type Call, resolvePath } from "@mini-hermes/five-module/layer";
import { type Need, needsInCommand } from "./command-needs.ts";
import { couldBePath } from "./word-paths.ts";

const PATH_KEY = /path|file|dir|folder|source|src|dest|target|output|cwd/i;
const FOLDER_KEY = /cwd|dir|folder/i;
const COMMAND_KEY = /^((shell[_-]?)?(commands?|cmd)([_-]?line)?|script)$/i;
const LOOKS_LIKE_PATH = /^(?!\w+:\/\/)\S*(\/|\.\w+$)/;

export function needsInArguments({ name, args, command, session: { cwd } }: Call): Need[] {
  const advice = `${name} does not say what it does with a path, so it needs all three rights. Try a built-in tool.`;

  return [...stringsIn(args, "")].flatMap(([key, text]): Need[] => {
    // An argument that became part of the declared command is checked there, where `pytest a.py` needs no W.
    if (command?.includes(text) && !FOLDER_KEY.test(key)) return [];
    if (COMMAND_KEY.test(key)) return needsInCommand(text, cwd);
    if (!couldBePath(text)) return [];

    const given = /^file:\//i.test(text) ? fileURLToPath(text.replace(/^file:\/\/[^/]*/i, "file://")) : text;
    const path = resolvePath(cwd, given);
    if (!PATH_KEY.test(key) && !LOOKS_LIKE_PATH.test(given) && !existsSync(path)) return [];
    // Many tools are told where the project is, so we allow that. If one moves the project, the rule loader notices.
    const containsProject = path === "/" || `${cwd}/`.startsWith(`${path}/`);
    return [{ path, rights: "RWX", advice, cannotMove: containsProject }];
  });
}

/** True if the tool declares a command, or declares no effects and has an argument such as `command`. */
export function runsCommand({ command, effects, args }: Call): boolean {
  if (command !== undefined) return true;
  return !effects && [...stringsIn(args, "")].some(([key]) => COMMAND_KEY.test(key));
}

/** Yields each string with the key that holds it. A key can be a path too, as in `{ "a.txt": "content" }`. */
function* stringsIn(value: unknown, key: string): Generator<[key: string, text: string]> {
  if (typeof value === "string") yield [key, value];
  else if (Array.isArray(value)) for (const item of value) yield* stringsIn(item, key);
  else if (value && typeof value === "object") {
    for (const [innerKey, item] of Object.entries(value)) {
      if (LOOKS_LIKE_PATH.test(innerKey)) yield ["", innerKey];
      yield* stringsIn(item, innerKey);
    }
  }
}
