/** Runs a command for `bash`, and explains a failure that may come from a variable that the command did not get. */
import { basename } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { knownKeys } from "../provider/keys.ts";
import { type SeenOptions, trackOwnChanges } from "./seen-files.ts";
import { runShell, type ShellOptions } from "./shell.ts";

/** Later steps pass `markFailed`, to show the user that the command failed although the tool worked. */
export async function runCommand(
  command: string,
  seconds: number,
  options: ShellOptions & SeenOptions & { markFailed?(): void },
): Promise<{ output: string; exitCode: number; timedOut: boolean; notes: string[] }> {
  // The user may save a file while a long command runs, so only files that the command names count as its own work.
  const words = new Set(command.split(/[\s/'"`=<>|;&(),]+/));
  const isNamed = (path: string): boolean => words.has(basename(path));
  const run = () => runShell(command, options, { timeoutMs: seconds * 1000 });
  const result = await trackOwnChanges(options, run, isNamed, { mayConvert: true });

  const output = stripVTControlCharacters(result.output).replace(/\n$/, "");
  if (options.signal.aborted && !result.timedOut) return { ...result, output, notes: [] };
  const failed = result.timedOut || result.exitCode !== 0;
  if (failed) options.markFailed?.();
  return { ...result, output, notes: describeWithheld(command, output, failed, options.env()) };
}

/** Names the environment variables that the command did not get, if that may explain what happened. */
function describeWithheld(command: string, output: string, failed: boolean, given: NodeJS.ProcessEnv): string[] {
  const withheld = Object.keys(process.env).filter((name) => process.env[name] && !(name in given));
  const providerKeys = knownKeys();
  const holdsProviderKey = (name: string): boolean => providerKeys.some((key) => process.env[name]?.includes(key));
  const mentions = (text: string, name: string): boolean => text.includes(name) && text.split(/\W+/).includes(name);

  const passable = withheld
    .filter((name) => !holdsProviderKey(name))
    .filter((name) => failed || mentions(command, name) || mentions(output, name));
  // Every user has a provider key, so listing it after every failure would only be noise.
  const neverPassed = withheld
    .filter(holdsProviderKey)
    .filter((name) => mentions(output, name) || (failed && mentions(command, name)));

  const notes: string[] = [];
  if (passable.length) {
    notes.push(`Withheld from commands: ${passable.join(", ")}. If one is needed, the user can list it in passEnv.`);
  }
  if (neverPassed.length) notes.push(`Withheld from commands: ${neverPassed.join(", ")}, a model provider's key.`);
  return notes;
}
