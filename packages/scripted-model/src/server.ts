/**
 * A model that follows a script, behind a real HTTP server.
 *
 * No real model fails on cue. This one does, and the agent under test still goes through its real SDK,
 * socket and stream parser to reach it.
 */
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { findMissingReasoning, findMistake } from "./history.ts";
import { type Request, readRequest, textOf } from "./request.ts";
import { respond } from "./respond.ts";
import { type Reply, replyAt, type Script } from "./script.ts";
import { inputTokens, usageOf } from "./usage.ts";

export interface ScriptedModel {
  baseURL: string;
  apiKey: string;
  name: "scripted";
  /** Every request so far, refused ones included. */
  requests: Request[];
  /** Why each malformed history was refused. A sound agent leaves this empty. */
  refusals: string[];
  /** The newest tool result that the model was sent. */
  lastToolResult(): string | undefined;
  close(): Promise<void>;
}

export interface ScriptedOptions {
  /** In tokens. A larger request gets OpenAI's overflow error, and uses up no step. */
  contextWindow?: number;
  /** Refuses a reply that comes back without its `reasoning_content`, as DeepSeek does. */
  requireReasoning?: boolean;
}

export async function scriptedModel(script: Script, options: ScriptedOptions = {}): Promise<ScriptedModel> {
  const requests: Request[] = [];
  const refusals: string[] = [];
  let stepsTaken = 0;
  let callsMade = 0;

  async function decide(request: Request): Promise<Reply> {
    const mistake = findMistake(request) ?? (options.requireReasoning && findMissingReasoning(request));
    if (mistake) {
      refusals.push(mistake);
      return badRequest(mistake);
    }
    const { contextWindow } = options;
    if (contextWindow && inputTokens(request) > contextWindow) return overflow(contextWindow, inputTokens(request));

    const index = stepsTaken++;
    const reply = await replyAt(script, index, request);
    return reply ?? badRequest(`The script has run out: it has no step ${index + 1}. Add one, or expect fewer calls.`);
  }

  /** A resumed conversation may hold ids from another scripted model. */
  function withCallIds(reply: Reply, { messages }: Request): Reply {
    const newId = (): string => {
      const id = `call_${++callsMade}`;
      return messages.some((message) => message.tool_call_id === id) ? newId() : id;
    };
    return { ...reply, calls: reply.calls?.map((each) => ({ ...each, id: each.id ?? newId() })) };
  }

  async function handle(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    if (!incoming.url?.includes("/chat/completions")) return respond(response, { status: 404 }, false);
    const request = await readRequest(incoming);
    const previous = requests.at(-1);
    requests.push(request);

    const reply = withCallIds(await decide(request), request);
    if (reply.delay === Infinity) return;
    if (reply.delay) await sleep(reply.delay, undefined, { ref: false });
    const wantsUsage = !request.stream || request.stream_options?.include_usage;
    respond(response, reply, Boolean(request.stream), wantsUsage ? usageOf(request, previous, reply) : undefined);
  }

  // A 400 is never retried, so a mistake in the script reaches the test at once.
  const server = createServer((incoming, response) => {
    handle(incoming, response).catch((error) => respond(response, badRequest(String(error)), false));
  });
  // The client decides when an idle connection ends. Nothing here keeps the process alive.
  server.keepAliveTimeout = 0;
  server.on("connection", (socket) => socket.unref());
  await once(server.listen(0, "127.0.0.1"), "listening");
  server.unref();

  return {
    baseURL: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    apiKey: "scripted-model-key",
    name: "scripted",
    requests,
    refusals,
    lastToolResult() {
      const result = requests.flatMap(({ messages }) => messages).findLast(({ role }) => role === "tool");
      return result && textOf(result);
    },
    close: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}

function badRequest(message: string, code: string | null = null): Reply {
  return { status: 400, body: { error: { message, type: "invalid_request_error", code } } };
}

function overflow(limit: number, size: number): Reply {
  const message = `This model's maximum context length is ${limit} tokens. However, your messages resulted in ${size} tokens.`;
  return badRequest(message, "context_length_exceeded");
}
