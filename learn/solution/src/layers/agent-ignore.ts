// #from path-rules
/**
 * AgentIgnore: each line of `.agentignore` limits what the agent may do with a file or a folder.
 *
 *     secrets      no rights
 *     vendor::R    read, but not write
 */
import { existsSync, lstatSync, readFileSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import type { Layer } from "../layer.ts";
import type { Effect } from "../tools.ts";

const RULE_FILE = ".agentignore";

interface Rule {
  line: string;
  path: string;
  rights: string;
}

export function agentIgnore(): Layer {
  if (!existsSync(RULE_FILE)) return {};
  const lines = readFileSync(RULE_FILE, "utf8").split("\n");
  // The extra rule stops the model from rewriting the rules.
  const rules = parseRules([...lines, `${RULE_FILE}::R`]);

  return {
    guard({ name, effects }) {
      // We cannot tell from its text which files a shell command will open.
      if (!effects) return `${name} could reach files that ${RULE_FILE} protects. Use read and write instead.`;

      for (const effect of effects) {
        const rule = findForbiddingRule(rules, effect);
        if (rule) return `The rule "${rule.line}" in ${RULE_FILE} forbids this. Do the work without that file.`;
      }
      return undefined;
    },
  };
}

/** Every rule over a path must grant the right. So a rule can take rights away, but never give them back. */
function findForbiddingRule(rules: Rule[], { access, path }: Effect): Rule | undefined {
  // #before real-paths: return rules.find((rule) => contains(rule.path, path) && !rule.rights.includes(access));
  return rules.find((rule) => contains(realPath(rule.path), realPath(path)) && !rule.rights.includes(access));
}

function parseRules(lines: string[]): Rule[] {
  return lines
    .map((line) => line.trim())
    .filter((line) => line !== "" && !line.startsWith("#"))
    .map((line) => {
      const [path = "", rights = ""] = line.split("::");
      // Skipping a mistyped rule would leave its files unprotected, so we stop instead.
      if (!/^[RW]*$/.test(rights)) throw new Error(`In ${RULE_FILE}, "${line}" may only grant R and W.`);
      return { line, path: resolve(path), rights };
    });
}

/** Compares whole names, so `secrets` contains `secrets/key` but not `secrets-old`. */
function contains(folder: string, path: string): boolean {
  return relative(folder, path).split(sep)[0] !== "..";
}

// #from real-paths
/** Where an absolute path leads once every symbolic link is followed. The file does not have to exist. */
function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    // Any other error, such as links that form a circle, stops the call.
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
  }

  // A new file is created wherever its folder really is.
  const folder = realPath(dirname(path));
  const file = join(folder, basename(path));
  // Writing to a link whose target is missing creates that target.
  const isLink = lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink();
  if (!isLink) return file;
  const target = readlinkSync(file);
  return realPath(target.startsWith(sep) ? target : folder + sep + target);
}
// #end
