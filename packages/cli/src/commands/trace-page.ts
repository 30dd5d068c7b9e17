/** Writes a session as one HTML page. The page has no script and loads nothing, and all text in it is escaped. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { printable, resolvePath, writeAtomic } from "@mini-hermes/core-loop/parts";
import { ConfigError, type Message } from "@mini-hermes/five-module";
import { messageText, speaker, storedCalls } from "../output/describe.ts";
import { plural, usageText } from "../output/style.ts";
import type { EventRecord } from "../record.ts";
import type { App } from "../types.ts";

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

export async function writeTracePage(file: string | undefined, app: App): Promise<string> {
  const { agent, sessions, flags, record } = app;
  const { session, messages, usage } = await agent.inspect();
  // The default place is the session's folder, because a file in the project might get committed.
  const path = file ? resolvePath(session.cwd, file) : join(session.dir, "trace.html");
  if (file && existsSync(path)) throw new ConfigError(`${path} exists. Name another file, or remove that one first.`);

  // Each compression starts a new part of the session. The earlier parts are still on disk, so the page has them too.
  const chain = flags.step === 1 ? [] : sessions.lineage(session.id);
  const stored = chain.filter(({ id }) => id.split("~")[0] === session.id);
  const parts = [...stored.slice(0, -1).map((_, part) => sessions.messages(`${session.id}~${part}`)), messages];
  const title = stored[0]?.title ?? "Session";
  const articles = parts.map((part) => part.map((message) => article(message, part, record)).join("\n"));

  const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${escapeHtml(title)}</title>
<style>${STYLE}</style>
<h1>${escapeHtml(title)}</h1>
<small>Session ${escapeHtml(session.id)} · ${plural(parts.flat().length, "message")} · ${usageText(usage)}</small>
${articles.join("<h2>The history was compressed here</h2>")}
</html>
`;
  await writeAtomic(path, page, { mode: 0o600 });
  return `Wrote ${path}`;
}

function article(message: Message, messages: Message[], record: EventRecord): string {
  if (message.role === "tool") return "";
  if (message.role === "user") {
    const text = messageText(message);
    if (message.origin) return `<article class="note">${collapsible(speaker(message), [text])}</article>`;
    return `<article class="user"><header>You</header><p>${escapeHtml(text)}</p></article>`;
  }
  const { summary, retries = [] } = record.modelCalls.get(message) ?? {};
  const facts = [summary, message.interrupted && "interrupted"].filter(Boolean).join(" · ");
  const reasoning = message.reasoning_content ?? message.reasoning;
  const calls = storedCalls(message, messages).map(({ id, title, args, result, failed }) => {
    const blocks = [JSON.stringify(args, null, 2), result ? messageText(result) : ""];
    return collapsible(`${title} ${record.toolTimes.get(id) ?? ""}`, blocks, failed);
  });
  return [
    `<article><header>Agent <small>${escapeHtml(facts)}</small></header>`,
    ...retries.map((reason) => `<p><small>Retried: ${escapeHtml(reason)}</small></p>`),
    reasoning ? collapsible("reasoning", [reasoning]) : "",
    message.content ? `<p>${escapeHtml(message.content)}</p>` : "",
    ...calls,
    "</article>",
  ].join("");
}

function collapsible(summary: string, blocks: string[], isFailure = false): string {
  const inside = blocks.map((block) => `<pre>${escapeHtml(block)}</pre>`).join("");
  return `<details${isFailure ? ' class="failed" open' : ""}><summary>${escapeHtml(summary)}</summary>${inside}</details>`;
}

function escapeHtml(raw: string): string {
  return printable(raw).replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}
