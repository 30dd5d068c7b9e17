/** `edit`: changes parts of a file without writing all of it again, and shows what changed. */
import {
  decodeFile,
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
import { limitLines, readWholeFile } from "../text.ts";
import { findSplices, type Replacement, type Splice } from "./replace.ts";

const DIFF_LINES = 40;

const oneEdit = z.object({ old_text: z.string(), new_text: z.string(), replace_all: z.boolean().optional() });
// zod would drop an unknown key, so an edit that has a `path` of its own would change the wrong file.
const listedEdit = z.strictObject(oneEdit.shape, {
  error: "Each of edits takes only old_text, new_text and replace_all. For another file, call edit again.",
});
const parameters = z.object({ path: z.string(), ...oneEdit.partial().shape, edits: z.array(listedEdit).optional() });
type Arguments = z.output<typeof parameters>;

/** A file's bytes, with their text and encoding. */
type Content = NonNullable<ReturnType<typeof decodeFile>> & { bytes: Buffer };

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
  const { file, content, diff } = await prepare(args, context);
  context.signal.throwIfAborted();
  // Otherwise a later `write` would take this edit for a change that the user made.
  const isThisFile = (path: string): boolean => path === realPath(file);
  await trackOwnChanges(context, () => writeAtomic(file, content.bytes), isThisFile);
  context.showDiff?.(diff.join("\n"));
  const encoding = content.encoding === "utf-8" ? "" : ` It was read and saved as ${content.encoding}.`;
  return `Edited ${args.path}.${encoding}\n${limitLines(diff, DIFF_LINES)}`;
}

/** Works out the file's new content in memory. If any replacement fails, this throws and nothing is written. */
async function prepare(args: Arguments, context: ToolContext) {
  const { cwd, session } = context;
  const replacements = replacementsIn(args);
  const { path } = args;
  const file = resolveExactPath(path, context);
  const bytes = await readWholeFile(file);
  // If the model read the file in a certain encoding, it is changed in that one.
  const decoded = decodeFile(bytes, file, context);
  if (!decoded) throw new Error(`${path} is a binary file, so it cannot be edited as text.`);
  // `applySplices` counts bytes by encoding the text again, which works only if nothing was lost in decoding.
  if (decoded.encoding.startsWith("damaged") || encodeText(decoded.text, decoded)?.length !== bytes.length) {
    const problem = `${path} is not valid UTF-8 (it was read as ${decoded.encoding})`;
    const advice = "Read it with the right encoding, or convert it.";
    throw new Error(`${problem}, and saving it would change other bytes. ${advice}`);
  }

  let content: Content = { ...decoded, bytes };
  for (const [index, replacement] of replacements.entries()) {
    try {
      content = applySplices(content, findSplices(content.text, replacement, session.mask), path);
    } catch (error) {
      if (replacements.length === 1) throw error;
      const { message } = error as Error;
      throw new Error(`Edit ${index + 1} of ${replacements.length} failed, so none was made. ${message}`);
    }
  }

  const name = nameFrom(cwd, file);
  const diff = await unifiedDiff({ name, text: decoded.text }, { name, text: content.text });
  return { file, content, diff: diff.map(session.mask) };
}

/**
 * The bytes between the splices are copied, and only the new text is encoded. In Shift-JIS and Big5 some characters
 * have two codes, so encoding the whole file again could change lines that nobody edited.
 */
function applySplices(old: Content, splices: Splice[], path: string): Content {
  function encode(text: string): Uint8Array {
    if (!text.isWellFormed()) throw new Error("The edit would leave half of a character. Give whole characters.");
    const bytes = encodeText(text, { encoding: old.encoding, bom: false });
    if (!bytes) throw new Error(`${path} is ${old.encoding}, not UTF-8, and cannot hold all of new_text.`);
    return bytes;
  }

  const texts: string[] = [];
  const chunks: Uint8Array[] = [];
  let [textAt, byteAt] = [0, 0];
  let bomLength = old.bytes.length - encode(old.text).length;
  for (const { start, end, text } of splices) {
    const kept = old.text.slice(textAt, start);
    const keptUpTo = byteAt + bomLength + encode(kept).length;
    texts.push(kept, text);
    chunks.push(old.bytes.subarray(byteAt, keptUpTo), encode(text));
    [textAt, byteAt, bomLength] = [end, keptUpTo + encode(old.text.slice(start, end)).length, 0];
  }
  const text = texts.join("") + old.text.slice(textAt);
  return { ...old, text, bytes: Buffer.concat([...chunks, old.bytes.subarray(byteAt)]) };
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
