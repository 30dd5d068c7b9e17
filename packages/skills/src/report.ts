/** What the person is told about their skills. None may vanish without a word. */
import type { Session } from "@mini-hermes/five-module/layer";
import type { Catalog, Problem } from "./catalog.ts";
import { draftNames } from "./drafts/store.ts";
import { oneLine } from "./plain-text.ts";
import { skillIndex } from "./skill-index.ts";

/** A large pack has many harmless warnings, which would bury the skipped skills at every start. */
const MAX_WARNINGS = 10;

export function report(catalog: Catalog, budget: number, session: Session): Catalog {
  for (const text of startNotices(catalog, budget)) session.notice(text);
  return catalog;
}

function startNotices({ skills, problems }: Catalog, budget: number): string[] {
  const warnings = problems.filter(({ skipped }) => !skipped);
  const notices = [...warnings.slice(0, MAX_WARNINGS), ...problems.filter(({ skipped }) => skipped)].map(problemLine);
  if (warnings.length > MAX_WARNINGS) {
    notices.push(`Those are ${MAX_WARNINGS} of ${warnings.length} warnings about skills. /skills lists them all.`);
  }
  const index = skillIndex(skills, budget);
  if (index && !/^- \S+: /m.test(index)) {
    const cause = `${skills.length} skills are too many to describe in ${budget} characters`;
    notices.push(`${cause}. The model sees names only and can search for the rest. Mount fewer to help it choose.`);
  }
  return notices;
}

export function problemLine({ path, reason, skipped }: Problem): string {
  return oneLine(`${skipped ? "Skipped" : "Loaded"} ${path}: ${reason}`);
}

export function statusLine({ skills, problems }: Catalog, budget: number, session: Session): string {
  const counts = [
    [problems.filter(({ skipped }) => skipped).length, "skipped (/skills)"],
    [draftNames(session).length, "drafted (/drafts)"],
  ];
  const index = skillIndex(skills, budget);
  return [
    `Skills: ${skills.length} found`,
    ...counts.filter(([count]) => count).map((pair) => pair.join(" ")),
    ...(index ? [`index ${index.length} of ${budget} characters`] : []),
  ].join(", ");
}
