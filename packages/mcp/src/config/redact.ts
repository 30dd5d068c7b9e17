/** A failing server tends to print its own token, and may print escape codes. Neither may be shown to the user. */
import { stripVTControlCharacters } from "node:util";
import { maskSecretShapes, SECRET_NAME } from "@mini-hermes/core-loop/secret-shapes";
import { oneLine } from "@mini-hermes/five-module/layer";

/** Shorter values, such as "1" or "true", are switches. Hiding those would garble every message. */
const SHORTEST_SECRET = 6;

export function redact(text: string, secrets: string[]): string {
  const longestFirst = secrets.filter(({ length }) => length >= SHORTEST_SECRET).sort((a, b) => b.length - a.length);
  const hidden = longestFirst.reduce((rest, secret) => rest.replaceAll(secret, "***"), stripVTControlCharacters(text));
  return oneLine(maskSecretShapes(hidden, "***"));
}

interface EntryFields {
  args?: string[];
  env?: Record<string, string>;
  url?: string;
  headers?: Record<string, string>;
}

/** The values in an entry that look like credentials. */
export function secretsIn({ args = [], env = {}, url = "", headers = {} }: EntryFields): string[] {
  const named = Object.entries(env).flatMap(([name, value]) => (SECRET_NAME.test(name) ? [value] : []));
  // A server may echo "Bearer abc" without its first word.
  const sent = Object.values(headers).flatMap((value) => [value, value.replace(/^\w+ /, "")]);
  const flagged = args.flatMap((arg, index) => {
    const [, name = "", value] = /^([\w-]+)[=:] ?(?:Bearer )?(.+)$/s.exec(arg) ?? [];
    if (value && SECRET_NAME.test(name)) return [value];
    const flag = args[index - 1] ?? "";
    return /^-[\w-]+$/.test(flag) && SECRET_NAME.test(flag) ? [arg] : [];
  });
  return [...named, ...sent, ...flagged, ...[url, ...args, ...Object.values(env)].flatMap(secretsInUrl)];
}

function secretsInUrl(text: string): string[] {
  if (!URL.canParse(text)) return [];
  const { password, search, searchParams } = new URL(text);
  return [password, search.slice(1), ...searchParams.values()];
}
