/**
 * `--acp`: serves an editor through the Agent Client Protocol, which is JSON-RPC on stdin and stdout.
 *
 * An editor is one more front end. Each of its sessions gets the same agent as the REPL, with a view that turns
 * events into updates, and a prompter that turns questions into permission requests.
 */
import { Readable, Writable } from "node:stream";
import * as protocol from "@agentclientprotocol/sdk";
import { locateProject, sessionStore } from "@mini-hermes/five-module";
import { untilAborted } from "@mini-hermes/five-module/layer";
import manifest from "../../package.json" with { type: "json" };
import type { Flags } from "../flags.ts";
import { watchForShutdown } from "../signals.ts";
import { explain, openEditorSession } from "./editor-session.ts";

type EditorSession = Awaited<ReturnType<typeof openEditorSession>>;

const { RequestError } = protocol;
const { initialize, session } = protocol.methods.agent;

const CAPABILITIES: protocol.AgentCapabilities = {
  loadSession: true,
  // Without `embeddedContext`, the editor sends a file as a link. We then read it ourselves, through the guards.
  promptCapabilities: { image: true },
  mcpCapabilities: { http: true, sse: true },
  sessionCapabilities: { close: {} },
};

export async function acp(flags: Flags): Promise<number> {
  const shutdown = watchForShutdown();
  const sessions = new Map<string, EditorSession>();

  function find(id: string): EditorSession {
    const found = sessions.get(id);
    if (!found) throw RequestError.invalidParams(undefined, `There is no open session ${id}. Start or load one.`);
    return found;
  }

  async function open(request: protocol.NewSessionRequest, client: protocol.AgentContext, id?: string) {
    const ownFlags = { ...flags, cwd: request.cwd, session: id };
    const opened = await openEditorSession(ownFlags, request.mcpServers, client, shutdown.signal).catch(explain);
    sessions.set(opened.id, opened);
    return opened;
  }

  async function close(id: string): Promise<void> {
    const closing = sessions.get(id);
    sessions.delete(id);
    await closing?.close();
  }

  const connection = protocol
    .agent({ name: "mini-hermes" })
    .onRequest(initialize, () => ({
      protocolVersion: protocol.PROTOCOL_VERSION,
      agentCapabilities: CAPABILITIES,
      agentInfo: { name: "mini-hermes", version: manifest.version },
    }))
    .onRequest(session.new, async ({ params, client }) => {
      const opened = await open(params, client);
      // The editor would drop an update for a session whose id it has not been told yet.
      setImmediate(opened.start);
      return { sessionId: opened.id };
    })
    .onRequest(session.load, async ({ params, client }) => {
      await requireStored(params).catch(explain);
      await close(params.sessionId);
      (await open(params, client, params.sessionId)).start();
    })
    .onRequest(session.prompt, ({ params, signal }) => find(params.sessionId).prompt(params.prompt, signal))
    .onRequest(session.close, ({ params }) => close(params.sessionId))
    .onNotification(session.cancel, ({ params }) => sessions.get(params.sessionId)?.cancel())
    .connect(protocol.ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin) as ReadableStream));

  await untilAborted(shutdown.signal, () => connection.closed).catch(() => {});
  await Promise.all([...sessions.keys()].map(close));
  return shutdown.signal.aborted ? shutdown.exitCode() : 0;
}

/** `--session` creates a session that does not exist, but an editor must be told that its conversation is gone. */
async function requireStored({ sessionId, cwd }: protocol.LoadSessionRequest): Promise<void> {
  const stored = await sessionStore().list(locateProject({ cwd }).root);
  if (!stored.some(({ id }) => id === sessionId)) throw RequestError.resourceNotFound(sessionId);
}
