/** One huge result would fill the window, or be refused outright. It goes to a file, and the model gets its ends. */
import { createHash } from "node:crypto";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { clip } from "../clip.ts";
import { messageOf } from "../errors/causes.ts";
import type { Session } from "../seam/session.ts";

export const RESULTS_FOLDER = "results";

/** Above what `read` returns, so that reading a saved result does not save it again. */
const MAX_CHARACTERS = 100_000;
const PREVIEW_CHARACTERS = 4_000;

export async function saveIfOversized(text: string, session: Session): Promise<string> {
  if (text.length <= MAX_CHARACTERS) return text;
  try {
    const folder = join(session.dir, RESULTS_FOLDER);
    const path = join(folder, `${createHash("sha1").update(text).digest("hex").slice(0, 12)}.txt`);
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await writeFile(path, text, { mode: 0o600 });
    return clip(text, PREVIEW_CHARACTERS, `The whole result is in ${path} (read or search it there).`);
  } catch (error) {
    return clip(text, PREVIEW_CHARACTERS, `They could not be saved (${messageOf(error)}). Ask for less.`);
  }
}
