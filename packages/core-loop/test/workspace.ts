import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { builtinTools, type ToolContext } from "@mini-hermes/core-loop";
import { environmentWithoutKeys } from "@mini-hermes/core-loop/parts";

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

export const hex = (text: string) => Buffer.from(text.replaceAll(" ", ""), "hex");
export const utf16 = (text: string) => Buffer.from(text, "utf16le");
export const latin1 = (text: string) => Buffer.from(text, "latin1");
export const PNG = hex("89504e470d0a1a0a 0000000d 49484452 00000001");
/** 中文 */
export const GBK = hex("d6d0 cec4");
