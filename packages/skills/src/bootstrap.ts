/**
 * A pack may have one skill that cannot wait to be asked for: the one that says how to use the others.
 *
 * It joins history once. History itself is the record of that, by the note's origin: a flag in memory would be
 * lost on resume, and a search for the text would be fooled by a user who quotes it.
 */
import { sep } from "node:path";
import type { Session } from "@mini-hermes/five-module/layer";
import type { Skill } from "./catalog.ts";
import { skillText } from "./skill-files.ts";

// #region bootstrap
export async function bootstrap(skills: Skill[], session: Session): Promise<void> {
  for (const skill of skills.filter(isBootstrap)) await addToHistory(skill, session);
}

export async function addToHistory(skill: Skill, session: Session): Promise<void> {
  if (isInHistory(skill, session)) return;
  const text = await skillText(skill, session.visible);
  // Compression copies a pinned note whole, so the bootstrap is never summarised and never added again.
  session.note({ origin: origin(skill), text, pinned: isBootstrap(skill) });
}

export function isInHistory(skill: Skill, session: Session): boolean {
  return isBootstrap(skill) && session.hasNote(origin(skill));
}
// #endregion bootstrap

export function origin(skill: Skill): string {
  return `skill:${skill.name}`;
}

/** Superpowers is often copied into a folder of another name. A second copy has a prefix, so it does not match. */
function isBootstrap({ name, pack, path, manual }: Skill): boolean {
  // `.agents/skills` is no pack, so "using-agents" in it is an ordinary skill.
  const isPack = !path.includes(`${sep}.${pack}${sep}`);
  return !manual && (name === "using-superpowers" || (isPack && name === `using-${pack}`));
}
