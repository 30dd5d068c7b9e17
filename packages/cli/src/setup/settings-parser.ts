/** Parses the settings file. An error gives the line and the setting, but never the text, which may hold a key. */
import { dirname } from "node:path";
import { ConfigError } from "@mini-hermes/five-module";
import { findNodeAtLocation, getNodeValue, parseTree, printParseErrorCode, visit } from "jsonc-parser";
import { z } from "zod";
import { type Settings, settingsSchema, VERSION } from "./settings-schema.ts";

/** The parser is recursive, so a file that is nested thousands deep would overflow the stack. */
const MAX_DEPTH = 100;
const JSON_OPTIONS = { allowTrailingComma: true, allowEmptyContent: true };

export function parseSettings(text: string, path: string): Settings {
  const at = (offset = 0): string => `${path}, line ${text.slice(0, offset).split("\n").length}`;
  checkSyntax(text, at);
  const tree = parseTree(text, [], JSON_OPTIONS);
  if (!tree) return {};

  const value = getNodeValue(tree);
  if (value?.version > VERSION) {
    throw new ConfigError(
      `${path} has version ${value.version}, and this program reads ${VERSION}. Update mini-hermes.`,
    );
  }

  const parsed = settingsSchema(dirname(path)).safeParse(value);
  if (parsed.success) return parsed.data;

  const mistakes = parsed.error.issues.map((issue) => {
    const unknownKey = issue.code === "unrecognized_keys" ? issue.keys.slice(0, 1) : [];
    const keys = [...issue.path, ...unknownKey] as (string | number)[];
    const problem = issue.message.replace(/^Invalid input: /, "");
    return `${at(findNodeAtLocation(tree, keys)?.offset)}: ${z.core.toDotPath(keys) || "the file"}: ${problem}.`;
  });
  throw new ConfigError(mistakes.join("\n"));
}

/** Also refuses a key that appears twice in one object. A JSON parser would silently use only the later value. */
function checkSyntax(text: string, at: (offset: number) => string): void {
  /** The keys met so far in each object or list that is open. */
  const open: Set<string>[] = [];
  function refuse(offset: number, problem: string): never {
    throw new ConfigError(`${at(offset)}: ${problem}.`);
  }
  function enter(offset: number): void {
    open.push(new Set());
    if (open.length > MAX_DEPTH)
      refuse(offset, `this is nested more than ${MAX_DEPTH} deep. Remove the extra brackets`);
  }
  const leave = (): void => void open.pop();
  function onObjectProperty(key: string, offset: number): void {
    if (open.at(-1)?.has(key)) refuse(offset, `"${key}" is set twice. Keep one of them`);
    open.at(-1)?.add(key);
  }
  function onError(code: number, offset: number): void {
    const problem = printParseErrorCode(code).replace(/(?<=.)[A-Z]/g, " $&");
    refuse(offset, `this is not valid JSON (${problem.toLowerCase()}). Correct that line`);
  }
  const brackets = { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave };
  visit(text, { ...brackets, onObjectProperty, onError }, JSON_OPTIONS);
}
