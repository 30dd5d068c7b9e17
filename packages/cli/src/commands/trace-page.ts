/** Renders a session as one HTML page. The page has no script and loads nothing, and all text in it is escaped. */

import { printable } from "@mini-hermes/core-loop/parts";
import type { Message, Usage } from "@mini-hermes/five-module";
import {
  callText,
  hasFailed,
  messageText,
  modelCallText,
  parseOrKeep,
  resultsByCallId,
  speaker,
} from "../output/describe.ts";
import { duration, plural, usageText } from "../output/style.ts";
import type { EventRecord } from "../record.ts";

interface Trace {
  title: string;
  id: string;
  usage: Usage;
  /** The history as it was before each compression, and then the current history. */
  parts: Message[][];
  record: EventRecord;
}

const STYLE = `
:root { color-scheme: light dark; --line: #8884; --soft: #8881; --dim: #777; }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 56rem; margin: 2rem auto; padding: 0 1rem; }
h1 { font-size: 1.4rem; margin-bottom: 0; }
h1, summary, p { overflow-wrap: anywhere; }
h2 { font-size: 1rem; margin-top: 2rem; border-top: 1px dashed var(--line); padding-top: 1rem; }
small { color: var(--dim); font-weight: normal; }
article { border-left: 3px solid #2a9d6a; margin: 1rem 0; padding: .25rem 1rem; }
article.user { border-color: #3b82f6; background: var(--soft); margin-top: 2rem; }
article.note { border-color: var(--line); }
header { font-weight: 600; }
p, pre { white-space: pre-wrap; margin: .4rem 0; }
pre, summary { font: 13px/1.5 ui-monospace, monospace; }
pre { background: var(--soft); padding: .6rem; border-radius: 4px; overflow-wrap: anywhere; max-height: 30rem; overflow: auto; }
summary { cursor: pointer; padding: .2rem 0; }
.failed > summary { color: #d33; }`;

export function tracePage({ title, id, usage, parts, record }: Trace): string {
  const body = parts.map((part) => articles(part, record)).join("<h2>The history was compressed here</h2>");
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${escapeHtml(title)}</title>
<style>${STYLE}</style>
<h1>${escapeHtml(title)}</h1>
<small>Session ${escapeHtml(id)} · ${plural(parts.flat().length, "message")} · ${usageText(usage)}</small>
${body}
</html>
`;
}

function articles(messages: Message[], record: EventRecord): string {
  const results = resultsByCallId(messages);

  function article(message: Message): string {
    if (message.role === "tool") return "";
    if (message.role === "user") {
      if (message.origin)
        return `<article class="note">${collapsible(speaker(message), [messageText(message)])}</article>`;
      return `<article class="user"><header>You</header><p>${escapeHtml(messageText(message))}</p></article>`;
    }
    const stats = record.modelCalls.get(message);
    const facts = [stats && modelCallText(stats), message.interrupted && "interrupted"].filter(Boolean).join(" · ");
    const reasoning = message.reasoning_content ?? message.reasoning;
    const calls = (message.tool_calls ?? []).map(({ id, function: { name, arguments: json } }) => {
      const args = parseOrKeep(json);
      const call = record.toolCalls.get(id);
      const result = results.get(id);
      const isFailure = call?.failed ?? (result && hasFailed(result));
      const summary = callText(name, args) + (call ? ` (${duration(call.ms)})` : "");
      return collapsible(summary, [JSON.stringify(args, null, 2), result ? messageText(result) : ""], isFailure);
    });
    return [
      `<article><header>Agent <small>${escapeHtml(facts)}</small></header>`,
      ...(stats?.retries ?? []).map((reason) => `<p><small>Retried: ${escapeHtml(reason)}</small></p>`),
      reasoning ? collapsible("reasoning", [reasoning]) : "",
      message.content ? `<p>${escapeHtml(message.content)}</p>` : "",
      ...calls,
      "</article>",
    ].join("");
  }
  return messages.map(article).join("\n");
}

function collapsible(summary: string, blocks: string[], isFailure = false): string {
  const inside = blocks.map((block) => `<pre>${escapeHtml(block)}</pre>`).join("");
  return `<details${isFailure ? ' class="failed" open' : ""}><summary>${escapeHtml(summary)}</summary>${inside}</details>`;
}

function escapeHtml(raw: string): string {
  return printable(raw).replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}
