/** A draft is an ordinary skill folder in `skill-drafts`, which is never scanned. Accepting it moves it to `skills`. */
import { existsSync, mkdirSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ConfigError, oneLine, printable, type Session } from "@mini-hermes/five-module/layer";
import { userFolder } from "../catalog/folders.ts";
import type { ParsedSkill, Skill } from "../skill.ts";

/** The Agent Skills specification's rule for names. A name that matches is also a safe name for a folder. */
const NAME = /^(?=.{1,64}$)[a-z0-9]+(-[a-z0-9]+)*$/;
const DRAFTS = "skill-drafts";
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
  const folder = join(userFolder(session), DRAFTS);
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => NAME.test(name) && existsSync(draftFile(name, session))).sort();
}

export function draftFile(name: string, session: Session): string {
  return join(userFolder(session), DRAFTS, name, "SKILL.md");
}

/** Returns the folder that the skill was moved to. */
export function acceptDraft(name: string, skills: Skill[], session: Session): string {
  const clash = pathOfSkillNamed(name, skills, session);
  if (clash) throw new ConfigError(`${clash} already has the name ${name}. Rename that skill, or discard the draft.`);

  const target = acceptedFolder(name, session);
  mkdirSync(dirname(target), { recursive: true, mode: 0o700 });
  renameSync(dirname(draftFile(name, session)), target);
  return target;
}

/** A folder of that name counts even if it is not in the catalog, because it may be new or hold a broken skill. */
function pathOfSkillNamed(name: string, skills: Skill[], session: Session): string | undefined {
  const folder = acceptedFolder(name, session);
  return existsSync(folder) ? folder : skills.find((skill) => skill.name === name)?.path;
}

const acceptedFolder = (name: string, session: Session): string => join(userFolder(session), "skills", name);
