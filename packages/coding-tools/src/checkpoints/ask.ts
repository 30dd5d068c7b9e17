/**
 * Shows a plan to the user, and asks how much of it to carry out.
 *
 * We know what the file tools wrote. We do not know who changed a file while a command ran, as the user may have saved
 * it in an editor just then. So those files are shown apart, and get a question of their own.
 */
import { escapeControls, type Session } from "@mini-hermes/five-module/layer";
import { describeGroups, verbFor } from "./describe.ts";
import { diffOf } from "./diff.ts";
import { leave, type Plan } from "./plan.ts";
import type { Change, Limits, Store } from "./store.ts";

export type Confirm = (preview: string, context: { signal: AbortSignal }) => boolean | Promise<boolean>;

/** Puts a question with several answers to the user. Returns the `value` of the chosen one, or undefined to cancel. */
export type Choose = (
  question: { body: string; diff?: string; title: string; choices: { key: string; value: string; label: string }[] },
  context: { signal: AbortSignal },
) => string | undefined | Promise<string | undefined>;

export interface CommandContext {
  session: Session;
  store: Store;
  signal: AbortSignal;
  limits: Limits;
  confirm?: Confirm;
  choose?: Choose;
  /** The user added `--yes`, so nobody is asked. */
  isConfirmed: boolean;
}

const SHOW_DIFF = { key: "d", value: "diff", label: "Show what would change" };
const YES_OR_NO = [
  { key: "y", value: "yes", label: "Yes" },
  { key: "n", value: "no", label: "No, leave it as it is" },
];

/** Returns the part of the plan that the user agrees to, or undefined if the user cancels. */
export async function askUser(plan: Plan, previewOf: (plan: Plan) => string, context: CommandContext) {
  const { confirm, choose, signal } = context;
  const agrees = async (preview: string): Promise<boolean> => (await confirm?.(preview, { signal })) === true;
  const unknown = plan.changes.filter(({ byCommand }) => byCommand);
  if (!choose || unknown.length === 0) {
    const reduced = withoutPicking(plan);
    return (await agrees(previewOf(reduced))) ? reduced : undefined;
  }

  let body = previewOf(plan);
  if (unknown.length < plan.changes.length) {
    const next = "A yes covers only the first group. You are asked about the second one next.";
    if (!(await agrees(`${body}\n${next}`))) return undefined;
    body = describeGroups({ ...plan, changes: unknown }).join("\n");
  }
  const kept = await askWhichToKeep(unknown, body, context);
  return kept && leave(plan, kept, "not picked");
}

/** The plan for when nobody picks files: it restores those that changed during a command, and deletes none of them. */
export function withoutPicking(plan: Plan): Plan {
  const appeared = plan.changes.filter(({ byCommand, after }) => byCommand && !after).map(({ path }) => path);
  return leave(plan, appeared, "appeared");
}

/** The paths that stay as they are. */
async function askWhichToKeep(changes: Change[], body: string, context: CommandContext): Promise<string[] | undefined> {
  const deletions = changes.filter(({ after }) => !after).length;
  const choices = [
    { key: "n", value: "none", label: "None of them" },
    { key: "f", value: "each", label: "Ask file by file" },
    { key: "a", value: "all", label: deletions > 0 ? `All of them, which deletes ${deletions}` : "All of them" },
  ];
  const answer = await ask({ body, title: "Which of these should be taken back?", choices }, changes, context);
  if (answer === "all") return [];
  if (answer === "none") return changes.map(({ path }) => path);
  if (answer !== "each") return undefined;

  const kept: string[] = [];
  for (const [index, change] of changes.entries()) {
    const title = `File ${index + 1} of ${changes.length}: ${verbFor(change)} ${escapeControls(change.path)}?`;
    const picked = await ask({ body: "", title, choices: YES_OR_NO }, [change], context);
    if (picked === "no") kept.push(change.path);
    else if (picked !== "yes") return undefined;
  }
  return kept;
}

/** Adds the choice to see a diff. If the user takes it, the question is asked again with the diff above it. */
async function ask(question: Parameters<Choose>[0], changes: Change[], context: CommandContext) {
  const { choose, session, signal } = context;
  const answer = await choose?.({ ...question, choices: [...question.choices, SHOW_DIFF] }, { signal });
  if (answer !== SHOW_DIFF.value) return answer;
  const lines: string[][] = [];
  for (const { path, before, after } of changes) lines.push(await diffOf(path, before, after, session));
  return choose?.({ ...question, body: "", diff: lines.flat().join("\n") }, { signal });
}
