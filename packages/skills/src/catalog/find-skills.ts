/** Builds the catalog of skills. A bad SKILL.md is reported with its path, and the other skills still load. */
import { basename, dirname, resolve } from "node:path";
import type { Session } from "@mini-hermes/five-module/layer";
import { parseSkill, type Skill } from "../skill.ts";
import { packOf, safeName, unusedName } from "./names.ts";
import { isSkillFile, type Problem, scanFolders } from "./scan-folder.ts";
import { readIfVisible } from "./skill-files.ts";

export interface Catalog {
  skills: Skill[];
  problems: Problem[];
}

/** A file that `visible` hides is reported as a problem, and is not read. */
export async function findSkills(folders: string[], visible: Session["visible"] = () => true): Promise<Catalog> {
  const skills = new Map<string, Skill>();
  const problems: Problem[] = [];
  const tops = folders.map((folder) => resolve(folder));

  for (const { path, top } of scanFolders(tops, isSkillFile, problems)) {
    try {
      const parsed = await parseSkill(await readIfVisible(path, visible));
      if (parsed.warning) problems.push({ path, reason: parsed.warning, skipped: false });

      const pack = packOf(path, top);
      const wanted = safeName(parsed.name ?? "") || safeName(basename(dirname(path))) || "skill";
      const name = unusedName(wanted, pack, skills);
      if (name !== wanted) {
        const reason = `${skills.get(wanted)?.path} has the name ${wanted} too, so this one is ${name}.`;
        problems.push({ path, reason, skipped: false });
      }
      // We copy the description, because a slice of a string keeps the whole file in memory.
      skills.set(name, { name, description: structuredClone(parsed.description), pack, path, manual: parsed.manual });
    } catch (error) {
      problems.push({ path, reason: (error as Error).message, skipped: true });
    }
  }
  return { skills: [...skills.values()], problems };
}
