/**
 * `@path` and `!command`: two ways for the user to put text in front of the model without typing it.
 *
 * Both call an ordinary tool, so the guards apply as they do to the model. Both add the result as a note, not as part
 * of the user's message, so the memory layer never mistakes the text of a file for something that the user said.
 */
import { statSync } from "node:fs";
import { resolvePath } from "@mini-hermes/core-loop/parts";
import { ConfigError } from "@mini-hermes/five-module";
import type { App, CliCommand } from "../types.ts";

const MAX_ATTACHMENTS = 20;

/**
 * Matches `@path` and `@"a b"`, but not the `@` of an email address or a URL. It also matches `@'a b'` and `@a\ b`,
 * which is what terminals type for a file that is dropped on them.
 */
const MENTION = /(?<![\w@/\\.+:=-])@(?:(["'])(.{1,1000}?)\1|((?:\\ |[^\s"@]|(?<=[\w/])@){1,1000}))/g;

/** Text in backticks is code, where `@` is a decorator or a package's scope. */
const CODE = /```[\s\S]*?(?:```|$)|`[^`\n]*`/g;

/** Where a path may end before the next space: at punctuation, or where Chinese or Japanese text follows it. */
const POSSIBLE_END = /[,;:!?)\]}'#]|\.(?!\w)|(?!\p{ASCII})\p{P}|(?<=\w)[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu;

/** Attaches each file, image or folder that the text names with `@`. A path that cannot be read gets a notice. */
export async function attachMentions(text: string, { agent, flags, notice }: App, signal: AbortSignal): Promise<void> {
  const { session } = await agent.inspect();
  const mentions = new Map<string, "file" | "folder">();
  for (const [, , quoted, word = ""] of text.replace(CODE, " ").matchAll(MENTION)) {
    const candidates = quoted ? [quoted] : possiblePaths(word.replace(/\\(\W)/g, "$1"));
    const path = candidates.find((each) => kindOf(session.cwd, each));
    const shortest = candidates.at(-1) ?? "";
    if (path) mentions.set(path, kindOf(session.cwd, path) ?? "file");
    // `@alice` or `@types/node` is probably not meant as a path, but `@notes.txt` is.
    else if (quoted || /\.[a-z]\w*$/i.test(shortest)) notice(`There is no file ${shortest}, so it is not attached.`);
  }
  if (!mentions.size) return;
  if (flags.step === 1) return notice("Step 1 cannot attach files. The model can read them with its tools.");
  if (mentions.size > MAX_ATTACHMENTS) {
    throw new ConfigError(`A message can attach ${MAX_ATTACHMENTS} paths, and this one names ${mentions.size}.`);
  }

  const notes = [];
  for (const [path, kind] of mentions) {
    const { outcome, text, images } = await agent.callTool(kind === "folder" ? "ls" : "read", { path }, { signal });
    signal.throwIfAborted();
    if (outcome !== "ok") notice(`${path} is not attached. ${text}`);
    else notes.push({ origin: "attachment", text: `The user attached the ${kind} ${path}:\n${text}`, images });
  }
  // Added only now, so that an interrupted message leaves no attachments behind for the next one.
  for (const note of notes) session.note(note);
}

/** For "a.ts," this gives "a.ts," and then "a.ts". The caller takes the first one that exists. */
function possiblePaths(word: string): string[] {
  const shorter = [...word.matchAll(POSSIBLE_END)].map(({ index }) => word.slice(0, index)).reverse();
  // A final full stop ends the sentence, although "src/." would be a valid path. "@/" would be the whole disk.
  return [word, ...shorter].filter((path) => path !== "" && path !== "/" && !path.endsWith("."));
}

export function kindOf(cwd: string, path: string): "file" | "folder" | undefined {
  try {
    return statSync(resolvePath(cwd, path)).isDirectory() ? "folder" : "file";
  } catch {
    return undefined;
  }
}

/** `!command` runs the command and shows its output. The model sees both with the user's next message. */
export const shellCommand: CliCommand = {
  names: ["!"],
  description: "Run a shell command, and add its output to the conversation",
  duringTurn: "wait",
  async run(command, { agent, flags }, signal) {
    if (!command) throw new ConfigError("Put a shell command after the !, as in !git status.");
    if (flags.step === 1) throw new ConfigError("Step 1 has no !command. Use /tool bash <command>, or --step 2.");
    const { outcome, text, failed } = await agent.callTool("bash", { command }, { signal, approvedByUser: true });
    if (outcome !== "denied") {
      const { session } = await agent.inspect();
      session.note({ origin: "shell", text: session.mask(`The user ran this command:\n$ ${command}\n${text}`) });
    }
    return { text, failed: outcome !== "ok" || failed };
  },
};
