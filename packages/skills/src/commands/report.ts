/** What the user is told about their skills, at the start and in `/status`. Every skipped file is reported. */
import { oneLine, type Session } from "@mini-hermes/five-module/layer";
import type { Catalog } from "../catalog/find-skills.ts";
import type { Problem } from "../catalog/scan-folder.ts";
import { draftNames } from "../drafts/store.ts";
import { skillIndex } from "../skill-index.ts";

/** A large pack has many harmless warnings. If we showed them all, the user would miss the skipped skills. */
const MAX_WARNINGS = 10;

export function reportProblems({ skills, problems }: Catalog, budget: number, session: Session): void {
  const warnings = problems.filter((problem) => !problem.skipped);
  const skipped = problems.filter((problem) => problem.skipped);
  for (const problem of [...warnings.slice(0, MAX_WARNINGS), ...skipped]) session.notice(problemLine(problem));
  if (warnings.length > MAX_WARNINGS) {
    session.notice(`Those are ${MAX_WARNINGS} of ${warnings.length} warnings about skills. /skills lists them all.`);
  }

  const index = skillIndex(skills, budget);
  const hasDescriptions = /^- \S+: /m.test(index);
  if (index && !hasDescriptions) {
    const advice = "The model sees names only and can search for the rest. Mount fewer to help it choose.";
    session.notice(`${skills.length} skills are too many to describe in ${budget} characters. ${advice}`);
  }
}

export function problemLine({ path, reason, skipped }: Problem): string {
  return oneLine(`${skipped ? "Skipped" : "Loaded"} ${path}: ${reason}`);
}

export function statusLine({ skills, problems }: Catalog, budget: number, session: Session): string {
  const skipped = problems.filter((problem) => problem.skipped).length;
  const drafted = draftNames(session).length;
  const index = skillIndex(skills, budget);

  const parts = [`Skills: ${skills.length} found`];
  if (skipped > 0) parts.push(`${skipped} skipped (/skills)`);
  if (drafted > 0) parts.push(`${drafted} drafted (/drafts)`);
  if (index) parts.push(`index ${index.length} of ${budget} characters`);
  return parts.join(", ");
}
