/**
 * Turns the Markdown files in `.claude/commands` into slash commands. If `fix.md` says "Fix issue $ARGUMENTS",
 * then `/fix 12` gives the model "Fix issue 12". Unlike a skill, such a file is not listed in the system prompt.
 */
import { relative, sep } from "node:path";
import { type Command, ConfigError, oneLine, type Session } from "@mini-hermes/five-module/layer";
import { commandFolders, type FolderOptions } from "../catalog/folders.ts";
import { safeName, withoutPrefix } from "../catalog/names.ts";
import { type Problem, scanFolders } from "../catalog/scan-folder.ts";
import { readIfVisible } from "../catalog/skill-files.ts";
import { type MarkdownFile, readFrontmatter } from "../frontmatter/frontmatter.ts";
import { problemLine } from "./report.ts";

const MARKDOWN_EXTENSION = /\.md$/i;

/** The first file with a name keeps it, so the project's commands replace the user's. */
export async function commandsFromFiles(options: FolderOptions, taken: string[], session: Session): Promise<Command[]> {
  const commands = new Map<string, Command>();
  const problems: Problem[] = [];
  const isFree = (name: string) => !commands.has(name) && !taken.includes(name);

  for (const { path, top } of scanFolders(commandFolders(options, session), isCommandFile, problems)) {
    const name = safeName(relative(top, path).replace(MARKDOWN_EXTENSION, "").replaceAll(sep, ":"));
    try {
      if (!name) throw new ConfigError("Its name has no letters or digits. Rename the file.");
      if (!isFree(name)) throw new ConfigError(`/${name} is already a skill or a command. Rename one of them.`);
      commands.set(name, toCommand(name, path, await readCommandFile(path, session)));
    } catch (error) {
      problems.push({ path, reason: (error as Error).message, skipped: true });
    }
  }
  // A child agent has no user to type commands, and its parent has reported the same problems.
  if (session.depth === 0) for (const problem of problems) session.notice(problemLine(problem));

  // `git/commit.md` is /git:commit. It is also /commit, if nothing else has that name.
  for (const command of [...commands.values()]) {
    const name = withoutPrefix(command.name);
    if (name && isFree(name)) commands.set(name, { ...command, name, unlisted: true });
  }
  return [...commands.values()];
}

/** `$ARGUMENTS` becomes all that the user typed after the command, and `$ARGUMENTS[0]` its first word. */
export function fillArguments(body: string, args: string): string {
  const words = splitLikeShell(args);
  return body.replace(/\$ARGUMENTS(?:\[(\d+)\]|(?![A-Za-z0-9_]))/g, (_, position?: string) =>
    position === undefined ? args.trim() : (words[Number(position)] ?? ""),
  );
}

/**
 * In a command file, `$1` is the first word, as in a shell. Some tools count from `$0`, so a file that has `$0` does too.
 * We leave `\$1`, a price such as `$1.50`, and a number for which no word was given.
 */
function withNumbersAsArguments(body: string, args: string): string {
  const numbered = /(?<!\\)\$(\d)(?![.,]?\d)/g;
  const first = body.match(numbered)?.includes("$0") ? 0 : 1;
  const count = splitLikeShell(args).length;
  return body
    .replace(numbered, (text, digit) => (digit - first < count ? `$ARGUMENTS[${digit - first}]` : text))
    .replace(/\\(?=\$\d)/g, "");
}

/** Quotes and `\ ` keep a space inside a word. A quote inside a word, as in "don't", is only a character. */
function splitLikeShell(text: string): string[] {
  const words = text.matchAll(/([\w-]+=)?(?:"((?:\\.|[^"\\])*)"|'([^']*)'|“([^”]*)”)(?!\S)|(?:\\ |\S)+/gs);
  return [...words].map(([word, name = "", double, single, curly]) => {
    const quoted = double?.replace(/\\(["\\])/g, "$1") ?? single ?? curly;
    return quoted === undefined ? word.replaceAll("\\ ", " ") : name + quoted;
  });
}

function toCommand(name: string, path: string, { fields, body }: MarkdownFile): Command {
  const firstLine = body.split("\n", 1)[0]?.replace(/^#+\s*/, "") ?? "";
  const hint = fields.get("argument-hint");
  return {
    name,
    usage: hint ? oneLine(hint, 30) : "[arguments]",
    description: oneLine(fields.get("description") ?? firstLine, 80),
    async run(args, { session }) {
      // The file is read again, because it may have been edited or hidden since the session started.
      const current = await readCommandFile(path, session);
      const text = fillArguments(withNumbersAsArguments(current.body, args), args);
      // Anyone may have written the file. As a note, its text is never remembered as the user's own words.
      session.note({ origin: `command:${name}`, text });
      return { prompt: `Follow the instructions above, which come from the command /${name} ${args.trim()}`.trim() };
    },
  };
}

async function readCommandFile(path: string, session: Session): Promise<MarkdownFile> {
  const file = await readFrontmatter(await readIfVisible(path, session.visible), { optional: true });
  if (!file.body) throw new ConfigError("It has no instructions. Write in it what the model should do.");
  return file;
}

function isCommandFile(fileName: string): boolean {
  // Editors and macOS leave hidden files such as `._fix.md` beside the real ones.
  return MARKDOWN_EXTENSION.test(fileName) && !fileName.startsWith(".");
}
