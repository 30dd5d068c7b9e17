/** A framework's tool has no place to say what it touches, so the user says it in the adapter's `effects` option. */
import type { Effect, Tool } from "@mini-hermes/five-module/layer";

/**
 * What one tool touches. Name the arguments that hold a path or a shell command, or compute the paths in a function.
 *
 *     { from: "R", to: "W" }     reads one path and writes another
 *     { line: "command" }        runs a shell command
 *     {}                         changes nothing, and reads no file
 *     ({ id }: { id: string }) => [{ path: `notes/${id}.md`, access: "W" }]
 */
export type DeclaredEffects = Record<string, Effect["access"] | "command"> | ((args: never) => Effect[]);

/** What guards get to know about one call. Without `effects`, they assume that it may touch anything. */
export function describeCall(declared: DeclaredEffects, args: Record<string, unknown>): Partial<Tool> {
  if (typeof declared === "function") return { effects: () => declared(args as never) };
  const named = Object.entries(declared);
  const commands = named.filter(([, access]) => access === "command").map(([name]) => args[name]);
  // A list could be the words of one command or several commands, so only text counts.
  if (commands.length > 0) return commands.every(isText) ? { command: () => commands.join("\n") } : {};

  const effects = named.flatMap(([name, access]) => [args[name]].flat().map((path) => ({ path, access })));
  // If the model left an argument out, the tool uses a default path that we do not know.
  return effects.every(isEffect) ? { effects: () => effects } : {};
}

const isText = (value: unknown): boolean => typeof value === "string";

function isEffect(effect: { path: unknown; access: string }): effect is Effect {
  return isText(effect.path) && ["R", "W", "X"].includes(effect.access);
}
