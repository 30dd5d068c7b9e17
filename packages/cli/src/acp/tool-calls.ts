/** Shows tool calls in the editor: their output, their diffs, the questions about them, and the to-do list as the plan. */
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import type { PlanEntry, SessionUpdate, ToolCallContent, ToolCallUpdate, ToolKind } from "@agentclientprotocol/sdk";
import { printable, resolvePath } from "@mini-hermes/core-loop/parts";
import type { AgentEvent, ToolResult } from "@mini-hermes/five-module";
import type { Question } from "../dialogues/prompter.ts";
import { callText } from "../output/describe.ts";

interface RunningCall {
  /** The id that the editor knows. Two child agents may use the same id, so each puts its own in front. */
  toolCallId: string;
  title: string;
  args: Record<string, unknown>;
  path: string | undefined;
  createsFile: boolean;
  output: string[];
}

/** The editor chooses an icon by the kind. */
const KINDS: [ToolKind, string[]][] = [
  ["read", ["read", "head", "ls", "tree", "load_skill"]],
  ["edit", ["edit", "write"]],
  ["search", ["grep", "find"]],
  ["execute", ["bash", "run_tests", "job_start"]],
];

const OUTPUT_LINES = 10;

export function toolCalls(send: (update: SessionUpdate) => void, cwd: string) {
  const running = new Map<string, RunningCall>();
  const update = (fields: ToolCallUpdate): void => send({ sessionUpdate: "tool_call_update", ...fields });

  function event(agentEvent: AgentEvent, childId = ""): void {
    const toolCallId = "id" in agentEvent ? childId + agentEvent.id : "";
    const call = running.get(toolCallId);
    if (agentEvent.type === "child") event(agentEvent.event, `${toolCallId}/`);
    else if (agentEvent.type === "tool_start") start(toolCallId, agentEvent.name, Object(agentEvent.args));
    else if (agentEvent.type === "tool_progress" && call) {
      call.output = [...call.output, agentEvent.line].slice(-OUTPUT_LINES);
      update({ toolCallId, content: [codeContent(call.output.join("\n"))] });
    } else if (agentEvent.type === "tool_end" && call) {
      running.delete(toolCallId);
      const status = agentEvent.outcome === "ok" && !agentEvent.failed ? "completed" : "failed";
      update({ toolCallId, status, content: resultContent(call, agentEvent) });
      const isPlan = agentEvent.name === "todo" && status === "completed" && !childId;
      if (isPlan) send({ sessionUpdate: "plan", entries: planEntries(call.args.items) });
    }
  }

  function start(toolCallId: string, name: string, args: RunningCall["args"]): void {
    const title = callText(name, args);
    const path = typeof args.path === "string" ? resolvePath(cwd, args.path) : undefined;
    const createsFile = name === "write" && !existsSync(path ?? cwd);
    running.set(toolCallId, { toolCallId, title, args, path, createsFile, output: [] });

    const kind = KINDS.find(([, names]) => names.includes(name))?.[0] ?? "other";
    const locations = path ? [{ path }] : [];
    send({ sessionUpdate: "tool_call", toolCallId, title, kind, locations, status: "in_progress", rawInput: args });
  }

  /** Shows a question on the call that it is about, while `ask` waits for the answer. */
  async function showQuestion<T>({ callId, title, body, diff }: Question, ask: (call: ToolCallUpdate) => Promise<T>) {
    const call = [...running.values()].findLast(({ toolCallId }) => `/${toolCallId}`.endsWith(`/${callId}`));
    const toolCallId = call?.toolCallId ?? randomUUID();
    const diffs = diffContent(diff, call?.path);
    const details = [title, diffs.length ? "" : diff, body].filter(Boolean).join("\n");
    const content = [codeContent(details), ...diffs];
    const toolCall = { toolCallId, title: call?.title ?? title, status: "pending" as const, content };

    // The protocol asks only about tool calls, so any other question, such as that of /undo, is shown as one.
    if (!call) send({ sessionUpdate: "tool_call", ...toolCall });
    const answer = await ask(toolCall);
    if (!call) update({ toolCallId, status: "completed" });
    if (running.has(toolCallId)) update({ toolCallId, status: "in_progress" });
    return answer;
  }

  return { event, showQuestion };
}

function resultContent({ path, args, createsFile }: RunningCall, result: ToolResult): ToolCallContent[] {
  if (path && createsFile && result.outcome === "ok") return [{ type: "diff", path, newText: String(args.content) }];
  const diffs = diffContent(result.diff, path);
  return diffs.length ? diffs : [codeContent(result.text)];
}

/** The editor wants the old and the new text, so each hunk of our unified diff becomes such a pair. */
function diffContent(diff: string | undefined, path: string | undefined): ToolCallContent[] {
  if (!diff || !path) return [];
  const [, ...hunks] = diff.split(/^@@ .*\n/m);
  return hunks.map((hunk) => {
    const side = (marks: RegExp) => hunk.split("\n").flatMap((line) => (marks.test(line) ? `${line.slice(1)}\n` : []));
    return { type: "diff", path, oldText: side(/^[ -]/).join("") || null, newText: side(/^[ +]/).join("") };
  });
}

function planEntries(items: unknown): PlanEntry[] {
  if (!Array.isArray(items)) return [];
  return items.map(({ text, status }) => ({
    content: text,
    status: status === "done" ? "completed" : status,
    priority: "medium",
  }));
}

function codeContent(text: string): ToolCallContent {
  return { type: "content", content: { type: "text", text: codeBlock(text) } };
}

/** The editor renders Markdown. An indented block keeps any text as it is, even text that has a code fence in it. */
export const codeBlock = (text: string): string => printable(text).trimEnd().replace(/^/gm, "    ");
