/**
 * Reads what the user wrote for the agent: `SOUL.md` in their home folder, and `AGENTS.md` there and in the project.
 *
 * The files from the project's root down to the working folder go into the system prompt. A file in any other folder
 * of the project is sent as a note, the first time that a tool touches that folder.
 */
import { readdir } from "node:fs/promises";
import { basename, dirname, join, sep } from "node:path";
import { clip, readText } from "@mini-hermes/core-loop/parts";
import { messageOf } from "../base/errors.ts";
import type { Layer } from "../layer-hooks.ts";
import type { Session } from "../types/session.ts";

const MAX_CHARACTERS = 32_768;
/** In each folder, only the first of these that has any text is used. Letter case does not matter. */
const FILE_NAMES = ["agents.override.md", "agents.md", "claude.md"];

interface InstructionFile {
  path: string;
  text: string;
}

export async function readInstructionFiles(session: Session): Promise<{ soul: string; project: string }> {
  // The home folder is the machine owner's. Another user's agent gets nothing from it.
  const isOwner = session.userId === undefined;
  const folders = new Set(isOwner ? [session.home] : []);
  if (session.hasProject) for (const folder of foldersDownTo(session.cwd, session.root)) folders.add(folder);
  const [soul, ...found] = await Promise.all([
    isOwner ? readFirst(session.home, ["soul.md"], session) : undefined,
    ...[...folders].map((folder) => readFirst(folder, FILE_NAMES, session)),
  ]);

  // The nearest file comes last, so that it wins where two files disagree.
  const files = found.filter((file) => file !== undefined);
  const isClaudeOnly = files.every(({ path }) => basename(path).toLowerCase() === "claude.md");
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

    for (const folder of folders) {
      const origin = `instructions:${folder}`;
      if (inPrompt.includes(folder) || session.hasNote(origin)) continue;
      const file = await readFirst(folder, FILE_NAMES, session, { quiet: true });
      // The call may have read that very file, and a parallel call may have sent it while we were reading.
      if (!file || paths.includes(file.path) || session.hasNote(origin)) continue;
      const text = `From ${file.path}, for work in that folder:\n${fitToLimit(file.path, file.text, session)}`;
      session.note({ origin, text, pinned: true });
    }
    return undefined;
  },
};

function foldersDownTo(folder: string, root: string): string[] {
  if (folder === root || folder === dirname(folder)) return [folder];
  return [...foldersDownTo(dirname(folder), root), folder];
}

async function readFirst(
  folder: string,
  names: string[],
  session: Session,
  { quiet = false } = {},
): Promise<InstructionFile | undefined> {
  const present = await readdir(folder).catch(() => []);
  for (const name of names.flatMap((wanted) => present.filter((found) => found.toLowerCase() === wanted))) {
    const path = join(folder, name);
    try {
      // In a cloned project, AGENTS.md may be a symbolic link to a file that the layers hide.
      if (folder !== session.home && !session.visible(path, "content")) {
        throw new Error("A layer hides it from the model.");
      }
      const text = (await readText(path)).trim();
      if (text) return { path, text };
    } catch (error) {
      if (!quiet) session.notice(`${path} is left out of the prompt. ${messageOf(error)}`);
    }
  }
  return undefined;
}

function fitToLimit(name: string, text: string, session: Session): string {
  if (text.length > MAX_CHARACTERS) {
    session.notice(`${name} is over ${MAX_CHARACTERS} characters in all, so its middle is left out. Shorten it.`);
  }
  return clip(session.mask(text), MAX_CHARACTERS);
}
