// #from path-rules
/** AgentIgnore: each line of `.agentignore`, such as `vendor::R`, limits what the agent may do with a path. */
import { existsSync, readFileSync } from "node:fs";
import { basename, relative, resolve, sep } from "node:path";
import type { Layer } from "../layer.ts";
import { realPath } from "../real-path.ts";
import type { Effect } from "../tools.ts";

const RULE_FILE = ".agentignore";

interface Rule {
  line: string;
  path: string;
  rights: string;
}

export function agentIgnore(): Layer {
  if (!existsSync(RULE_FILE)) return {};
  const lines = readFileSync(RULE_FILE, "utf8").split(/[\r\n]/);
  // The extra rule stops the model from rewriting the rules.
  const rules = [...lines, `${RULE_FILE}::R`].flatMap((line) => parseRule(line) ?? []);

  return {
    guard(call) {
      // We cannot tell from its text which files a shell command will open, so the user has to judge it.
      if (!call.effects) call.warning = `${RULE_FILE} cannot limit the files that ${call.name} opens.`;

      for (const effect of call.effects ?? []) {
        const rule = findForbiddingRule(rules, effect);
        if (rule) return `The rule "${rule.line}" in ${RULE_FILE} forbids this. Do the work without that file.`;
      }
      return undefined;
    },
    hides: (path) => findForbiddingRule(rules, { access: "R", path }) !== undefined,
  };
}

/** Every rule over a path must grant the right. So a rule can take rights away, but never give them back. */
function findForbiddingRule(rules: Rule[], { access, path }: Effect): Rule | undefined {
  // #before real-paths: return rules.find((rule) => covers(rule, path) && !rule.rights.includes(access));
  return rules.find((rule) => (covers(rule, path) || covers(rule, realPath(path))) && !rule.rights.includes(access));
}

/** Compares whole names, so `secrets` covers `secrets/key` but not `secrets-old`. */
function covers(rule: Rule, path: string): boolean {
  if (rule.path.startsWith("**/")) return relative(".", path).split(sep).includes(basename(rule.path));
  // #before real-paths: return relative(resolve(rule.path), path).split(sep)[0] !== "..";
  return relative(realPath(resolve(rule.path)), path).split(sep)[0] !== "..";
}

function parseRule(text: string): Rule | undefined {
  const line = text.replace(/(^|\s)#.*/, "").trim();
  if (line === "") return undefined;
  const [, path = "", rights = ""] = line.match(/^(.*?)\/?(?:::([RWX]*))?$/) ?? [];

  // Skipping a rule that we do not understand would leave its files unprotected, so we stop instead.
  const isPlainPath = /^(?!\/)[\p{L}\p{N}_@./-]+$/u.test(path) || existsSync(path);
  const isNameInAnyFolder = /^\*\*\/[\p{L}\p{N}_@.-]+$/u.test(path);
  if (isPlainPath || isNameInAnyFolder) return { line, path, rights };
  throw new Error(`${RULE_FILE} has a rule that is not understood: ${line}\nWrite path, path::R or **/name, in UTF-8.`);
}
