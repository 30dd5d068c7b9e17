/** `/drafts` is where a person decides about the skills that the model has proposed. */
import { dirname } from "node:path";
import type { Command, Session } from "@mini-hermes/five-module/layer";
import type { Scan } from "../catalog.ts";
import { parseSkill } from "../parse-skill.ts";
import { clip, printable } from "../plain-text.ts";
import { readSkillFile } from "../skill-files.ts";
import { acceptDraft, discardDraft, draftNames, draftPath } from "./store.ts";

const USAGE = "[show|accept|discard <name>]";

export function draftsCommand(scan: Scan): Command {
  return {
    name: "drafts",
    usage: USAGE,
    description: "Review the skills that the model has proposed",
    async run(args, { session }) {
      const [action, name] = args.trim().toLowerCase().split(/\s+/);
      if (!action || action === "list") return listing(session);
      if (name && action === "show") {
        const path = draftPath(name, session);
        return printable(`${path}\n\n${(await readSkillFile(path)).trim()}`);
      }
      if (name && action === "accept") {
        // The user may have edited it, and a skill that cannot load is better caught here.
        await parseSkill(await readSkillFile(draftPath(name, session)));
        const folder = acceptDraft(name, (await scan(session)).skills, session);
        const isFound = (await scan(session)).skills.some(({ path }) => dirname(path) === folder);
        if (isFound) return `Moved to ${folder}. It joins the index when a session next opens.`;
        return `Moved to ${folder}, but it will not load from there: the user option is off, or a layer hides it.`;
      }
      if (name && action === "discard") {
        discardDraft(name, session);
        return `Discarded ${name}.`;
      }
      return `Usage: /drafts ${USAGE}`;
    },
  };
}

async function listing(session: Session): Promise<string> {
  const lines = draftNames(session).map(async (name) => {
    const about = await describe(draftPath(name, session)).catch((error: Error) => error.message);
    return `${name}  ${clip(about, 100)}`;
  });
  if (lines.length === 0) return "No drafts. With self-authoring on, the model may propose one every few turns.";
  return [...(await Promise.all(lines)), "", `/drafts ${USAGE}`].join("\n");
}

async function describe(path: string): Promise<string> {
  return (await parseSkill(await readSkillFile(path))).description;
}
