/**
 * Before a call runs: which paths does it need, with which rights, and do the rules leave them?
 *
 * A tool that declares its effects answers the first question itself, so there is no list of tool
 * names here, and your own tool is covered like any other.
 */
import { existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { type Call, type Denial, deny, realPath } from "@mini-hermes/five-module/layer";
import { argumentNeeds } from "./argument-needs.ts";
import type { Need } from "./need.ts";
import { restrictedPaths } from "./restricted-paths.ts";
import type { RuleBook } from "./rule-book.ts";
import { RIGHTS, type Right } from "./rules.ts";
import { commandNeeds } from "./shell/command-needs.ts";
import { cite, takenBy, verdict } from "./verdict.ts";

const ADVICE = "Do not look for another way in. Go on without it, or tell the user what you need.";

// #region guard
export function guard(call: Call, book: RuleBook, mounted: boolean): Denial | undefined {
  for (const need of needs(call, book, mounted)) {
    // Both names count: a link inside a protected folder, and a link from outside that leads into one.
    const real = realPath(need.path);
    const found = verdict(book.index, need.path, real);

    for (const right of RIGHTS.filter((each) => need.rights.includes(each))) {
      const rule = takenBy(found, right);
      if (rule) return deny(`${need.path} has no ${NAMES[right]} right, by ${cite(rule)}. ${need.hint ?? ADVICE}`);
    }

    // Renaming a folder would carry all that is in it away from its rules.
    if (need.rights.includes("W") && !need.shallow && book.written.length > 0 && isFolder(real)) {
      const [inside] = restrictedPaths(book, real, realPath(call.session.root));
      const rule = inside?.rules.find((each) => each.rights !== "RWX");
      const what = rule ? `a path protected by ${cite(rule)}` : "a folder that cannot be checked against the rules";
      if (inside) return deny(`${need.path} holds ${what}. Name the files in it one by one.`);
    }
  }
  return undefined;
}
// #endregion guard

const NAMES: Record<Right, string> = { R: "read (R)", W: "write (W)", X: "execute (X)" };

function needs(call: Call, book: RuleBook, mounted: boolean): Need[] {
  const declared = call.effects?.map(({ path, access }) => ({ path, rights: access })) ?? [];
  // With no rules the shell is left alone.
  if (book.written.length === 0 && call.command !== undefined) return declared;

  const inCommand = call.command === undefined ? [] : commandNeeds(call.command, call.session.cwd);
  return [
    ...declared,
    ...(call.effects ? [] : argumentNeeds(call)),
    ...(mounted ? inCommand.map((need) => leaveToKernel(need, book)) : inCommand),
  ];
}

/** Where mounts hold R and W, a guess need not. But a path that does not exist yet has no mount. */
function leaveToKernel(need: Need, { index }: RuleBook): Need {
  // What is hidden cannot be run either, so a mere word gets the benefit of the doubt.
  if (need.maybeWord && !verdict(index, realPath(need.path)).rights.includes("R")) return { ...need, rights: "" };
  if (need.certain === undefined) return need;
  const covered = existsSync(need.path) || !verdict(index, realPath(nearestFolder(need.path))).rights.includes("W");
  return covered ? { ...need, rights: need.certain } : need;
}

function nearestFolder(path: string): string {
  return isFolder(path) ? path : nearestFolder(dirname(path));
}

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}
