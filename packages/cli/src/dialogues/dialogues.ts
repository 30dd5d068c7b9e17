/** The questions that layers ask the user. The layers decide when to ask, and what each answer allows. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Answer, CheckpointsOptions, PermissionsOptions, Question } from "@mini-hermes/coding-tools";
import { escapeControls, printable } from "@mini-hermes/core-loop/parts";
import type { McpOptions } from "@mini-hermes/mcp";
import type { ApprovalRequest, Approver, Verdict } from "@mini-hermes/plan-mode";
import { FILE_TEXT_ARGUMENTS } from "../output/describe.ts";
import type { FrontEnd } from "../types.ts";
import type { Choice, Prompter } from "./prompter.ts";

type Dialogues = Pick<PermissionsOptions, "ask"> &
  Pick<CheckpointsOptions, "confirm" | "choose"> &
  Pick<McpOptions, "askTrust"> & { approver: Approver };

/** With more lines than this, the start of a diff may have scrolled off a small screen. */
const SHORT_DIFF_LINES = 15;

export function dialogues({ prompter, view, signal: exitSignal }: FrontEnd): Dialogues {
  // A layer that gets no callback refuses, and says which flag would allow the action. Plan mode is the exception:
  // it would approve every plan, so it gets an approver that never does.
  if (!prompter) {
    return {
      approver({ plan, path }) {
        const next =
          "Nobody is here to approve it, so plan mode stays on. To carry it out: mini-hermes --continue --yes /run";
        view.event({ type: "notice", text: `The plan, in ${path}:\n\n${plan}\n\n${next}` });
        return { decision: "wait" };
      },
    };
  }
  return {
    ask: (question, { signal }) => askPermission(prompter, question, signal),
    approver: (request) => approvePlan(prompter, request),
    confirm: (preview, { signal }) => yesOrNo(prompter, printable(preview), "Go ahead?", signal),
    async choose({ body, diff, title, choices }, { signal }) {
      const safeTexts = { body: printable(body), diff: diff && showControls(diff), title: escapeControls(title) };
      return (await prompter.choose({ ...safeTexts, choices }, signal))?.choice.value;
    },
    askTrust({ path, servers }) {
      const body = showControls([`${path} wants to start these MCP servers:`, ...servers].join("\n  "));
      return yesOrNo(prompter, body, "Trust this file? Its servers run with your rights.", exitSignal);
    },
  };
}

export async function yesOrNo(prompter: Prompter, body: string, title: string, signal: AbortSignal): Promise<boolean> {
  const choices = [
    { key: "y", value: "yes", label: "Yes" },
    { key: "n", value: "no", label: "No" },
  ];
  return (await prompter.choose({ body, title, choices }, signal))?.choice.value === "yes";
}

/** Shows the whole call, however long it is, because any part of it could be the harmful part. */
async function askPermission(prompter: Prompter, question: Question, signal: AbortSignal): Promise<Answer> {
  const { tool, reasons, sessionScope, rules, depth } = question;
  const diff = question.diff && showControls(question.diff.replaceAll("\r\n", "\n").trimEnd());
  const body = showControls(callDetails(question)).replace(/^(?=.)/gm, "  ");

  // Giving the length exposes a command that uses blank lines to push its start off the screen.
  const lineCount = [diff, body].filter(Boolean).join("\n").split("\n").length;
  const length = lineCount > (diff ? SHORT_DIFF_LINES : 1) ? ` (${lineCount} lines above)` : "";
  const caller = depth > 0 ? `A child agent's ${tool}` : tool;
  const title = escapeControls(`${caller} ${reasons.join(" and ")}${length}. Allow it?`);

  const choices: Choice<Extract<Answer, string>>[] = [{ key: "y", value: "once", label: "Yes, once" }];
  if (sessionScope) {
    choices.push({ key: "s", value: "session", label: `Session: allow ${escapeControls(sessionScope)}` });
  }
  if (rules?.length) {
    choices.push({ key: "a", value: "always", label: `Always, in this project: ${escapeControls(rules.join(", "))}` });
  }
  const no = prompter.askText ? 'No (you can say why, as in "no, use pnpm")' : "No";
  choices.push({ key: "n", value: "no", label: no, takesReason: true });

  const answer = await prompter.choose({ callId: question.id, diff, body, title, choices }, signal);
  if (answer?.reason) return { answer: "no", reason: answer.reason };
  return answer?.choice.value ?? "no";
}

/** The command, and then each argument that neither the command nor the diff already shows. */
function callDetails({ args, command, diff }: Question): string {
  const isShownByDiff = (key: string): boolean =>
    Boolean(diff) && (key === "path" || FILE_TEXT_ARGUMENTS.includes(key));
  const lines = Object.entries(args)
    .filter(([key, value]) => value !== command && !isShownByDiff(key))
    .map(([key, value]) => `${key}: ${typeof value === "string" ? value : JSON.stringify(value)}`);
  return (command === undefined ? lines : [`$ ${command}`, ...lines]).join("\n");
}

/** Shows control characters as escapes such as `\u{1b}`. Removing them could hide part of what the user approves. */
function showControls(text: string): string {
  return text.replace(/[^\n\t]+/g, (part) => escapeControls(part));
}

async function approvePlan(prompter: Prompter, { plan, path, signal }: ApprovalRequest): Promise<Verdict> {
  const { askText, releaseTerminal } = prompter;
  const choices: Choice[] = [{ key: "y", value: "approve", label: "Yes, carry it out" }];
  if (releaseTerminal) choices.push({ key: "e", value: "edit", label: "Edit it first" });
  if (askText) choices.push({ key: "c", value: "comment", label: "Comment, and send it back", takesReason: true });
  choices.push({ key: "n", value: "wait", label: "No, stay in plan mode", takesReason: true });

  let body = printable(`${plan}\n\n(${path})`);
  for (;;) {
    const answer = await prompter.choose({ body, title: "Approve this plan?", choices }, signal);
    const chosen = answer?.choice.value ?? "wait";
    const comment = answer?.reason ?? (chosen === "comment" ? await askText?.("What should change?", signal) : "");
    if (comment) return { decision: "revise", comment };
    if (chosen === "approve" || chosen === "wait") return { decision: chosen };
    body = chosen === "edit" && releaseTerminal ? await releaseTerminal(() => openInEditor(path)) : "";
  }
}

/** Returns a message for the user. A shell starts the editor, because it may have arguments, as in `code --wait`. */
async function openInEditor(path: string): Promise<string> {
  const editor = process.env.VISUAL || process.env.EDITOR || "vi";
  const child = spawn("sh", ["-c", `${editor} "$1"`, "sh", path], { stdio: [0, 2, 2] });
  const [code] = await once(child, "exit").catch(() => [1]);
  if (code === 0) return "The plan is now as you saved it.";
  return printable(`The editor (${editor}) failed. Set EDITOR, or change ${path} elsewhere and then approve it.`);
}
