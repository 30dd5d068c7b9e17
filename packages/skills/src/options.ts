/** Everything that `skills()` can be told. */
import { ConfigError, type Session } from "@mini-hermes/five-module/layer";
import { mountedFolders } from "./places.ts";
import { holdsNoSkill } from "./scan-folder.ts";

export interface SkillsOptions {
  /** Packs to mount, relative to `cwd`. The first skill of a name keeps it; later ones get a prefix. */
  dirs?: string[];
  /** Also look in `.agents/skills` and `.claude/skills`, from `cwd` up to the project's root. Default: true. */
  project?: boolean;
  /** Also look in `<home>/skills`, `~/.agents/skills` and `~/.claude/skills`. Default: true. */
  user?: boolean;
  /** The most characters that the index may add to the prompt. Default: 8,000. */
  indexBudget?: number;
  /** Let the model propose skills as drafts. Each review is one more model call. Default: false. */
  selfAuthor?: boolean;
  /** Turns between two reviews. Default: 5. */
  reviewEvery?: number;
}

export function checkOptions(options: SkillsOptions, session: Session): void {
  for (const [name, least] of [
    ["indexBudget", 500],
    ["reviewEvery", 1],
  ] as const) {
    const value = options[name] ?? least;
    if (!(value >= least)) throw new ConfigError(`The skills option ${name} is ${value}. Set it to ${least} or more.`);
  }
  for (const folder of mountedFolders(options, session)) {
    if (holdsNoSkill(folder)) session.notice(`${folder} holds no skills. A skill is a folder with a SKILL.md in it.`);
  }
  if (options.selfAuthor && !session.ask) {
    throw new ConfigError("selfAuthor needs a model. Give mountLayers an ask function, or turn it off.");
  }
}
