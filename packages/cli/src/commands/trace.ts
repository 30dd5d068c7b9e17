/** `/trace`: the last turn step by step, or the whole session as a page. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { resolvePath, writeAtomic } from "@mini-hermes/core-loop/parts";
import { ConfigError, type Message } from "@mini-hermes/five-module";
import type { App } from "../app.ts";
import { speaker } from "../output/describe.ts";
import { oneLine } from "../output/printable.ts";
import { columns, duration, plural } from "../output/style.ts";
import { costText } from "../record.ts";
import { callsById, lastTurn, untagged } from "./history.ts";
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
    if (message.role === "user") return [[speaker(message), oneLine(untagged(message))]];
    if (message.role === "tool") {
      const ms = record.calls.get(message.tool_call_id);
      const size = plural(message.content.trimEnd().split("\n").length, "line");
      return [
        ["  call", `${calls.get(message.tool_call_id)}${ms === undefined ? "" : ` (${duration(ms)})`}`],
        ["  result", `${size}: ${oneLine(message.content, 70)}`],
      ];
    }
    const cost = record.steps.get(message);
    return [
      [`step ${++step}`, cost ? costText(cost) : ""],
      ...(cost?.retries ?? []).map((reason) => ["  retry", oneLine(reason)]),
      ...(message.content ? [["  text", oneLine(message.content)]] : []),
    ];
  }
  return columns(turn.flatMap(rows));
}

async function writePage(file: string | undefined, { agent, sessions, flags, record }: App): Promise<string> {
  const { session, messages, usage } = await agent.inspect();
  // By default beside the session, not in the project, where it might be committed.
  const path = file ? resolvePath(session.cwd, file) : join(session.dir, "trace.html");
  if (file && existsSync(path)) throw new ConfigError(`${path} exists. Name another file, or remove that one first.`);

  // Compression starts a new part, and the earlier ones are still on disk.
  const chain = flags.step === 1 ? [] : sessions.lineage(session.id);
  const own = chain.filter(({ id }) => id.split("~")[0] === session.id);
  const earlier = own.slice(0, -1).map((_, part) => sessions.messages(`${session.id}~${part}`));
  const title = own[0]?.title ?? "Session";

  await writeAtomic(path, tracePage({ title, id: session.id, usage, parts: [...earlier, messages], record }), {
    mode: 0o600,
  });
  return `Wrote ${path}`;
}
