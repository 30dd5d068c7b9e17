/** Compares two versions of a text file. */
import { escapeControls } from "./display.ts";

/** Comparing can take quadratic time, and it blocks the process, so it has two limits. */
const MAX_CHANGED_LINES = 2000;
const MAX_MS = 5000;

interface Version {
  name: string;
  /** `undefined` if the file does not exist. */
  text: string | undefined;
}

/** The lines of a unified diff. There are none if the two texts are the same. */
export async function unifiedDiff(before: Version, after: Version): Promise<string[]> {
  if (before.text === after.text) return [];
  const { formatPatch, OMIT_HEADERS, structuredPatch } = await import("diff");
  const options = { context: 3, maxEditLength: MAX_CHANGED_LINES, timeout: MAX_MS };
  const patch = structuredPatch("", "", withLf(before), withLf(after), "", "", options);

  const header = [`--- ${label(before)}`, `+++ ${label(after)}`];
  if (!patch) return [...header, `(more than ${MAX_CHANGED_LINES} lines differ, or comparing them took too long)`];
  if (!patch.hunks.length) return [...header, before.text && after.text ? "(only line endings differ)" : "(empty)"];
  return [...header, ...formatPatch(patch, OMIT_HEADERS).split("\n").slice(0, -1)];
}

function withLf({ text = "" }: Version): string {
  return text.replace(/\r\n?/g, "\n");
}

function label({ name, text }: Version): string {
  return text === undefined ? "/dev/null" : escapeControls(name);
}
