/**
 * The answers "always, in this project", and the `/permissions` command that lists and removes them.
 *
 * They are stored in `<home>/permissions/<hash>.json`, one file for each project and user. They are never read
 * from the project, because a cloned repository could then approve its own commands.
 */
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  type Command,
  ConfigError,
  escapeControls,
  readText,
  realPath,
  type Session,
  writeAtomic,
} from "@mini-hermes/five-module/layer";
import { z } from "zod";
import { parseRule } from "./rules.ts";

const VERSION = 1;
const NO_RULES = 'Nothing is always allowed in this project. Answer "always" in an approval to add a rule.';
const SavedRules = z.object({ version: z.literal(VERSION), allow: z.array(z.string()) });

/** The file is read each time, so a rule that another session has removed stops applying at once. */
export async function readSavedRules(session: Session): Promise<string[]> {
  const file = fileOf(session);
  if (!existsSync(file)) return [];
  let version: unknown;
  try {
    const saved = JSON.parse(await readText(file));
    version = saved?.version;
    const { allow } = SavedRules.parse(saved);
    for (const rule of allow) parseRule(rule);
    return allow;
  } catch (error) {
    if (Number(version) > VERSION) {
      throw new ConfigError(`${file} has format ${version}, and this mini-hermes reads ${VERSION}. Upgrade it.`);
    }
    const cause =
      error instanceof ConfigError ? error.message : "It should hold a version and a list of rules, as JSON.";
    throw new ConfigError(`The saved permissions in ${file} cannot be read. ${cause} Fix or delete the file.`);
  }
}

export async function saveRules(session: Session, rules: string[]): Promise<void> {
  await writeRules(session, [...new Set([...(await readSavedRules(session)), ...rules])]);
}

/** `otherLines` describes what is allowed for other reasons, such as a flag. */
export function permissionsCommand(otherLines: (session: Session) => string[]): Command {
  return {
    name: "permissions",
    usage: "[remove <number>|all]",
    description: "List or remove what is always allowed in this project",
    async run(args, { session }) {
      const rules = await readSavedRules(session);
      if (/^(list)?$/i.test(args.trim())) return [...listRules(rules), ...otherLines(session)].join("\n");

      const wanted = args.trim().match(/^remove\s+(.+)$/i)?.[1];
      if (!wanted) throw new ConfigError("Use /permissions, /permissions remove <number>, or /permissions remove all.");
      const removed = rules.filter((rule, index) => ["all", String(index + 1), rule].includes(wanted));
      if (removed.length === 0) throw new ConfigError(`There is no saved rule "${wanted}". /permissions lists them.`);
      const remaining = rules.filter((rule) => !removed.includes(rule));
      await writeRules(session, remaining);
      return removed.map((rule) => `Removed ${escapeControls(rule)}`).join("\n");
    },
  };
}

function listRules(rules: string[]): string[] {
  if (rules.length === 0) return [NO_RULES];
  const lines = rules.map((rule, index) => `${String(index + 1).padStart(4)}  ${escapeControls(rule)}`);
  return ["Always allowed in this project:", ...lines, "/permissions remove <number> removes one."];
}

function writeRules(session: Session, allow: string[]): Promise<void> {
  const saved = { version: VERSION, project: realPath(session.root), allow };
  return writeAtomic(fileOf(session), `${JSON.stringify(saved, null, 2)}\n`, { mode: 0o600 });
}

function fileOf({ home, root, userId }: Session): string {
  const hash = createHash("sha256").update(JSON.stringify([realPath(root), userId]));
  return join(home, "permissions", `${hash.digest("hex").slice(0, 16)}.json`);
}
