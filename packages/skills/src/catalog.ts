/** From folders to skills. Each SKILL.md becomes a skill or a problem with its path, and never spoils the others. */
import { basename, dirname, resolve } from "node:path";
import type { Session } from "@mini-hermes/five-module/layer";
import { freeName, packOf, safeName } from "./names.ts";
import { type ParsedSkill, parseSkill } from "./parse-skill.ts";
import { scanFolder } from "./scan-folder.ts";
import { readVisible } from "./skill-files.ts";

export interface Skill {
  /** Unique in its catalog. After a clash it has a prefix, such as `acme:review`. */
  name: string;
  description: string;
  /** It also answers to `<pack>:<name>`. */
  pack: string;
  /** Its SKILL.md. */
  path: string;
  /** Only the user may load it. */
  manual: boolean;
}

export interface Problem {
  path: string;
  reason: string;
  /** False for a warning: the skill is in the catalog. */
  skipped: boolean;
}

export interface Catalog {
  skills: Skill[];
  problems: Problem[];
}

export type Scan = (session: Session) => Promise<Catalog>;

/** A file that `visible` hides is reported, and not read. */
export async function findSkills(folders: string[], visible: Session["visible"] = () => true): Promise<Catalog> {
  const taken = new Map<string, Skill>();
  const problems: Problem[] = [];
  const seen = new Set<string>();

  for (const folder of folders.map((each) => resolve(each))) {
    for (const path of scanFolder(folder, seen, problems)) {
      const warn = (reason: string) => problems.push({ path, reason, skipped: false });
      try {
        const parsed = await parseSkill(await readVisible(path, visible));
        const skill = named(parsed, path, packOf(path, folder), taken, warn);
        taken.set(skill.name, skill);
      } catch (error) {
        problems.push({ path, reason: (error as Error).message, skipped: true });
      }
    }
  }
  return { skills: [...taken.values()], problems };
}

function named(
  { name: given, description, manual, warning }: ParsedSkill,
  path: string,
  pack: string,
  taken: Map<string, Skill>,
  warn: (reason: string) => void,
): Skill {
  if (warning) warn(warning);

  const wanted = safeName(given ?? "") || safeName(basename(dirname(path))) || "skill";
  const name = freeName(wanted, pack, taken);
  if (name !== wanted) warn(`${taken.get(wanted)?.path} has the name ${wanted} too, so this one is ${name}.`);
  // A copy, because a slice of the file would keep all of it in memory.
  return { name, description: structuredClone(description), pack, path, manual };
}
