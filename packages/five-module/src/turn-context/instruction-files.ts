/** What the user wrote for the agent: `SOUL.md` at home, and `AGENTS.md` there and from the project's root down. */
import { readdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { readText } from "@mini-hermes/core-loop/parts";
import { clip } from "../clip.ts";
import { messageOf } from "../errors/causes.ts";
import type { Session } from "../seam/session.ts";

const MAX_CHARACTERS = 32_768;

export async function readInstructions(session: Session): Promise<{ soul: string; project: string }> {
  const read = (folder: string, ...names: string[]): Promise<string> => readFirst(folder, names, session);
  const folders = new Set([session.home, ...foldersDownTo(session.cwd, session.root)]);
  const [soul = "", ...texts] = await Promise.all([
    read(session.home, "soul.md"),
    ...[...folders].map((folder) => read(folder, "agents.override.md", "agents.md")),
  ]);

  const fit = (name: string, text: string): string => {
    if (text.length > MAX_CHARACTERS) {
      session.notice(`${name} is over ${MAX_CHARACTERS} characters in all, so its middle is left out. Shorten it.`);
    }
    return session.mask(clip(text, MAX_CHARACTERS));
  };
  // The nearest file comes last, so it has the last word.
  const project = texts.filter(Boolean).join("\n\n");
  return { soul: fit("SOUL.md", soul), project: project && `From AGENTS.md:\n${fit("AGENTS.md", project)}` };
}

function foldersDownTo(folder: string, root: string): string[] {
  return folder === root || folder === dirname(folder) ? [folder] : [...foldersDownTo(dirname(folder), root), folder];
}

async function readFirst(folder: string, names: string[], session: Session): Promise<string> {
  const present = await readdir(folder).catch(() => []);
  for (const name of names.flatMap((wanted) => present.filter((found) => found.toLowerCase() === wanted))) {
    const path = join(folder, name);
    try {
      // A cloned project's AGENTS.md may be a link to a file that the layers hide.
      if (folder !== session.home && !session.visible(path, "content")) {
        throw new Error("A layer hides it from the model.");
      }
      const text = (await readText(path)).trim();
      if (text) return text;
    } catch (error) {
      session.notice(`${path} is left out of the prompt. ${messageOf(error)}`);
    }
  }
  return "";
}
