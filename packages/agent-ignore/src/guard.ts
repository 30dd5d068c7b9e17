/**
 * The guard runs before each tool call. It lists the paths that the call needs, and denies the call if a rule
 * has taken away a right that it needs.
 *
 * A tool declares its paths in `effects`, so this file has no list of tool names, and your own tools are covered too.
 * For a shell command, or a tool with no `effects`, we can only guess the paths from the text of the call.
 */
import { type Call, type Denial, deny, realPath } from "@mini-hermes/five-module/layer";
import { needsInArguments } from "./needs/argument-needs.ts";
import { type Need, needsInCommand, withoutWhatMountsEnforce } from "./needs/command-needs.ts";
import type { ActiveRules } from "./rule-files/active-rules.ts";
import { firstRestrictedPathIn } from "./rule-files/restricted-paths.ts";
import { describeRule, RIGHTS, type Right } from "./rules.ts";
import { ruleThatRemoves, verdict } from "./verdict.ts";

const RIGHT_NAMES: Record<Right, string> = { R: "read (R)", W: "write (W)", X: "execute (X)" };
const ADVICE = "Do not look for another way in. Go on without it, or tell the user what you need.";

// #region guard
export function checkCall(call: Call, active: ActiveRules, isSandboxed: boolean): Denial | undefined {
  for (const need of needsOf(call, active, isSandboxed)) {
    const denial = checkRights(need, active) ?? checkFolderContents(need, active, call.session.root);
    if (denial) return denial;
  }
  return undefined;
}

/** A need is a path, with the rights that the call needs there, such as `{ path: "/app/a.txt", rights: "R" }`. */
function checkRights({ path, rights, advice = ADVICE }: Need, active: ActiveRules): Denial | undefined {
  // We check the real path too, because a symbolic link could lead into a protected folder.
  const pathVerdict = verdict(active.index, path, realPath(path));
  for (const right of RIGHTS) {
    const rule = ruleThatRemoves(right, pathVerdict);
    if (rule && rights.includes(right)) {
      return deny(`${path} has no ${RIGHT_NAMES[right]} right, by ${describeRule(rule)}. ${advice}`);
    }
  }
  return undefined;
}
// #endregion guard

/**
 * If `config` were renamed, the rule `config/key` would no longer match the key. So a call that could move or remove
 * a folder is denied if the folder contains a protected path.
 */
function checkFolderContents(need: Need, active: ActiveRules, root: string): Denial | undefined {
  const couldMoveFolder = need.rights.includes("W") && !need.cannotMove;
  if (!couldMoveFolder || !active.hasUserRules) return undefined;
  const inside = firstRestrictedPathIn(need.path, active, root);
  if (!inside) return undefined;

  const rule = inside.rules.find(({ rights }) => rights !== "RWX");
  const what = rule ? `a path protected by ${describeRule(rule)}` : "a folder that cannot be checked against the rules";
  return deny(`${need.path} holds ${what}. Name the files in it one by one.`);
}

/** Needs come from the tool's declared effects, from a guess at its arguments, and from a guess at its command. */
function needsOf(call: Call, active: ActiveRules, isSandboxed: boolean): Need[] {
  const declared = (call.effects ?? []).map(({ path, access }) => ({ path, rights: access }));
  // If the user has written no rule, we don't check commands. The only rule then is ours, which protects the rule files.
  if (call.command !== undefined && !active.hasUserRules) return declared;

  const inArguments = call.effects ? [] : needsInArguments(call);
  if (call.command === undefined) return [...declared, ...inArguments];

  let inCommand = needsInCommand(call.command, call.session.cwd);
  // Inside the sandbox the kernel enforces read and write rules, so we need not deny a command on a guess.
  if (isSandboxed) inCommand = withoutWhatMountsEnforce(inCommand, active.index);
  return [...declared, ...inArguments, ...inCommand];
}
