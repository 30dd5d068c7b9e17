/** What the user reads: the `/ignore` command and the layer's lines in `/status`. */
import { homedir } from "node:os";
import { type Command, realPath, resolvePath, type Session } from "@mini-hermes/five-module/layer";
import { isFolder } from "../matching/disk.ts";
import type { ActiveRules, SessionRules } from "../rule-files/active-rules.ts";
import { describeRule, RIGHTS, type Right, type Rule } from "../rules.ts";
import type { ShellProtection } from "../sandbox/shell-protection.ts";
import { expandHome } from "../syntax/rule-syntax.ts";
import { ruleThatRemoves, verdict } from "../verdict.ts";

const MEANINGS: Record<"file" | "folder", Record<Right, string>> = {
  file: { R: "read it", W: "create, change or remove it", X: "run it" },
  folder: { R: "list it and read what is in it", W: "change what is in it", X: "enter it and run what is in it" },
};

export function ignoreCommand(rulesOf: (session: Session) => SessionRules, shell: ShellProtection): Command {
  return {
    name: "ignore",
    usage: "[<path> | --reload]",
    description: "Explain a path's rights, or list the rules",
    run(args, { session }) {
      const argument = args.trim().replace(/^(["'])(.*)\1$/, "$2");
      const isReload = argument === "--reload";
      const active = isReload ? rulesOf(session).reload() : rulesOf(session).current();
      if (argument && !isReload) return explainPath(resolvePath(session.cwd, expandHome(argument, homedir())), active);
      return [statusText(active, shell, session), ...ruleLines(active.userRules)].join("\n");
    },
  };
}

export function statusText({ userRules, removedCount }: ActiveRules, shell: ShellProtection, session: Session): string {
  if (userRules.length === 0) return `AgentIgnore: no rules. Write them in ${session.root}/.agentignore.`;

  const count = userRules.length === 1 ? "1 rule" : `${userRules.length} rules`;
  const files = [...new Set(userRules.map((rule) => rule.file))].join(", ");
  const removed = removedCount > 0 ? ` ${removedCount} removed, but in force until /ignore --reload.` : "";
  return `AgentIgnore: ${count} from ${files}.${removed}\n${shell.describe(session)}`;
}

function explainPath(path: string, { index }: ActiveRules): string {
  const real = realPath(path);
  const found = verdict(index, path, real);
  const meanings = MEANINGS[isFolder(real) ? "folder" : "file"];
  const rightLines = RIGHTS.map((right) => {
    const rule = ruleThatRemoves(right, found);
    if (!rule) return `  ${right}  may ${meanings[right]}`;
    return `  ${right}  may not ${meanings[right]}, by ${describeRule(rule)}`;
  });

  const name = real === path ? path : `${path} (really ${real})`;
  const heading = found.rules.length > 0 ? "Rules that match:" : "No rule matches.";
  return [`${name}: ${found.rights || "no rights"}`, ...rightLines, heading, ...ruleLines(found.rules)].join("\n");
}

function ruleLines(rules: Rule[]): string[] {
  const lines = rules.map(({ text, file, line }) => `  ${text}  (${line > 0 ? `${file}:${line}` : "built in"})`);
  return [...new Set(lines)];
}
