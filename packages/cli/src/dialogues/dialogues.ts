/** The four questions that layers put to the user. The layers decide when to ask, and what an answer allows. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import type { CheckpointsOptions, PermissionsOptions, Question } from "@mini-hermes/coding-tools";
import type { McpOptions } from "@mini-hermes/mcp";
import type { ApprovalRequest, Approver, Verdict } from "@mini-hermes/plan-mode";
import type { FrontEnd } from "../app.ts";
import { printable, spelledOut } from "../output/printable.ts";
import type { Person } from "./person.ts";

type Dialogues = Pick<PermissionsOptions, "ask"> &
  Pick<CheckpointsOptions, "confirm"> &
  Pick<McpOptions, "askTrust"> & { approver: Approver };

export function dialogues({ person, view, signal: ending }: FrontEnd): Dialogues {
  // With no callback a layer refuses by itself, and names the way round. Only plan mode would say yes.
  if (!person) {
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
    ask: (question, { signal }) => askPermission(person, question, signal),
    approver: (request) => approvePlan(person, request),
    confirm: (preview, { signal }) => yesOrNo(person, printable(preview), "Roll back?", signal),
    askTrust({ path, servers }) {
      const body = spelledOut([`${path} wants to start these MCP servers:`, ...servers].join("\n  "));
      return yesOrNo(person, body, "Trust this file? Its servers run with your rights.", ending);
    },
  };
}

export async function yesOrNo(person: Person, body: string, title: string, signal: AbortSignal): Promise<boolean> {
  const choices = [
    { key: "y", value: "yes", label: "Yes" },
    { key: "n", value: "no", label: "No" },
  ];
  return (await person.choose({ body, title, choices }, signal)) === "yes";
}

/** Nothing is clipped: the part that was left out could be the part that matters. */
async function askPermission(person: Person, question: Question, signal: AbortSignal) {
  const { tool, args, command, reasons, sessionScope, depth } = question;
  const details = Object.entries(args)
    .filter(([, value]) => command === undefined || value !== command)
    .map(([key, value]) => `${key}: ${typeof value === "string" ? value : JSON.stringify(value)}`);
  const shown = [...(command === undefined ? [] : [`$ ${command}`]), ...details].join("\n");
  const lines = shown.split("\n").length;
  const who = depth > 0 ? `A child agent's ${tool}` : tool;
  const answer = await person.choose(
    {
      body: spelledOut(shown).replace(/^/gm, "  "),
      // The count gives away a command whose start was pushed off the screen with blank lines.
      title: spelledOut(`${who} ${reasons.join(" and ")}${lines > 1 ? ` (${lines} lines above)` : ""}. Allow it?`),
      choices: [
        { key: "y", value: "once" as const, label: "Yes, once" },
        ...(sessionScope
          ? [{ key: "s", value: "session" as const, label: `Session: always allow ${spelledOut(sessionScope)}` }]
          : []),
        { key: "n", value: "no" as const, label: "No" },
      ],
    },
    signal,
  );
  return answer ?? "no";
}

async function approvePlan(person: Person, { plan, path, signal }: ApprovalRequest): Promise<Verdict> {
  const choices = [
    { key: "y", value: "approve", label: "Yes, carry it out" },
    { key: "e", value: "edit", label: "Edit it first" },
    { key: "c", value: "comment", label: "Comment, and send it back" },
    { key: "n", value: "wait", label: "No, stay in plan mode" },
  ];
  let body = printable(`${plan}\n\n(${path})`);
  for (;;) {
    const answer = await person.choose({ body, title: "Approve this plan?", choices }, signal);
    if (answer === "approve") return { decision: "approve" };
    if (answer === "edit") body = await person.lend(() => edit(path));
    else if (answer === "comment") {
      const comment = await person.write("What should change?", signal);
      if (comment) return { decision: "revise", comment };
      body = "";
    } else return { decision: "wait" };
  }
}

/** Returns what to tell the user. The editor may have arguments, as in `code --wait`, so a shell starts it. */
async function edit(path: string): Promise<string> {
  const editor = process.env.VISUAL || process.env.EDITOR || "vi";
  const child = spawn("sh", ["-c", `${editor} "$1"`, "sh", path], { stdio: [0, 2, 2] });
  const [code] = await once(child, "exit").catch(() => [1]);
  if (code === 0) return "The plan is now as you saved it.";
  return printable(`The editor (${editor}) failed. Set EDITOR, or change ${path} elsewhere and then approve it.`);
}
