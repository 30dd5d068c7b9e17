/**
 * A model that follows a script, behind a real HTTP server.
 *
 * A real model cannot be made to fail at a chosen moment, but this one can. The agent under test still reaches it
 * through its real HTTP client and stream parser, in any of the three wire formats.
 */
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import type { Format } from "./format.ts";
import { chat } from "./formats/chat.ts";
import { messages } from "./formats/messages.ts";
import { responses } from "./formats/responses.ts";
import { findMissingReasoning, findMistake } from "./history.ts";
import { type Api, type Request, textOf } from "./request.ts";
import { respond, sendBody } from "./respond.ts";
import { type Reply, replyAt, type Script } from "./script.ts";
import { inputTokens, usageOf } from "./usage.ts";

export interface ScriptedModel {
  baseURL: string;
  apiKey: string;
  name: "scripted";
  /** The `api` option, so that `createAgent({ model })` uses that format. */
  api?: Api;
  /** Every request so far, refused ones included. */
  requests: Request[];
  /** Why each malformed history was refused. A sound agent leaves this empty. */
  refusals: string[];
  /** The newest tool result that the model was sent. */
  lastToolResult(): string | undefined;
  close(): Promise<void>;
}

export interface ScriptedOptions {
  /** Sets `api` on the returned model. The server answers in all three formats whatever this is. */
  api?: Api;
  /** The names that `GET /models` lists. Without it, that route answers 404. */
  models?: string[];
  /** In tokens. A larger request gets the format's overflow error, and uses up no step. */
  contextWindow?: number;
  /** Refuses a reply that comes back without its `reasoning_content`, as DeepSeek does. */
  requireReasoning?: boolean;
  /**
   * What answers a layer's side calls, such as memory's search for facts in a message. Pass a script of their own, or
   * `true` to let them take steps from the main one. By default they leave a list alone, and a function sees them.
   */
  sideCalls?: Script | true;
}

/** The default answer to a side call. It tells the memory layers that there is nothing to store or change. */
const NOTHING_FOUND = '{"facts":[],"memory":[]}';

const FORMATS: Record<Api, Format<unknown>> = { chat, responses, messages };

export async function scriptedModel(script: Script, options: ScriptedOptions = {}): Promise<ScriptedModel> {
  const requests: Request[] = [];
  const refusals: string[] = [];
  const main = { name: "script", script, stepsTaken: 0 };
  const sideCalls = options.sideCalls ?? (typeof script === "function" || (() => NOTHING_FOUND));
  const side = sideCalls === true ? main : { name: "sideCalls script", script: sideCalls, stepsTaken: 0 };
  let callsMade = 0;

  async function decide(request: Request, format: Format<unknown>): Promise<Reply> {
    const mistake =
      format.findMistake(request.body, request.headers) ??
      findMistake(request) ??
      (options.requireReasoning && findMissingReasoning(request));
    if (mistake) {
      refusals.push(mistake);
      return badRequest(format, mistake);
    }
    const { contextWindow } = options;
    if (contextWindow && inputTokens(request) > contextWindow) {
      return badRequest(format, format.overflowMessage(contextWindow, inputTokens(request)), "context_length_exceeded");
    }

    const source = request.isSideCall ? side : main;
    const index = source.stepsTaken++;
    const ranOut = `The ${source.name} has run out: it has no step ${index + 1}. Add one, or expect fewer calls.`;
    return (await replyAt(source.script, index, request)) ?? badRequest(format, ranOut);
  }

  /** A resumed conversation may hold ids from another scripted model. */
  function withIds(reply: Reply, request: Request): Reply {
    const newId = (): string => {
      const id = `call_${++callsMade}`;
      return request.messages.some((message) => message.tool_call_id === id) ? newId() : id;
    };
    return { id: randomUUID(), ...reply, calls: reply.calls?.map((each) => ({ ...each, id: each.id ?? newId() })) };
  }

  async function answer(api: Api, incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const request = await readRequest(api, incoming);
    const previous = requests.at(-1);
    requests.push(request);

    const reply = withIds(await decide(request, FORMATS[api]), request);
    if (reply.delay === Infinity) return;
    if (reply.delay) await sleep(reply.delay, undefined, { ref: false });
    respond(response, FORMATS[api], request, reply, usageOf(request, previous, reply));
  }

  const server = createServer((incoming, response) => {
    const { url = "" } = incoming;
    const api = /\/(chat(?=\/completions)|(responses|messages)(?=\?|$))/.exec(url)?.[1] as Api | undefined;
    if (api) {
      // A 400 is never retried, so a mistake in the script reaches the test at once.
      answer(api, incoming, response).catch((error) => sendBody(response, badRequest(FORMATS[api], String(error))));
    } else if (options.models && /\/models(\?|$)/.test(url)) {
      sendBody(response, { body: { object: "list", data: options.models.map((id) => ({ id })) } });
    } else sendBody(response, { status: 404, body: chat.errorBody(404, "Not Found (scripted)") });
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
    ...(options.api && { api: options.api }),
    requests,
    refusals,
    lastToolResult() {
      const result = requests.flatMap((request) => request.messages).findLast(({ role }) => role === "tool");
      return result && textOf(result.content);
    },
    close: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}

async function readRequest(api: Api, incoming: IncomingMessage): Promise<Request> {
  const body = ((await json(incoming)) ?? {}) as Request;
  const request = { ...body, ...FORMATS[api].toChat(body) };
  const { headers } = incoming;
  const hidden = { headers, api, body, isSideCall: "x-mini-hermes-side-call" in headers };
  for (const [name, value] of Object.entries(hidden)) Object.defineProperty(request, name, { value });
  return request;
}

function badRequest(format: Format<unknown>, message: string, code?: string): Reply {
  return { status: 400, body: format.errorBody(400, message, code) };
}
