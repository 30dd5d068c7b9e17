/** `edit`: changes parts of a file without writing all of it again, and shows what changed. */
import {
  encodeText,
  realPath,
  resolveExactPath,
  type ToolContext,
  tool,
  trackOwnChanges,
  unifiedDiff,
  writeAtomic,
} from "@mini-hermes/five-module/layer";
import { z } from "zod";
import { nameFrom } from "../paths.ts";
import { limitLines, openText } from "../text.ts";
import { type Replacement, replace } from "./replace.ts";

const DIFF_LINES = 40;

const oneEdit = z.object({ old_text: z.string(), new_text: z.string(), replace_all: z.boolean().optional() });
const parameters = z.object({ path: z.string(), ...oneEdit.partial().shape, edits: z.array(oneEdit).optional() });
type Arguments = z.output<typeof parameters>;

let lastEdit: Promise<unknown> = Promise.resolve();

export const edit = tool({
  name: "edit",
  description:
    "Replace old_text, which must match exactly one place unless replace_all. Or give edits: all apply, in order, or none. Prefer this to write.",
  parameters,
  // It also reads, because the diff and the error after a miss both show lines of the file.
  effects: ({ path }) => [
    { path, access: "R" },
    { path, access: "W" },
  ],
  preview: async (args, context) => (await prepare(args, context)).diff.join("\n"),
  run(args, context) {
    // Child agents work side by side. If two read a file before either saved it, one edit would be lost.
    const result = lastEdit.then(() => editFile(args, context));
    lastEdit = result.catch(() => {});
    return result;
  },
});

async function editFile(args: Arguments, context: ToolContext): Promise<string> {
  const { file, bytes, diff } = await prepare(args, context);
  context.signal.throwIfAborted();
  // Otherwise a later `write` would take this edit for a change that the user made.
  const isThisFile = (path: string): boolean => path === realPath(file);
  await trackOwnChanges(context, () => writeAtomic(file, bytes), isThisFile);
  context.showDiff?.(diff.join("\n"));
  return `Edited ${args.path}.\n${limitLines(diff, DIFF_LINES)}`;
}

/** Works out the file's new content in memory. If any replacement fails, this throws and nothing is written. */
async function prepare(args: Arguments, context: ToolContext) {
  const { cwd, session } = context;
  const replacements = replacementsIn(args);
  const { path } = args;
  const file = resolveExactPath(path, context);
  const { bytes: oldBytes, decoded } = await openText(file);
  if (!decoded) throw new Error(`${path} is a binary file, so it cannot be edited as text.`);
  // If encoding the text does not give the same bytes back, saving it would change lines that nobody edited.
  if (!oldBytes.equals(encodeText(decoded.text, decoded) ?? Buffer.alloc(0))) {
    const problem = `${path} is not valid UTF-8 (it was read as ${decoded.encoding})`;
    throw new Error(`${problem}, and saving it would change other bytes. Convert it first, as with iconv.`);
  }

  let { text } = decoded;
  for (const [index, replacement] of replacements.entries()) {
    try {
      text = replace(text, replacement, session.mask);
    } catch (error) {
      if (replacements.length === 1) throw error;
      throw new Error(
        `Edit ${index + 1} of ${replacements.length} failed, so none was made. ${(error as Error).message}`,
      );
    }
  }
  if (!text.isWellFormed()) throw new Error("The edit would leave half of a character. Give whole characters.");
  const bytes = encodeText(text, decoded);
  if (!bytes) throw new Error(`${path} is ${decoded.encoding}, not UTF-8, and cannot hold all of new_text.`);

  const name = nameFrom(cwd, file);
  const diff = await unifiedDiff({ name, text: decoded.text }, { name, text });
  return { file, bytes, diff: diff.map(session.mask) };
}

function replacementsIn({ old_text, new_text, replace_all, edits = [] }: Arguments): Replacement[] {
  if (edits.length > 0) {
    // Some models fill in every argument, so empty texts next to `edits` are not a mistake.
    if (old_text || new_text) throw new Error("Give either old_text and new_text, or edits, but not both.");
    return edits.map((each) => ({ ...each, replace_all: each.replace_all ?? replace_all }));
  }
  if (old_text === undefined || new_text === undefined) {
    throw new Error("Invalid arguments for edit: give both old_text and new_text, or a list of edits.");
  }
  return [{ old_text, new_text, replace_all }];
}
