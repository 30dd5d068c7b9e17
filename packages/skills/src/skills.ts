/**
 * Step 3: know-how that costs one line of the prompt until it is needed.
 *
 * A skill is a folder with a SKILL.md. The prompt lists only names and descriptions; the model asks for a
 * body when a task calls for it. With no skills there is no block and no tool, so requests do not change.
 */
import type { Layer, Session } from "@mini-hermes/five-module/layer";
import { bootstrap } from "./bootstrap.ts";
import { type Catalog, findSkills, type Scan } from "./catalog.ts";
import { skillCommands } from "./commands.ts";
import { skillAuthor } from "./drafts/author.ts";
import { draftsCommand } from "./drafts/command.ts";
import { loadSkillTool } from "./load-skill.ts";
import { checkOptions, type SkillsOptions } from "./options.ts";
import { skillFolders } from "./places.ts";
import { report, statusLine } from "./report.ts";
import { INDEX_BUDGET, skillIndex } from "./skill-index.ts";

// #region layer
export function skills(options: SkillsOptions = {}): Layer {
  const { indexBudget = INDEX_BUDGET, selfAuthor = false, reviewEvery = 5 } = options;
  const scan = async (session: Session) => findSkills(skillFolders(options, session), session.visible);
  // First needed after every layer has opened, so their rules already say which files may be read.
  const catalog = oncePerSession(async (session) => report(await scan(session), indexBudget, session));
  const author = selfAuthor ? skillAuthor(reviewEvery, catalog) : undefined;

  return {
    name: "skills",
    prompt: async (session) => skillIndex((await catalog(session)).skills, indexBudget),
    async tools(session) {
      const { skills } = await catalog(session);
      return skills.length > 0 ? [loadSkillTool(skills)] : [];
    },
    commands: async (session) => [draftsCommand(scan), ...skillCommands(await catalog(session))],

    open: (session) => checkOptions(options, session),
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
