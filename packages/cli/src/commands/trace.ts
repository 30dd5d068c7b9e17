/** `/trace`: the last turn step by step, or the whole session as a page. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { resolvePath, writeAtomic } from "@mini-hermes/core-loop/parts";
import { ConfigError, type Message } from "@mini-hermes/five-module";
import { modelCallText, speaker } from "../output/describe.ts";
import { columns, duration, excerpt, plural } from "../output/style.ts";
import type { App } from "../types.ts";
import { callsById, lastTurn, textWithoutTags } from "./history.ts";
import { tracePage } from "./trace-page.ts";

export async function trace(args: string, app: App): Promise<string> {
  const [isHtml, file] = /^--html(?:\s+["']?(.+?)["']?)?$/.exec(args) ?? [];
  if (args && !isHtml) throw new ConfigError("Use: /trace, or /trace --html [file].");
  const { messages } = await app.agent.inspect();
  if (!messages.length) throw new ConfigError("There is nothing to trace. Send a message first.");
  return isHtml ? writePage(file, app) : steps(lastTurn(messages), app);
}

function steps(turn: Message[], { record }: App): string {
  const calls = callsById(turn);
  let step = 0;

  function rows(message: Message): string[][] {
    if (message.role === "user") return [[speaker(message), excerpt(textWithoutTags(message))]];
    if (message.role === "tool") {
      const ms = record.toolCalls.get(message.tool_call_id)?.ms;
      const size = plural(message.content.trimEnd().split("\n").length, "line");
      return [
        ["  call", `${calls.get(message.tool_call_id)}${ms === undefined ? "" : ` (${duration(ms)})`}`],
        ["  result", `${size}: ${excerpt(message.content, 70)}`],
      ];
    }
    const stats = record.modelCalls.get(message);
    return [
      [`step ${++step}`, stats ? modelCallText(stats) : ""],
      ...(stats?.retries ?? []).map((reason) => ["  retry", excerpt(reason)]),
      ...(message.content ? [["  text", excerpt(message.content)]] : []),
    ];
  }
  return columns(turn.flatMap(rows));
}

async function writePage(file: string | undefined, { agent, sessions, flags, record }: App): Promise<string> {
  const { session, messages, usage } = await agent.inspect();
  // The default place is the session's folder, because a file in the project might get committed.
  const path = file ? resolvePath(session.cwd, file) : join(session.dir, "trace.html");
  if (file && existsSync(path)) throw new ConfigError(`${path} exists. Name another file, or remove that one first.`);

  // Each compression starts a new part of the session. The earlier parts are still on disk, so the page has them too.
  const chain = flags.step === 1 ? [] : sessions.lineage(session.id);
  const ownParts = chain.filter(({ id }) => id.split("~")[0] === session.id);
  const earlier = ownParts.slice(0, -1).map((_, part) => sessions.messages(`${session.id}~${part}`));
  const title = ownParts[0]?.title ?? "Session";

  await writeAtomic(path, tracePage({ title, id: session.id, usage, parts: [...earlier, messages], record }), {
    mode: 0o600,
  });
  return `Wrote ${path}`;
}
