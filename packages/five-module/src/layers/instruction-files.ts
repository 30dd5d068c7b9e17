/**
 * Reads what the user wrote for the agent: `SOUL.md` in their home folder, and `AGENTS.md` there and in the project.
 *
 * The files from the project's root down to the working folder go into the system prompt. A file in any other folder
 * of the project is sent as a note, the first time that a tool touches that folder.
 */
import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, dirname, join, sep } from "node:path";
import { clip, readText, realPath, resolvePath } from "@mini-hermes/core-loop/parts";
import { messageOf } from "../base/errors.ts";
import type { Layer } from "../layer-hooks.ts";
import type { Session } from "../types/session.ts";

const MAX_CHARACTERS = 32_768;
/** In each folder, only the first of these that has any text is used. Letter case does not matter. */
const FILE_NAMES = ["agents.override.md", "agents.md", "claude.md", ".claude/claude.md"];
/** One person's additions, which are not committed. They are read as well. */
const LOCAL_FILE_NAME = "claude.local.md";
/** `@docs/style.md` names a file to include. Code is matched too, so that an `@` inside it can be skipped. */
const IMPORT = /```[\s\S]*?```|`[^`\n]*`|(?<!\S)@(\S*[^\s.,;:)])/g;

type Reader = Pick<Session, "home" | "root" | "visible" | "notice">;

interface InstructionFile {
  path: string;
  text: string;
}

export async function readInstructionFiles(session: Session): Promise<{ soul: string; project: string }> {
  // The home folder is the machine owner's. Another user's agent gets nothing from it.
  const isOwner = session.userId === undefined;
  const folders = new Set(isOwner ? [session.home] : []);
  if (session.hasProject) for (const folder of foldersDownTo(session.cwd, session.root)) folders.add(folder);
  const soul = isOwner ? await readFirst(session.home, ["soul.md"], session) : undefined;

  // The nearest file comes last, so that it wins where two files disagree.
  const files: InstructionFile[] = [];
  for (const folder of folders) await readFolder(folder, session, files);
  const isClaudeOnly = !files.some(({ path }) => basename(path).toLowerCase().startsWith("agents."));
  const name = isClaudeOnly ? "CLAUDE.md" : "AGENTS.md";
  const project = files.map(({ text }) => text).join("\n\n");
  return {
    soul: fitToLimit("SOUL.md", soul?.text ?? "", session),
    project: project && `From ${name}:\n${fitToLimit(name, project, session)}`,
  };
}

/** Every agent has this layer. It sends the `AGENTS.md` of a subfolder once, when the model first works there. */
export const subfolderInstructions: Layer = {
  name: "instructions",
  async afterTool({ effects = [], session }) {
    if (!session.hasProject) return undefined;
    const inPrompt = foldersDownTo(session.cwd, session.root);
    // A dependency's instructions were not written by the user.
    const isOwn = (path: string): boolean => !path.slice(session.root.length).split(sep).includes("node_modules");
    const paths = effects.map(({ realPath }) => realPath).filter((path) => path.startsWith(session.root + sep));
    const folders = new Set(paths.flatMap((path) => foldersDownTo(path, session.root)).filter(isOwn));
    // A subfolder is looked at after every call that touches it, so a notice would be repeated each time.
    const quietReader = { home: session.home, root: session.root, visible: session.visible, notice: () => {} };

    for (const folder of folders) {
      const origin = `instructions:${folder}`;
      // The CLAUDE.md in `.claude` belongs to the folder above.
      if (basename(folder) === ".claude" || inPrompt.includes(folder) || session.hasNote(origin)) continue;
      const found = await readFolder(folder, quietReader, []);
      // The call may have read that very file, and a parallel call may have sent it while we were reading.
      const files = found.filter(({ path }) => !paths.includes(path));
      if (!files[0] || session.hasNote(origin)) continue;
      const text = fitToLimit(files[0].path, files.map((file) => file.text).join("\n\n"), session);
      session.note({ origin, text: `From ${files[0].path}, for work in that folder:\n${text}`, pinned: true });
    }
    return undefined;
  },
};

function foldersDownTo(folder: string, root: string): string[] {
  if (folder === root || folder === dirname(folder)) return [folder];
  return [...foldersDownTo(dirname(folder), root), folder];
}

/** Adds a folder's instructions to `files`, together with the files that they import. */
async function readFolder(folder: string, reader: Reader, files: InstructionFile[]): Promise<InstructionFile[]> {
  // A cloned project must not be able to send the provider a file such as ~/.ssh/id_rsa.
  const boundary = folder === reader.home ? undefined : reader.root;

  async function add(file: InstructionFile | undefined): Promise<void> {
    if (!file || files.some(({ path }) => realPath(path) === realPath(file.path))) return;
    files.push(file);
    for (const [, written] of file.text.matchAll(IMPORT)) {
      const path = written && resolvePath(dirname(file.path), written);
      // A word such as `@alice` or `@types/node` names no file.
      if (path && existsSync(path)) await add(await readFile(path, reader, boundary));
    }
  }
  const present = await listFolder(folder);
  await add(await readFirst(folder, FILE_NAMES, reader, present));
  await add(await readFirst(folder, [LOCAL_FILE_NAME], reader, present));
  return files;
}

function listFolder(folder: string): Promise<string[]> {
  return readdir(folder).catch(() => []);
}

/** `listed` is the folder's content, if the caller has it. A name may also lie in a subfolder, as in `.claude/`. */
async function readFirst(
  folder: string,
  names: string[],
  reader: Reader,
  listed?: string[],
): Promise<InstructionFile | undefined> {
  const inFolder = listed ?? (await listFolder(folder));
  for (const name of names) {
    const subfolder = dirname(name);
    if (subfolder !== "." && !inFolder.includes(subfolder)) continue;
    const parent = join(folder, subfolder);
    const present = subfolder === "." ? inFolder : await listFolder(parent);
    for (const found of present.filter((each) => each.toLowerCase() === basename(name))) {
      const file = await readFile(join(parent, found), reader);
      if (file) return file;
    }
  }
  return undefined;
}

async function readFile(path: string, reader: Reader, boundary?: string): Promise<InstructionFile | undefined> {
  try {
    if (boundary && !realPath(path).startsWith(boundary + sep)) throw new Error("It is outside the project.");
    // In a cloned project, AGENTS.md may be a symbolic link to a file that the layers hide.
    if (dirname(path) !== reader.home && !reader.visible(path, "content")) {
      throw new Error("A layer hides it from the model.");
    }
    const text = (await readText(path)).trim();
    return text ? { path, text } : undefined;
  } catch (error) {
    reader.notice(`${path} is left out of the prompt. ${messageOf(error)}`);
    return undefined;
  }
}

function fitToLimit(name: string, text: string, session: Session): string {
  if (text.length > MAX_CHARACTERS) {
    session.notice(`${name} is over ${MAX_CHARACTERS} characters in all, so its middle is left out. Shorten it.`);
  }
  return clip(session.mask(text), MAX_CHARACTERS);
}
