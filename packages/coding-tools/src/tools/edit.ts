/** `edit`: change a part of a file without writing all of it again, and show what changed. */
import { encodeText, resolvePath, type ToolContext, tool, writeAtomic } from "@mini-hermes/five-module/layer";
import { z } from "zod";
import { nameFrom } from "../paths.ts";
import { clip } from "./clip.ts";
import { replaceOnce } from "./replace.ts";
import { openText } from "./text-file.ts";
import { unifiedDiff } from "./unified-diff.ts";

const DIFF_LINES = 40;
const parameters = z.object({ path: z.string(), old_text: z.string(), new_text: z.string() });

let lastEdit: Promise<unknown> = Promise.resolve();

export const edit = tool({
  name: "edit",
  description: "Replace old_text, which must match exactly one place in the file. Prefer this to write.",
  parameters,
  // It reads too: the diff and a miss both show the file's lines.
  effects: ({ path }) => [
    { path, access: "R" },
    { path, access: "W" },
  ],
  run(args, context) {
    // Child agents work side by side. If two read a file before either saved it, one edit would be lost.
    const result = lastEdit.then(() => editFile(args, context));
    lastEdit = result.catch(() => {});
    return result;
  },
});

async function editFile(
  { path, old_text: oldText, new_text: newText }: z.output<typeof parameters>,
  { cwd, signal, session }: ToolContext,
): Promise<string> {
  if (!oldText) throw new Error("old_text is empty. To create or replace a whole file, use write.");
  const file = resolvePath(cwd, path);
  const { bytes, decoded } = await openText(file);
  if (!decoded) throw new Error(`${path} is a binary file, so it cannot be edited as text.`);
  // If the text does not give back the very same bytes, saving it would damage lines that nobody touched.
  if (!bytes.equals(encodeText(decoded.text, decoded) ?? Buffer.alloc(0))) {
    throw new Error(`${path} is not valid UTF-8, and saving it would damage it. Convert it first, as with iconv.`);
  }

  const text = replaceOnce(decoded.text, oldText, newText, session.mask);
  if (!text.isWellFormed()) throw new Error("The edit would leave half of a character. Give whole characters.");
  const edited = encodeText(text, decoded);
  if (!edited) throw new Error(`${path} is ${decoded.encoding}, not UTF-8, and cannot hold all of new_text.`);
  signal.throwIfAborted();
  await writeAtomic(file, edited);

  const name = nameFrom(cwd, file);
  const changes = await unifiedDiff({ name, text: decoded.text }, { name, text });
  return `Edited ${path}.\n${clip(changes.map(session.mask), DIFF_LINES)}`;
}
