// #from code-tools
/** Tools for a project that is too large to read whole: one finds a place in the code, and the other changes it. */
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { z } from "zod";
import { defineTool, type Tool } from "./tools.ts";

const MAX_SEARCHED_BYTES = 1_000_000;

const edit = defineTool({
  name: "edit",
  description: "Replace one piece of a file. `old` must be copied exactly from the file, and occur there only once.",
  parameters: z.object({ path: z.string(), old: z.string().min(1), new: z.string() }),
  // #from approval
  effects: ({ path }) => [
    { access: "R", path: resolve(path) },
    { access: "W", path: resolve(path) },
  ],
  // #end
  run(args) {
    const file = resolve(args.path);
    // `fatal` refuses a file that is not UTF-8, because saving it would damage its other characters.
    const text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readFileSync(file));
    // Models write \n, even for a file whose lines end with \r\n.
    const usesCrlf = text.includes("\r\n") && !/(?<!\r)\n/.test(text);
    const withLineEndings = (piece: string) => (usesCrlf ? piece.replace(/\r?\n/g, "\r\n") : piece);

    const old = withLineEndings(args.old);
    const start = text.indexOf(old);
    if (start < 0) throw new Error("`old` is not in the file. Read the file again, and copy the text exactly.");
    if (start !== text.lastIndexOf(old)) throw new Error("`old` occurs more than once. Add the lines around it.");
    writeFileSync(file, text.slice(0, start) + withLineEndings(args.new) + text.slice(start + old.length));
    return `Edited ${args.path}.`;
  },
});

const search = defineTool({
  name: "search",
  description: "Find the lines that contain `text`, which is not a regular expression, in a folder or a file.",
  parameters: z.object({ text: z.string().min(1), path: z.string().default(".") }),
  effects: ({ path }) => [{ access: "R", path: resolve(path) }], // #from approval
  // #before path-rules: run({ text, path }) {
  run({ text, path }, { isHidden }) {
    const found: string[] = [];
    for (const file of listFiles(resolve(path))) {
      if (isHidden(file)) continue; // #from path-rules
      if (statSync(file).size > MAX_SEARCHED_BYTES) continue;
      for (const [index, line] of readFileSync(file, "utf8").split(/\r?\n/).entries()) {
        if (line.includes(text)) found.push(`${relative(".", file)}:${index + 1}: ${line.slice(0, 200)}`);
      }
    }
    return found.join("\n").toWellFormed() || "No line contains that text.";
  },
});

export const SEARCH_AND_EDIT_TOOLS: Tool[] = [edit, search];

/** Leaves out installed packages, names that start with a dot, and symbolic links, which could lead anywhere. */
function listFiles(path: string): string[] {
  if (statSync(path).isFile()) return [path];
  return readdirSync(path, { withFileTypes: true })
    .filter((entry) => entry.isFile() || entry.isDirectory())
    .filter(({ name }) => !name.startsWith(".") && name !== "node_modules")
    .flatMap(({ name }) => listFiles(join(path, name)));
}
