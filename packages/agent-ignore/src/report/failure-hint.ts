/**
 * Tells the model which rules may have made a sandboxed command fail.
 *
 * A program only reports "not found" or "Permission denied". Without a hint, the model tries to repair a project
 * that is not broken, for example by installing its packages again.
 */
import { basename } from "node:path";
import type { Call, ToolResult } from "@mini-hermes/five-module/layer";
import { type ActiveRules, onePerLine } from "../rule-files/active-rules.ts";
import type { RestrictedPath } from "../rule-files/restricted-paths.ts";
import { describeRule, type Rule } from "../rules.ts";
import { whyGitFails } from "../sandbox/history.ts";
import { pathsMatchedByRules } from "../sandbox/paths.ts";

const MAX_RULES = 5;
const HEADING =
  "AgentIgnore: this command ran in a sandbox. If a file seemed missing, empty or locked, these may be why:";

/** `npm test | tail` exits with 0 even if npm failed, so we also look for the errors that a mount can cause. */
const MOUNT_ERROR =
  /: (command not found|not found|Permission denied|Read-only file system)$|Error: Cannot find module/m;

export function hintAfterFailure(call: Call, result: ToolResult, active: ActiveRules): string | undefined {
  if (result.outcome !== "ok" && result.outcome !== "error") return undefined;
  const hasFailed = result.failed || result.outcome === "error" || MOUNT_ERROR.test(result.text);
  const whyNoGit = [...whyGitFails(call.session).values()].join(" ");
  if (whyNoGit && /not a git repository/i.test(result.text)) {
    return `AgentIgnore: ${whyNoGit} The repository is fine. Do not repair it. Ask the user to run git.`;
  }
  if (!hasFailed) return undefined;

  const mounted = pathsMatchedByRules(active, call.session.root).filter(({ rights }) => !rights.startsWith("RW"));
  const text = `${call.command}\n${result.text}`;
  const isMentioned = ({ path }: RestrictedPath) => text.includes(basename(path));
  const isInProject = ({ path }: RestrictedPath) => path.startsWith(`${call.session.root}/`);
  // The most likely causes come first. The built-in rules count only if the command or its output names a rule file.
  const suspects = [
    ...mounted.filter(isMentioned).flatMap(({ rules }) => rules),
    ...[...mounted.filter(isInProject), ...mounted].flatMap(({ rules }) => rules).filter((rule) => rule.line > 0),
  ];
  const rules = onePerLine(suspects.filter(({ rights }) => !rights.startsWith("RW")));
  if (rules.length === 0) return undefined;

  const lines = [HEADING, ...rules.slice(0, MAX_RULES).map(describeEffect)];
  if (rules.length > MAX_RULES) lines.push(`- ${rules.length - MAX_RULES} more rules`);
  if (/\bgit\b/.test(text)) lines.push("If git reports a hidden file as changed, the file has not changed.");
  lines.push("If a rule is the cause, do not work around it. Tell the user which rule it is.");
  return lines.join("\n");
}

function describeEffect(rule: Rule): string {
  const effect = rule.rights.includes("R") ? "makes what it matches read-only" : "hides what it matches";
  return `- ${describeRule(rule)} ${effect}`;
}
