/** Decides what in a call needs the user's approval. It looks at the call's effects and command, never at its name. */
import {
  type Call,
  type Denial,
  deny,
  escapeControls,
  type ResolvedEffect,
  realPath,
  type Session,
} from "@mini-hermes/five-module/layer";
import { isInside, isPrivate, isStartupFile, nameFrom } from "../paths.ts";
import { type Command, type CommandLine, projectFolder, resolveTargets } from "./command-line.ts";
import { familyOf, filesOpenedBy, type IsFree } from "./families.ts";
import { exactRule, matchesPath, type Rule, shellOf, uncoveredCommands } from "./rules.ts";

/** One thing that needs approval. */
export interface Concern {
  reason: string;
  /** What the answer "session" would allow, in words for the user. */
  scope: string;
  /** The same as a key to remember. */
  grant: string;
  /** The rule that the answer "always" would save, if there is one. */
  rule: string | undefined;
}

const VERBS = { R: ["reads", "reading"], W: ["writes", "writing"], X: ["runs", "running"] } as const;
/** A longer line is not examined word by word. It can only be allowed exactly. */
const MAX_LINE = { characters: 4000, commands: 8 };

/**
 * `rules` are the rules that allow calls of this tool. What they cover is left out.
 * `askToRead` are the rules for paths that the user wants to be asked about, which no wildcard in a command covers.
 */
export async function concernsOf(call: Call, line: CommandLine | undefined, rules: Rule[], askToRead: Rule[]) {
  const { name, effects, session } = call;
  // For a tool that runs a command, a rule's pattern is a command and not a path.
  const isAllowed = (effect: ResolvedEffect): boolean =>
    !line && rules.some((rule) => matchesPath(rule, effect.realPath, session));
  const concerns = (effects ?? [])
    .filter((effect) => !isAllowed(effect))
    .flatMap((effect) => effectConcerns(effect, call));

  if (line) {
    concerns.push(...(await commandConcerns(line, call, rules, askToRead)));
  } else if (!effects) {
    const grant = JSON.stringify(["tool", name]);
    concerns.push({ reason: "does not say what it touches", scope: `every call of ${name}`, grant, rule: name });
  }
  return concerns;
}

function whyAsk(effect: ResolvedEffect, session: Session): string | undefined {
  if (effect.access === "X") return "a program";
  // The session's folder holds the plan and oversized results, so it is free although it lies in the agent's home.
  if (isWithin(effect, session.dir)) return undefined;
  if (effect.access === "R") return isSensitive(effect, session) ? "a sensitive path" : undefined;

  const project = projectFolder(session);
  if (!project) return "outside a project";
  if (isSensitive(effect, session)) return "a sensitive path";
  return isWithin(effect, project) ? undefined : "outside the project";
}

function effectConcerns(effect: ResolvedEffect, { name, command, session }: Call): Concern[] {
  const why = whyAsk(effect, session);
  if (!why) return [];
  const [does, doing] = VERBS[effect.access];
  const what = describePath(effect, session);
  // Both hold the real path, so neither follows a link that is later pointed elsewhere.
  const grant = JSON.stringify([effect.access, effect.realPath]);
  const path = nameFrom(realPath(session.root), effect.realPath).replace(/^~/, "./~");
  const rule = command === undefined ? exactRule(name, path) : undefined;
  return [{ reason: `${does} ${what} (${why})`, scope: `${doing} ${what}`, grant, rule }];
}

async function commandConcerns(line: CommandLine, call: Call, rules: Rule[], askToRead: Rule[]): Promise<Concern[]> {
  const { session } = call;
  const name = shellOf(call.name);
  function concern(scope: string, key: string[], rule: string | undefined): Concern {
    return { reason: "runs a shell command", scope, grant: JSON.stringify([...key, name, session.cwd]), rule };
  }
  const exactly = [concern("this exact command", ["command", line.text], exactRule(name, line.text))];
  if (line.text.length > MAX_LINE.characters) return exactly;

  // A command may write where its arguments point, so they are judged as writes.
  function isFree(path: string): boolean {
    const effect = { path, realPath: realPath(path), access: "W" } as const;
    return !whyAsk(effect, session) && !askToRead.some((rule) => matchesPath(rule, effect.realPath, session));
  }
  const uncovered = await uncoveredCommands(line, rules, isFree);
  if (!uncovered || uncovered.length > MAX_LINE.commands) return exactly;

  const isNeeded = (command: Command): boolean =>
    line.commands.length === 1 || !isCdInProject(command, session, isFree);
  const families = [...new Set(uncovered.filter(isNeeded).map((command) => familyOf(command, isFree)))];
  if (!families.every((family) => family !== undefined)) return exactly;
  return families.map((family) => concern(`${family} …`, ["family", family], `${name}(${family} *)`));
}

/** Such a `cd` needs no approval of its own. The paths of the commands after it are judged from the new folder. */
function isCdInProject(command: Command, { root }: Session, isFree: IsFree): boolean {
  const [program, target, ...more] = command.words;
  if (program?.text !== "cd" || !target?.literal || target.text.startsWith("-")) return false;
  if ([more, command.assignments, command.input, filesOpenedBy(command)].some((list) => list.length > 0)) return false;
  return resolveTargets([`${target.value}/`], command.folders).every(
    (path) => path && isInside(path, realPath(root)) && isFree(path),
  );
}

/** The guard for `restricted`. No answer and no rule overrides it. */
export function confine({ effects = [], session }: Call): Denial | undefined {
  const stray = effects.find((effect) => !isConfined(effect, session));
  return stray && deny(`${describePath(stray, session)} is outside the project, and --restricted keeps tools inside.`);
}

/** A search skips a sensitive file, unless the call names that file or its sensitive folder and so was approved for it. */
export function maySearch(path: string, { effects = [], session }: Call, restricted = false): boolean {
  const file: ResolvedEffect = { path, realPath: realPath(path), access: "R" };
  if (restricted && !isConfined(file, session)) return false;
  if (!isSensitive(file, session) || !whyAsk(file, session)) return true;
  return effects.some(
    (named) => named.access === "R" && isInside(file.realPath, named.realPath) && whyAsk(named, session),
  );
}

function isConfined(effect: ResolvedEffect, session: Session): boolean {
  return (session.hasProject && isWithin(effect, session.root)) || isWithin(effect, session.dir);
}

/** Inside both as it is written and with its links followed. The folder may itself be reached through a link. */
function isWithin(effect: ResolvedEffect, folder: string): boolean {
  const real = realPath(folder);
  return isInside(effect.realPath, real) && (isInside(effect.path, folder) || isInside(effect.path, real));
}

function isSensitive(effect: ResolvedEffect, session: Session): boolean {
  function check(path: string, resolve: (folder: string) => string): boolean {
    const name = nameFrom(resolve(session.root), path);
    if (isPrivate(name) || (effect.access === "W" && isStartupFile(name))) return true;
    if (!isInside(path.toLowerCase(), resolve(session.home).toLowerCase())) return false;
    // The agent's home is private, except for the folders that a layer sends the model to read, such as skills.
    const readable = effect.access === "R" ? session.readableFolders() : [];
    return !readable.some((folder) => isInside(path, resolve(folder)));
  }
  return check(effect.path, (folder) => folder) || check(effect.realPath, realPath);
}

function describePath(effect: ResolvedEffect, { root }: Session): string {
  const spelled = nameFrom(root, effect.path);
  const real = nameFrom(realPath(root), effect.realPath);
  return escapeControls(spelled === real ? spelled : `${spelled} -> ${real}`);
}
