/** The results as JSON, and as one page that needs nothing else: no script, and no request. */
import { join } from "node:path";
import type { AgentEvent } from "@mini-hermes/five-module";
import { writeAtomic } from "@mini-hermes/five-module/layer";
import type { Attempt, TurnTrace } from "./attempt.ts";

export interface Report {
  version: 1;
  /** True when the replies were scripted, so that the score says nothing about any model. */
  scripted: boolean;
  /** Set if the agent was not our command. Such a program reports no model calls or tokens. */
  program?: { model: string };
  startedAt: string;
  machine: string;
  maxSteps: number;
  turnTimeoutSeconds: number;
  attempts: Attempt[];
  /** Tasks whose language is not installed. */
  skipped: string[];
}

/** Returns the page's path. */
export async function writeReport(report: Report, folder: string): Promise<string> {
  const path = join(folder, report.scripted ? "coding-tasks-scripted" : "coding-tasks");
  await writeAtomic(`${path}.json`, `${JSON.stringify(report, null, 2)}\n`, { mode: 0o600 });
  await writeAtomic(`${path}.html`, page(report), { mode: 0o600 });
  return `${path}.html`;
}

export function score({ attempts, scripted, program, skipped }: Report): string {
  const solved = attempts.filter(({ verdict }) => verdict.solved).length;
  const models = [...new Set(attempts.flatMap(({ models }) => models))].join(", ") || "no model";
  let by = program ? `your agent, on ${program.model}` : models;
  if (scripted) by = "the scripted model, which replays the reference solutions and measures no skill";
  return `${solved} of ${attempts.length} solved by ${by}.${skipped.length ? ` Skipped: ${skipped.join(", ")}.` : ""}`;
}

const STYLE = `
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif; }
body { max-width: 62rem; margin: 2rem auto; padding: 0 1rem; }
table { border-collapse: collapse; width: 100%; }
th, td { text-align: left; padding: .3rem .6rem; border-bottom: 1px solid #8884; }
h2 { margin-top: 2.5rem; } summary { cursor: pointer; overflow-wrap: anywhere; }
pre { white-space: pre-wrap; overflow-wrap: anywhere; background: #8881; padding: .6rem; margin: .3rem 0; }
.good { color: #1a8f45; } .bad { color: #d9453d; }`;

function page(report: Report): string {
  const { attempts, program, startedAt, machine, maxSteps, turnTimeoutSeconds } = report;
  const counted = program ? [] : ["Model calls", "Tokens in", "Tokens out"];
  const columns = ["Task", "Result", "Checks", "Turns ended", ...counted, "Seconds"];
  return `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>mini-hermes coding tasks</title><style>${STYLE}</style>
<h1>Coding tasks</h1>
<p><strong>${text(score(report))}</strong></p>
<p>${text(`${startedAt}. ${machine}. Each turn had ${maxSteps} model calls and ${turnTimeoutSeconds} s.`)}</p>
<table><tr>${columns.map((name) => `<th>${name}</th>`).join("")}</tr>
${attempts.map((attempt) => row(attempt, report)).join("\n")}</table>
${attempts.map(section).join("\n")}
</html>
`;
}

function row({ task, verdict, turns, steps, usage, seconds }: Attempt, { program }: Report): string {
  const counted = program ? [] : [steps, usage.input, usage.output];
  const cells = [
    `<a href="#${text(task)}">${text(task)}</a>`,
    verdict.solved ? `<b class="good">solved</b>` : `<b class="bad">failed</b>`,
    `${verdict.passed}/${verdict.checks}`,
    text(turns.map(({ ending }) => ending).join(", ")),
    ...[...counted, Math.round(seconds)].map((count) => count.toLocaleString("en")),
  ];
  return `<tr>${cells.map((cell) => `<td>${cell}</td>`).join("")}</tr>`;
}

function section({ task, title, turns, diff, verdict }: Attempt): string {
  return [
    `<h2 id="${text(task)}">${text(`${task}: ${title}`)}</h2>`,
    ...turns.map(turn),
    "<h3>Outcome</h3>",
    diff ? folded("Changes", diff) : "<p>No file changed.</p>",
    folded(`Judge: ${verdict.passed} of ${verdict.checks} checks passed`, verdict.output),
  ].join("\n");
}

function turn({ prompt, ending, events, stdout, stderr }: TurnTrace, index: number): string {
  const parts = [`<h3>Turn ${index + 1} (${text(ending)})</h3>`, said("User", prompt), ...events.map(step)];
  if (stderr.trim()) parts.push(stdout === undefined ? folded("stderr", stderr) : said("stderr", `\n${stderr}`));
  if (stdout?.trim()) parts.push(said("stdout", `\n${stdout}`));
  return parts.filter(Boolean).join("\n");
}

function step(event: AgentEvent): string {
  switch (event.type) {
    case "reply": {
      const { content, tool_calls: calls = [] } = event.message.role === "assistant" ? event.message : { content: "" };
      const asked = calls.map((call) => said("Call", `${call.function.name} ${call.function.arguments}`));
      return [content ? said("Model", content) : "", ...asked].join("");
    }
    case "tool_end":
      return folded(`${event.name}: ${event.outcome}`, event.text);
    case "note":
      return folded(`Note from ${event.origin}`, event.text);
    case "notice":
      return said("Notice", event.text);
    case "retry":
      return said("Retry", event.reason);
    case "child": {
      const inner = step(event.event);
      return inner && `<blockquote>${inner}</blockquote>`;
    }
    default:
      return "";
  }
}

function said(who: string, words: string): string {
  return `<pre><b>${who}</b> ${text(words)}</pre>`;
}

function folded(summary: string, body: string): string {
  return `<details><summary>${text(summary)}</summary><pre>${text(body)}</pre></details>`;
}

function text(words: string): string {
  return words.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
