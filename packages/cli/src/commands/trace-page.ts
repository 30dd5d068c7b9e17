/** A session as one page. It has no script and loads nothing, and all that was said in it stays text. */
import type { Message, Usage } from "@mini-hermes/five-module";
import { callText, speaker } from "../output/describe.ts";
import { printable } from "../output/printable.ts";
import { duration, plural, usageText } from "../output/style.ts";
import { costText, type EventRecord } from "../record.ts";
import { parsed } from "./history.ts";

interface Trace {
  title: string;
  id: string;
  usage: Usage;
  /** One history for each compression, and then the present one. */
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
<title>${text(title)}</title>
<style>${STYLE}</style>
<h1>${text(title)}</h1>
<small>Session ${text(id)} · ${plural(parts.flat().length, "message")} · ${usageText(usage)}</small>
${body}
</html>
`;
}

function articles(messages: Message[], record: EventRecord): string {
  const results = new Map(
    messages.flatMap((each) => (each.role === "tool" ? [[each.tool_call_id, each.content]] : [])),
  );

  function article(message: Message): string {
    if (message.role === "tool") return "";
    if (message.role === "user") {
      if (message.origin) return `<article class="note">${folded(speaker(message), [message.content])}</article>`;
      return `<article class="user"><header>You</header><p>${text(message.content)}</p></article>`;
    }
    const cost = record.steps.get(message);
    const facts = [cost && costText(cost), message.interrupted && "interrupted"].filter(Boolean).join(" · ");
    const reasoning = message.reasoning_content ?? message.reasoning;
    const calls = (message.tool_calls ?? []).map(({ id, function: { name, arguments: json } }) => {
      const [args, result, ms] = [parsed(json), results.get(id) ?? "", record.calls.get(id)];
      const summary = callText(name, args) + (ms === undefined ? "" : ` (${duration(ms)})`);
      return folded(summary, [JSON.stringify(args, null, 2), result], /^(DENIED|Error)\b/.test(result));
    });
    return [
      `<article><header>Agent <small>${text(facts)}</small></header>`,
      ...(cost?.retries ?? []).map((reason) => `<p><small>Retried: ${text(reason)}</small></p>`),
      reasoning ? folded("reasoning", [reasoning]) : "",
      message.content ? `<p>${text(message.content)}</p>` : "",
      ...calls,
      "</article>",
    ].join("");
  }
  return messages.map(article).join("\n");
}

function folded(summary: string, blocks: string[], hasFailed = false): string {
  const inside = blocks.map((block) => `<pre>${text(block)}</pre>`).join("");
  return `<details${hasFailed ? ' class="failed" open' : ""}><summary>${text(summary)}</summary>${inside}</details>`;
}

function text(raw: string): string {
  return printable(raw).replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}
