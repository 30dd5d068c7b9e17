/**
 * A tool that declares no effects, such as one from an MCP server, could do anything to a path that
 * it is given. So every argument that names a path needs all three rights, however deep it is nested.
 */
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { type Call, resolvePath } from "@mini-hermes/five-module/layer";
import type { Need } from "./need.ts";
import { commandNeeds } from "./shell/command-needs.ts";

const PATH_KEY = /path|file|dir|folder|source|src|dest|target|output|cwd/i;
const FOLDER_KEY = /cwd|dir|folder/i;
const COMMAND_KEY = /^(command|cmd|script)$/i;
const LIKE_A_PATH = /^(?!\w+:\/\/)\S*(\/|\.\w+$)/;
const LONGEST_PATH = 4096;

export function argumentNeeds({ name, args, command, session: { cwd } }: Call): Need[] {
  const hint = `${name} does not say what it does with a path, so it needs all three rights. Try a built-in tool.`;

  return [...strings(args, "")].flatMap(([key, text]): Need[] => {
    // What went into a declared command is judged there, where `pytest a.py` needs no W.
    if (command?.includes(text) && !FOLDER_KEY.test(key)) return [];
    if (COMMAND_KEY.test(key)) return commandNeeds(text, cwd);
    if (!text || text.length > LONGEST_PATH || /[\n\0]/.test(text)) return [];

    const given = /^file:\//i.test(text) ? fileURLToPath(text.replace(/^file:\/\/[^/]*/i, "file://")) : text;
    const path = resolvePath(cwd, given);
    if (!PATH_KEY.test(key) && !LIKE_A_PATH.test(given) && !existsSync(path)) return [];
    // Many tools are told where the project is. If one moves it, the rule book notices.
    return [{ path, rights: "RWX", hint, shallow: path === "/" || `${cwd}/`.startsWith(`${path}/`) }];
  });
}

/** Each string with the key that holds it. A key can be a path too, as in `{ "a.txt": "content" }`. */
function* strings(value: unknown, key: string): Generator<[key: string, text: string]> {
  if (typeof value === "string") yield [key, value];
  else if (Array.isArray(value)) for (const item of value) yield* strings(item, key);
  else if (value && typeof value === "object") {
    for (const [inner, item] of Object.entries(value)) {
      if (LIKE_A_PATH.test(inner)) yield ["", inner];
      yield* strings(item, inner);
    }
  }
}
