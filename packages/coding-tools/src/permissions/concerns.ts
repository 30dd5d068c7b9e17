/** What about a call needs the user's word. It is read from the call's effects and command, never from its name. */
import { createHash } from "node:crypto";
import { join } from "node:path";
import {
  type Call,
  type Denial,
  deny,
  type ResolvedEffect,
  realPath,
  type Session,
} from "@mini-hermes/five-module/layer";
import { isInside, nameFrom, printable } from "../paths.ts";
import { isPrivate, isSteering } from "../sensitive.ts";
import { familiesOf } from "./families.ts";

export interface Concern {
  reason: string;
  /** What "for this session" allows, in words for the user, and as a key to remember. */
  scope: string;
  grant: string;
}

const VERBS = { R: ["reads", "reading"], W: ["writes", "writing"], X: ["runs", "running"] } as const;

// #region concerns
export async function concernsOf({ name, command, effects, session }: Call): Promise<Concern[]> {
  const concerns = (effects ?? []).flatMap((effect) => concernsOfEffect(effect, session));
  if (command !== undefined) {
    concerns.push(...(await concernsOfCommand(name, command, session)));
  } else if (!effects) {
    const grant = JSON.stringify(["tool", name]);
    concerns.push({ reason: "does not say what it touches", scope: `every call of ${name}`, grant });
  }
  return concerns;
}

function whyAsk(effect: ResolvedEffect, session: Session): string | undefined {
  if (effect.access === "X") return "a program";
  const sensitive = isSensitive(effect, session);
  if (!sensitive && (effect.access === "R" || isWithin(effect, session.root))) return undefined;
  // The session's own folder holds the plan and oversized results. It is free, though it lies in `home`.
  if (isWithin(effect, session.dir)) return undefined;
  return sensitive ? "a sensitive path" : "outside the project";
}
// #endregion concerns

function concernsOfEffect(effect: ResolvedEffect, session: Session): Concern[] {
  const why = whyAsk(effect, session);
  if (!why) return [];
  const [does, doing] = VERBS[effect.access];
  const what = describePath(effect, session);
  // The grant holds the real path, so it does not follow a link that is later pointed elsewhere.
  const grant = JSON.stringify([effect.access, effect.realPath]);
  return [{ reason: `${does} ${what} (${why})`, scope: `${doing} ${what}`, grant }];
}

async function concernsOfCommand(tool: string, command: string, session: Session): Promise<Concern[]> {
  const concern = (scope: string, key: string[]): Concern => {
    return { reason: "runs a shell command", scope, grant: JSON.stringify([...key, tool, session.cwd]) };
  };
  // A command may write where its arguments point, so they are judged as writes.
  const isFree = (path: string): boolean => !whyAsk({ path, realPath: realPath(path), access: "W" }, session);
  const families = await familiesOf(command, session.cwd, isFree);
  if (!families) return [concern("this exact command", ["command", command])];
  return families.map((family) => concern(`${family} …`, ["family", family]));
}

/** The `restricted` guard. No answer lifts it. */
export function confine({ effects = [], session }: Call): Denial | undefined {
  const stray = effects.find((effect) => !isConfined(effect, session));
  return stray && deny(`${describePath(stray, session)} is outside the project, and --restricted keeps tools inside.`);
}

/** A search skips a sensitive file, unless the call names it or its sensitive folder, and so was approved for it. */
export function maySearch(path: string, { effects = [], session }: Call, restricted = false): boolean {
  const file: ResolvedEffect = { path, realPath: realPath(path), access: "R" };
  if (restricted && !isConfined(file, session)) return false;
  if (!whyAsk(file, session)) return true;
  return effects.some(
    (named) => named.access === "R" && isInside(file.realPath, named.realPath) && whyAsk(named, session),
  );
}

function isConfined(effect: ResolvedEffect, session: Session): boolean {
  return isWithin(effect, session.root) || isWithin(effect, session.dir);
}

/** Inside both as spelled and with its links followed. The folder may itself be reached through a link. */
function isWithin(effect: ResolvedEffect, folder: string): boolean {
  const real = realPath(folder);
  return isInside(effect.realPath, real) && (isInside(effect.path, folder) || isInside(effect.path, real));
}

function isSensitive(effect: ResolvedEffect, { root, home, userId }: Session): boolean {
  const sensitiveAs = (path: string, project: string, agentHome: string): boolean => {
    const name = nameFrom(project, path);
    const isSkill = effect.access === "R" && isInside(path, skillsIn(agentHome, userId));
    if (!isSkill && isInside(path.toLowerCase(), agentHome.toLowerCase())) return true;
    return isPrivate(name) || (effect.access === "W" && isSteering(name));
  };
  return sensitiveAs(effect.path, root, home) || sensitiveAs(effect.realPath, realPath(root), realPath(home));
}

/** The one part of the agent's home that is written for the model to read. Each user has their own. */
function skillsIn(home: string, userId: string | undefined): string {
  if (userId === undefined) return join(home, "skills");
  return join(home, "users", createHash("sha256").update(userId).digest("hex").slice(0, 32), "skills");
}

function describePath(effect: ResolvedEffect, { root }: Session): string {
  const spelled = nameFrom(root, effect.path);
  const real = nameFrom(realPath(root), effect.realPath);
  return printable(spelled === real ? spelled : `${spelled} -> ${real}`);
}
