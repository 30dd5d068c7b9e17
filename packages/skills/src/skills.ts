/**
 * Step 3: know-how that costs one line of the prompt until it is needed.
 *
 * A skill is a folder with a SKILL.md. The prompt lists only names and descriptions; the model asks for a
 * body when a task calls for it. With no skills there is no block and no tool, so requests do not change.
 */
import { ConfigError, type Layer, type Session } from "@mini-hermes/five-module/layer";
import { bootstrap } from "./bootstrap.ts";
import { type Catalog, findSkills, type Scan } from "./catalog.ts";
import { skillCommands } from "./commands.ts";
import { skillAuthor } from "./drafts/author.ts";
import { draftsCommand } from "./drafts/command.ts";
import { loadSkillTool } from "./load-skill.ts";
import { skillFolders } from "./places.ts";
import { startNotices, statusLine } from "./report.ts";
import { INDEX_BUDGET, skillIndex } from "./skill-index.ts";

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

// #region layer
export function skills(options: SkillsOptions = {}): Layer {
  const { indexBudget = INDEX_BUDGET, selfAuthor = false, reviewEvery = 5 } = options;
  const scan = async (session: Session) => findSkills(skillFolders(options, session));
  const catalog = oncePerSession(scan);
  const author = selfAuthor ? skillAuthor(reviewEvery, catalog) : undefined;

  return {
    name: "skills",
    prompt: async (session) => skillIndex((await catalog(session)).skills, indexBudget),
    async tools(session) {
      const { skills } = await catalog(session);
      return skills.length > 0 ? [loadSkillTool(skills)] : [];
    },
    commands: async (session) => [draftsCommand(scan), ...skillCommands(await catalog(session))],

    async open(session) {
      checkOptions(options, session);
      for (const text of startNotices(await catalog(session), indexBudget)) session.notice(text);
    },
    beforeTurn: async ({ session }) => bootstrap((await catalog(session)).skills, session),
    afterTurn: author?.afterTurn,
    status: async (session) => statusLine(await catalog(session), indexBudget, session),
    close: author?.settle,
  };
}
// #endregion layer

/** The index, the tool and the commands must agree, and one layer may serve sessions in many projects. */
function oncePerSession(scan: Scan): Scan {
  const scans = new WeakMap<Session, Promise<Catalog>>();
  return (session) => {
    const catalog = scans.get(session) ?? scan(session);
    scans.set(session, catalog);
    return catalog;
  };
}

function checkOptions(options: SkillsOptions, session: Session): void {
  for (const [name, least] of [
    ["indexBudget", 500],
    ["reviewEvery", 1],
  ] as const) {
    const value = options[name] ?? least;
    if (!(value >= least)) throw new ConfigError(`The skills option ${name} is ${value}. Set it to ${least} or more.`);
  }
  if (options.selfAuthor && !session.ask) {
    throw new ConfigError("selfAuthor needs a model. Give mountLayers an ask function, or turn it off.");
  }
}
