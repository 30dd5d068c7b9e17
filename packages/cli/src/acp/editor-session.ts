/** One conversation in the editor: it opens the agent, and runs the editor's messages as the REPL runs typed lines. */
import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import * as protocol from "@agentclientprotocol/sdk";
import { ConfigError, digest } from "@mini-hermes/five-module";
import { untilAborted } from "@mini-hermes/five-module/layer";
import type { ServerEntry } from "@mini-hermes/mcp";
import { openApp } from "../app.ts";
import { whyNoModel } from "../commands/model.ts";
import { respond } from "../commands/respond.ts";
import { allCommands } from "../commands/table.ts";
import type { Prompter } from "../dialogues/prompter.ts";
import type { Flags } from "../flags.ts";
import { excerpt } from "../output/style.ts";
import { editorView } from "./editor-view.ts";

const { update: UPDATE, requestPermission: REQUEST_PERMISSION } = protocol.methods.client.session;

/** How the editor should present each of our answers. Any other answer is `allow_once`. */
const OPTION_KINDS: Record<string, protocol.PermissionOptionKind> = {
  session: "allow_always",
  always: "allow_always",
  no: "reject_once",
  none: "reject_once",
  wait: "reject_once",
};

export async function openEditorSession(
  flags: Flags,
  servers: protocol.McpServer[],
  client: protocol.AgentContext,
  exitSignal: AbortSignal,
) {
  /** Holds the updates until `start` is called. */
  let unsent: protocol.SessionUpdate[] | undefined = [];
  let turn = new AbortController();

  function send(update: protocol.SessionUpdate): void {
    if (unsent) unsent.push(update);
    // This fails only if the editor has gone, and then the connection's end closes the session.
    else client.notify(UPDATE, { sessionId: session.id, update }).catch(() => {});
  }
  const view = editorView(send, flags.cwd ?? ".");

  const prompter: Prompter = {
    async choose(question, signal = turn.signal) {
      // While the session opens, the editor cannot show a question. The layer then says how to answer it later.
      if (unsent || signal.aborted) return undefined;
      const options = question.choices.map(({ value, label }) => ({
        optionId: value,
        name: label,
        kind: OPTION_KINDS[value] ?? "allow_once",
      }));
      const answer = await view.showQuestion(question, (toolCall) => {
        const params: protocol.RequestPermissionRequest = { sessionId: session.id, toolCall, options };
        // An error, or a cancelled turn, counts as no answer, and so as a refusal.
        return untilAborted(signal, () => client.request(REQUEST_PERMISSION, params)).catch(() => undefined);
      });
      const chosen = answer?.outcome.outcome === "selected" ? answer.outcome.optionId : undefined;
      const choice = question.choices.find(({ value }) => value === chosen);
      return choice && { choice };
    },
  };

  const mcpServers = Object.fromEntries(servers.map((server) => [server.name, toServerEntry(server)]));
  const app = await openApp(flags, { kind: "editor", view, prompter, mcpServers, signal: exitSignal });
  const { session, messages } = await app.agent.inspect();
  const availableCommands = (await allCommands(app)).flatMap(({ names, description, usage }) =>
    names.map((name) => ({ name, description: excerpt(description, 200), input: usage ? { hint: usage } : null })),
  );

  async function prompt(blocks: protocol.ContentBlock[], cancelled: AbortSignal): Promise<protocol.PromptResponse> {
    turn.abort();
    turn = new AbortController();
    const signal = AbortSignal.any([turn.signal, cancelled]);
    try {
      const texts = blocks.flatMap((block) => (block.type === "image" ? [] : textOf(block, session.cwd)));
      const line = texts.join("\n").trim();
      const images = blocks.flatMap((block) =>
        block.type === "image" ? { mediaType: block.mimeType, data: block.data } : [],
      );
      // Several lines that start with "!" were probably pasted. As in the REPL, they must not reach the shell.
      const outcome = await respond(app, line, { signal, images, isLiteral: /^!.*\n/s.test(line) });
      if (outcome.text) view.print(outcome.text);
      await sendUsage();
      if (signal.aborted) return { stopReason: "cancelled" };
      return { stopReason: outcome.turn?.stopReason === "budget" ? "max_turn_requests" : "end_turn" };
    } catch (error) {
      return signal.aborted ? { stopReason: "cancelled" } : explain(error, app.secrets);
    }
  }

  async function sendUsage(): Promise<void> {
    if (whyNoModel(app)) return;
    const { contextTokens: used, cost: amount } = await app.agent.inspect();
    const cost = amount === undefined ? null : { amount, currency: "USD" };
    send({ sessionUpdate: "usage_update", used, size: app.agent.model().contextWindow, cost });
  }

  return {
    id: session.id,
    /** Starts to send updates, beginning with the stored history and the slash commands. */
    start(): void {
      const notices = unsent ?? [];
      unsent = undefined;
      view.replay(messages);
      for (const update of notices) send(update);
      send({ sessionUpdate: "available_commands_update", availableCommands });
    },
    prompt,
    cancel: () => turn.abort(),
    close(): Promise<void> {
      turn.abort();
      return app.agent.close();
    },
  };
}

/** The SDK reports any other error only as "Internal error", and the user would not learn what to correct. */
export function explain(error: unknown, secrets?: string[]): never {
  if (error instanceof protocol.RequestError) throw error;
  throw new protocol.RequestError(error instanceof ConfigError ? -32602 : -32603, digest(error, { secrets }));
}

/** A link to a file becomes `@'path'`, so that it is attached through the guards, as in the REPL. */
function textOf(block: protocol.ContentBlock, cwd: string): string {
  if (block.type === "text") return block.text;
  if (block.type !== "resource_link")
    throw new ConfigError(`mini-hermes takes text, links and images, not ${block.type}.`);
  if (!block.uri.startsWith("file:")) return block.uri;

  const path = relative(cwd, fileURLToPath(block.uri)) || ".";
  // The part after "#" names the lines that the user selected.
  return (path.includes("'") ? `@"${path}"` : `@'${path}'`) + new URL(block.uri).hash;
}

function toServerEntry(server: protocol.McpServer): ServerEntry {
  const toRecord = (pairs: protocol.EnvVariable[]) => Object.fromEntries(pairs.map(({ name, value }) => [name, value]));
  if ("url" in server) return { type: server.type, url: server.url, headers: toRecord(server.headers) };
  return { command: server.command, args: server.args, env: toRecord(server.env) };
}
