/** With `/drafts`, the user reads, accepts or discards the skills that the model has proposed. */
import { rmSync } from "node:fs";
import { dirname } from "node:path";
import { type Command, ConfigError, oneLine, printable, type Session } from "@mini-hermes/five-module/layer";
import { findSkills } from "../catalog/find-skills.ts";
import { type FolderOptions, skillFolders } from "../catalog/folders.ts";
import { readSkillFile } from "../catalog/skill-files.ts";
import { parseSkill } from "../skill.ts";
import { acceptDraft, draftFile, draftNames } from "./store.ts";

const USAGE = "[show|accept|discard <name>]";

export function draftsCommand(options: FolderOptions): Command {
  return {
    name: "drafts",
    usage: USAGE,
    description: "Review the skills that the model has proposed",
    async run(args, { session }) {
      const [action, name] = args.trim().toLowerCase().split(/\s+/);
      if (!action || action === "list") return listDrafts(session);
      if (!name || !["show", "accept", "discard"].includes(action)) return `Usage: /drafts ${USAGE}`;
      // Only a listed name is accepted, so what the user types never becomes a path.
      if (!draftNames(session).includes(name)) {
        throw new ConfigError(`No draft is called "${oneLine(name, 80)}". /drafts lists them.`);
      }
      const path = draftFile(name, session);
      if (action === "show") return printable(`${path}\n\n${(await readSkillFile(path)).trim()}`);
      if (action === "accept") return accept(name, options, session);
      rmSync(dirname(path), { recursive: true });
      return `Discarded ${name}.`;
    },
  };
}

async function accept(name: string, options: FolderOptions, session: Session): Promise<string> {
  const skillsOnDisk = async () => (await findSkills(skillFolders(options, session), session.visible)).skills;
  // The user may have edited the draft. If it no longer parses, we refuse it now.
  await descriptionOf(name, session);

  const folder = acceptDraft(name, await skillsOnDisk(), session);
  const isFound = (await skillsOnDisk()).some(({ path }) => dirname(path) === folder);
  if (isFound) return `Moved to ${folder}. The model will see it from the next session on.`;
  return `Moved to ${folder}, but it will not load from there: the user option is off, or a layer hides it.`;
}

async function listDrafts(session: Session): Promise<string> {
  const lines = draftNames(session).map(async (name) => {
    const about = await descriptionOf(name, session).catch((error: Error) => error.message);
    return `${name}  ${oneLine(about, 100)}`;
  });
  if (lines.length === 0) return "No drafts. With self-authoring on, the model may propose one every few turns.";
  return [...(await Promise.all(lines)), "", `/drafts ${USAGE}`].join("\n");
}

async function descriptionOf(name: string, session: Session): Promise<string> {
  return (await parseSkill(await readSkillFile(draftFile(name, session)))).description;
}
