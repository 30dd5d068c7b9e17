/**
 * Step 3: the agent knows many procedures, but each costs only one line of the prompt until it is needed.
 *
 * The system prompt lists the name and description of each skill, and the model loads a skill's instructions
 * when a task calls for them. This is known as progressive disclosure. If there are no skills, the layer adds
 * no text and no tool, so requests stay exactly as they were in step 2.
 */
import { ConfigError, type Layer, perSession, type Session } from "@mini-hermes/five-module/layer";
import { findSkills } from "./catalog/find-skills.ts";
import { checkMountedPacks, foldersChosenByUser, skillFolders } from "./catalog/folders.ts";
import { reportProblems, statusLine } from "./commands/report.ts";
import { slashCommands } from "./commands/slash-commands.ts";
import { skillAuthor } from "./drafts/author.ts";
import { addBootstrapSkills, loadSkillTool } from "./load-skill.ts";
import { DEFAULT_INDEX_BUDGET, skillIndex } from "./skill-index.ts";

export interface SkillsOptions {
  /** Folders of skills (packs) to load, relative to `cwd`. If two skills share a name, the first keeps it. */
  dirs?: string[];
  /** Also read `.agents/skills`, `.claude/skills` and `.claude/commands` in the project. Default: true. */
  project?: boolean;
  /** Also read `<home>/skills`, `~/.agents/skills`, `~/.claude/skills` and `~/.claude/commands`. Default: true. */
  user?: boolean;
  /** The most characters that the index may add to the prompt. Default: 8,000. */
  indexBudget?: number;
  /** Let the model propose new skills, as drafts for the user to review. Default: false. */
  selfAuthor?: boolean;
  /** With `selfAuthor`, one extra model call looks for a new skill after this many turns. Default: 5. */
  reviewEvery?: number;
}

// #region layer
export function skills(options: SkillsOptions = {}): Layer {
  const { indexBudget = DEFAULT_INDEX_BUDGET, selfAuthor = false, reviewEvery = 5 } = options;

  // `perSession` caches the result. The folders are scanned only once, so the index, the tool and the commands agree.
  const catalogOf = perSession(async (session: Session) => {
    const catalog = await findSkills(skillFolders(options, session), session.visible);
    reportProblems(catalog, indexBudget, session);
    return catalog;
  });
  const skillsOf = async (session: Session) => (await catalogOf(session)).skills;
  const author = selfAuthor ? skillAuthor(reviewEvery, skillsOf) : undefined;

  return {
    name: "skills",
    open: (session) => checkOptions(options, session),

    prompt: async (session) => skillIndex(await skillsOf(session), indexBudget),
    async tools(session) {
      const found = await skillsOf(session);
      return found.length > 0 ? [loadSkillTool(found)] : [];
    },
    beforeTurn: async ({ session }) => addBootstrapSkills(await skillsOf(session), session),
    readableFolders: (session) => foldersChosenByUser(options, session),

    // These are for the user: a slash command for each skill, and a line in /status.
    commands: async (session) => slashCommands(await catalogOf(session), options, session),
    status: async (session) => statusLine(await catalogOf(session), indexBudget, session),

    // These two hooks exist only with `selfAuthor`.
    afterTurn: author?.reviewIfDue,
    close: author?.waitForReviews,
  };
}
// #endregion layer

function checkOptions(options: SkillsOptions, session: Session): void {
  requireAtLeast(500, "indexBudget", options.indexBudget);
  requireAtLeast(1, "reviewEvery", options.reviewEvery);
  checkMountedPacks(options, session);
  if (options.selfAuthor && !session.ask) {
    throw new ConfigError("selfAuthor needs a model. Give mountLayers an ask function, or turn it off.");
  }
}

function requireAtLeast(minimum: number, option: string, value: number | undefined): void {
  if ((value ?? minimum) >= minimum) return;
  throw new ConfigError(`The skills option ${option} is ${value}. Set it to ${minimum} or more.`);
}
