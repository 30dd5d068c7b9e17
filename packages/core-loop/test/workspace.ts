import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { builtinTools, type ToolContext } from "@mini-hermes/core-loop";
import { environmentWithoutKeys } from "@mini-hermes/core-loop/parts";
import iconv from "iconv-lite";

/** A new folder that holds these files, and a way to call a built-in tool in it. */
export function workspace(files: Record<string, string | Uint8Array> = {}) {
  const cwd = mkdtempSync(join(tmpdir(), "work-"));
  const at = (path: string) => join(cwd, path);
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(at(path)), { recursive: true });
    writeFileSync(at(path), content);
  }
  const context: ToolContext = {
    cwd,
    signal: new AbortController().signal,
    env: environmentWithoutKeys,
    progress: () => {},
    visible: () => true,
    wrapCommand: (argv) => argv,
  };
  async function use(name: string, args: object = {}, changes: Partial<ToolContext> = {}) {
    const tool = builtinTools.find((each) => each.name === name);
    return (await tool?.run(tool.parse?.(args), { ...context, ...changes })) as string;
  }
  return { cwd, at, context, use };
}

/** For a test that calls several tools alike: those of the arguments that this tool has. */
export function argumentsFor(name: string, args: object) {
  const declared = builtinTools.find((each) => each.name === name)?.jsonSchema.properties as object;
  return Object.fromEntries(Object.entries(args).filter(([key]) => key in declared));
}

export const hex = (text: string) => Buffer.from(text.replaceAll(" ", ""), "hex");
export const utf16 = (text: string) => Buffer.from(text, "utf16le");
export const latin1 = (text: string) => Buffer.from(text, "latin1");
export const PNG = hex("89504e470d0a1a0a 0000000d 49484452 00000001");
/** Long enough for its encoding to be recognised. */
export const CHINESE = "这个文件是用中文写的，我们可以看到它的内容";
export const gbk = (text: string) => iconv.encode(text, "gbk");
