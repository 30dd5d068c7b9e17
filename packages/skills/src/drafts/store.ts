/** Drafts are ordinary skill folders, kept where no scan looks. Accepting one moves it to where a scan does. */
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Session } from "@mini-hermes/five-module/layer";
import type { Skill } from "../catalog.ts";
import type { ParsedSkill } from "../parse-skill.ts";
import { ownFolder } from "../places.ts";
import { clip, printable } from "../plain-text.ts";

/** The specification's rule for names. A name that passes is also a safe name for a folder. */
const NAME = /^(?=.{1,64}$)[a-z0-9]+(-[a-z0-9]+)*$/;
const MAX_BODY = 20_000;

export function saveDraft({ name = "", description, body }: ParsedSkill, skills: Skill[], session: Session): string {
  if (!NAME.test(name)) throw new Error(`"${clip(name, 80)}" is not 1 to 64 lower-case letters, digits and hyphens.`);
  if (name === "using-superpowers") throw new Error(`${name} is the name of a skill that joins every session.`);
  if (!body || body.length > MAX_BODY) throw new Error(`${name} is empty, or over ${MAX_BODY} characters.`);
  const clash = holderOf(name, skills, session) || draftNames(session).includes(name);
  if (clash) throw new Error(`A skill or a draft called ${name} already exists.`);

  // Written afresh, so that it holds no other field, and nothing that /drafts would not show.
  const text = `---\nname: ${name}\ndescription: ${JSON.stringify(clip(description, 1024))}\n---\n\n${printable(body)}\n`;
  const path = fileOf(name, session);
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileSync(path, text, { flag: "wx", mode: 0o600 });
  return name;
}

export function draftNames(session: Session): string[] {
  const names = existsSync(draftsFolder(session)) ? readdirSync(draftsFolder(session)) : [];
  return names.filter((name) => NAME.test(name) && existsSync(fileOf(name, session))).sort();
}

/** The draft's SKILL.md. Only a listed name is accepted, so what the user types never becomes a path. */
export function draftPath(name: string, session: Session): string {
  if (draftNames(session).includes(name)) return fileOf(name, session);
  throw new Error(`No draft is called "${clip(name, 80)}". /drafts lists them.`);
}

/** Returns the folder that it now has. */
export function acceptDraft(name: string, skills: Skill[], session: Session): string {
  const draft = dirname(draftPath(name, session));
  const target = acceptedFolder(name, session);
  const clash = holderOf(name, skills, session);
  if (clash) throw new Error(`${clash} already has the name ${name}. Rename that skill, or discard the draft.`);

  mkdirSync(dirname(target), { recursive: true, mode: 0o700 });
  renameSync(draft, target);
  return target;
}

export function discardDraft(name: string, session: Session): void {
  rmSync(dirname(draftPath(name, session)), { recursive: true });
}

/** The folder counts even if it is not in the catalog: it may be newer than the scan, or hold a skill that is broken. */
function holderOf(name: string, skills: Skill[], session: Session): string | undefined {
  const folder = acceptedFolder(name, session);
  return existsSync(folder) ? folder : skills.find((skill) => skill.name === name)?.path;
}

function acceptedFolder(name: string, session: Session): string {
  return join(ownFolder(session), "skills", name);
}

function draftsFolder(session: Session): string {
  return join(ownFolder(session), "skill-drafts");
}

function fileOf(name: string, session: Session): string {
  return join(draftsFolder(session), name, "SKILL.md");
}
