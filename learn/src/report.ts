/** Turns results into text for the terminal. What a program printed or sent is shown, but can never control the terminal. */
import { dirname, resolve } from "node:path";
import { oneLine, printable } from "@mini-hermes/core-loop/parts";
import type { Request } from "@mini-hermes/scripted-model";
import type { StageResult } from "./check-stages.ts";
import { type CheckFailure, type Run, type SentMessage, textOf } from "./checker/evidence.ts";
import { lastCalls, likelyMistake } from "./checker/likely-mistake.ts";
import type { Program } from "./checker/run-program.ts";
import { messages } from "./messages/language.ts";
import { shellWord } from "./messages/quoting.ts";
import { BEYOND_THE_PATH, numberOf, STAGES, type Stage } from "./stages.ts";
import { readTask } from "./tasks.ts";
import { wrapMarkdown, wrapText } from "./wrap.ts";

const { report } = messages;
const MESSAGES_SHOWN = 8;

export function print(text: string): void {
  console.log(wrapText(printable(text), screenWidth()));
}

/** Output to a file or a pipe is not wrapped. */
function screenWidth(): number {
  return process.stdout.columns || Infinity;
}

export function stageLine(stage: Stage): string {
  return `${String(numberOf(stage)).padStart(2)}  ${stage.id.padEnd(14)} ${readTask(stage).title}`;
}

export function describeResult({ stage, failure, leftChildren }: StageResult): string {
  const lines = [`${failure ? "✗" : "✓"} ${stageLine(stage)}`];
  if (leftChildren) lines.push(indent(report.leftChildren));
  return lines.join("\n");
}

export function describeTask(stage: Stage): string {
  const { file, title, text } = readTask(stage);
  // The links are for people who read the task on the web. Here a path is more useful.
  const task = text.replace(/\[[^\]]*\]\((\.\.\/[^)]*)\)/g, (_link, path) => resolve(dirname(file), path));
  const place = stage.step === BEYOND_THE_PATH ? report.beyondThePath : report.step(stage.step);
  return `${report.stageHeading(numberOf(stage), STAGES.length, place, title)}\n\n${wrapMarkdown(task, screenWidth())}`;
}

/** After two of the stages, the agent has just become worth trying. The commands are not wrapped, so they can be copied. */
export function inviteToRealModel(passed: Stage | undefined, { command }: Program): void {
  if (passed?.id !== "tools" && passed?.id !== "approval") return;
  const { realModel } = messages;
  const start = command.map(shellWord).join(" ");
  const inNewFolder = `(cd "$(mktemp -d)" && ${start} ${shellWord(realModel.firstMessage)})`;

  print(`\n${realModel.choose}`);
  console.log(`\n    ${realModel.variables}\n`);
  print(realModel[passed.id]);
  console.log(printable(`\n    ${passed.id === "tools" ? inNewFolder : start}\n`));
}

export function describeHints(stage: Stage, count = Infinity): string {
  const { hints } = readTask(stage);
  const shown = hints
    .slice(0, count)
    .map((text, index) => `${messages.hint(index + 1, hints.length)}\n${wrapMarkdown(text, screenWidth())}`);
  const next = count < hints.length ? messages.moreHints : messages.noMoreHints(stage.id);
  return [stageLine(stage).trim(), ...shown, next].join("\n\n");
}

export function progressBar(passed: number): string {
  return `[${"#".repeat(passed)}${"-".repeat(STAGES.length - passed)}] ${report.passed(passed, STAGES.length)}`;
}

/** A likely slip comes first, if there is one. Then the evidence, and last, nearest the reader's eye, what went wrong. */
export function describeFailure({ expected, happened, run, request }: CheckFailure): string {
  const mistake = likelyMistake(run);
  const crashed = run.outcome.ending === "exited" && run.outcome.exitCode !== 0;
  const calls = mistake || crashed ? lastCalls(run).map((call) => oneLine(JSON.stringify(call), 300)) : [];
  const sections: [heading: string, text: string | undefined][] = [
    [report.likely, mistake],
    [report.calls, calls.slice(0, 3).join("\n")],
    [report.started, describeStart(run)],
    [report.typed, run.start.lines?.map((line) => `"${line}"`).join(", ")],
    [report.sent(run.numberOf(request)), request && describeRequest(request)],
    ["stdout:", excerpt(run.outcome.stdout)],
    ["stderr:", excerpt(run.outcome.stderr)],
    [report.expected, expected],
    [report.happened, run.outcome.ending === "hung" ? withHang(happened) : happened],
  ];
  const shown = sections.flatMap(([heading, text]) => (text ? `${heading}\n${indent(text)}` : []));
  return `\n${indent(shown.join("\n"))}\n`;
}

/** A more exact claim may have failed first, but the reader still needs to know that we ended the program. */
function withHang(happened: string): string {
  return happened.includes("timeoutSeconds") ? happened : `${happened}\n${report.wasStopped}`;
}

function describeStart({ start: { settings, args } }: Run): string {
  const variables = Object.entries(settings).map(([name, value]) =>
    value === undefined ? report.notSet(name) : `${name}=${value}`,
  );
  return [...variables, args.length > 0 ? `"${args.join(" ")}"` : report.noArgument].join(" ");
}

function describeRequest({ messages: sent, tools }: Request): string {
  const lines = sent.map(describeMessage);
  const hidden = lines.length - MESSAGES_SHOWN;
  if (hidden > 0) lines.splice(2, hidden, report.moreMessages(hidden));
  const names = Array.isArray(tools) ? tools.map((tool) => tool?.function?.name) : [];
  return [row("tools", names.join(", ") || report.none), ...lines].join("\n");
}

/** The message may be one that the scripted model refused, so any part of it may be missing. */
function describeMessage(message: SentMessage): string {
  const calls = Array.isArray(message?.tool_calls) ? message.tool_calls : [];
  const parts = [
    message?.tool_call_id && `[${message.tool_call_id}]`,
    oneLine(textOf(message ?? {}), 160),
    ...calls.map((call) => `[${call?.id}] ${call?.function?.name} ${oneLine(String(call?.function?.arguments), 60)}`),
  ];
  return row(String(message?.role), parts.filter(Boolean).join(" "));
}

function row(label: string, text: string): string {
  return `${oneLine(label, 10).padEnd(10)} ${oneLine(text, 300)}`;
}

/** The first and last lines of an output. Node prints the cause of a crash first, and Python prints it last. */
function excerpt(output: string): string {
  const lines = printable(output).trim().split("\n");
  const shown = lines.length > 16 ? [...lines.slice(0, 8), "…", ...lines.slice(-7)] : lines;
  return shown.map((line) => (line.length > 160 ? `${line.slice(0, 160)}…` : line)).join("\n");
}

function indent(text: string): string {
  return text.replace(/^/gm, "    ");
}
