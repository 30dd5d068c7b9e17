/** A draft is an ordinary skill folder in `skill-drafts`, which is never scanned. Accepting it moves it to `skills`. */
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ConfigError, oneLine, printable, type Session } from "@mini-hermes/five-module/layer";
import { userFolder } from "../catalog/folders.ts";
import type { ParsedSkill, Skill } from "../skill.ts";

/** The Agent Skills specification's rule for names. A name that matches is also a safe name for a folder. */
const NAME = /^(?=.{1,64}$)[a-z0-9]+(-[a-z0-9]+)*$/;
const MAX_BODY = 20_000;

export function saveDraft({ name = "", description, body }: ParsedSkill, skills: Skill[], session: Session): string {
  if (!NAME.test(name))
    throw new Error(`"${oneLine(name, 80)}" is not 1 to 64 lower-case letters, digits and hyphens.`);
  if (name === "using-superpowers")
    throw new Error(`${name} is the name of a bootstrap skill, which is added to every session.`);
  if (!body || body.length > MAX_BODY) throw new Error(`${name} is empty, or over ${MAX_BODY} characters.`);
  const clash = pathOfSkillNamed(name, skills, session) || draftNames(session).includes(name);
  if (clash) throw new Error(`A skill or a draft called ${name} already exists.`);

  // We write the file ourselves, so that it has no other fields and no text that /drafts would not show.
  const text = `---\nname: ${name}\ndescription: ${JSON.stringify(oneLine(description, 1024))}\n---\n\n${printable(body)}\n`;
  const path = draftFile(name, session);
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileSync(path, text, { flag: "wx", mode: 0o600 });
  return name;
}

export function draftNames(session: Session): string[] {
  const names = existsSync(draftsFolder(session)) ? readdirSync(draftsFolder(session)) : [];
  return names.filter((name) => NAME.test(name) && existsSync(draftFile(name, session))).sort();
}

/** The draft's SKILL.md. Only a listed name is accepted, so what the user types never becomes a path. */
export function draftPath(name: string, session: Session): string {
  if (draftNames(session).includes(name)) return draftFile(name, session);
  throw new ConfigError(`No draft is called "${oneLine(name, 80)}". /drafts lists them.`);
}

/** Returns the folder that the skill was moved to. */
export function acceptDraft(name: string, skills: Skill[], session: Session): string {
  const draft = dirname(draftPath(name, session));
  const target = acceptedFolder(name, session);
  const clash = pathOfSkillNamed(name, skills, session);
  if (clash) throw new ConfigError(`${clash} already has the name ${name}. Rename that skill, or discard the draft.`);

  mkdirSync(dirname(target), { recursive: true, mode: 0o700 });
  renameSync(draft, target);
  return target;
}

export function discardDraft(name: string, session: Session): void {
  rmSync(dirname(draftPath(name, session)), { recursive: true });
}

/** A folder of that name counts even if it is not in the catalog, because it may be new or hold a broken skill. */
function pathOfSkillNamed(name: string, skills: Skill[], session: Session): string | undefined {
  const folder = acceptedFolder(name, session);
  return existsSync(folder) ? folder : skills.find((skill) => skill.name === name)?.path;
}

function acceptedFolder(name: string, session: Session): string {
  return join(userFolder(session), "skills", name);
}

function draftsFolder(session: Session): string {
  return join(userFolder(session), "skill-drafts");
}

function draftFile(name: string, session: Session): string {
  return join(draftsFolder(session), name, "SKILL.md");
}
