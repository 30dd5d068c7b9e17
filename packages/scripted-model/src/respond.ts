/** Puts one reply on the wire, as JSON or as a stream of server-sent events, whole or broken. */
import { type ServerResponse, STATUS_CODES } from "node:http";
import type { Reply } from "./script.ts";

const ENVELOPE = { id: "chatcmpl-scripted", created: 0, model: "scripted" };
const BROKEN = { error: { message: "The scripted model failed mid-reply.", type: "server_error", code: 502 } };

export function respond(response: ServerResponse, reply: Reply, stream: boolean, usage?: object): void {
  if (reply.status || reply.body !== undefined) sendBody(response, reply);
  else if (stream) sendStream(response, reply, usage);
  else if (reply.deltas || reply.chunks)
    throw new Error("This step has deltas or chunks, but no stream was asked for.");
  else sendJson(response, reply, usage);
}

function sendBody(response: ServerResponse, { status = 200, headers, body }: Reply): void {
  const content = body ?? { error: { message: `${STATUS_CODES[status] ?? "Error"} (scripted)`, code: null } };
  start(response, status, "application/json", headers);
  response.end(typeof content === "string" || content instanceof Uint8Array ? content : JSON.stringify(content));
}

function sendJson(response: ServerResponse, reply: Reply, usage?: object): void {
  const { text = null, reasoning, calls, end } = reply;
  const message = { role: "assistant", content: text, reasoning_content: reasoning, tool_calls: calls };
  const choices = [{ index: 0, message, finish_reason: end ? null : finishReason(reply) }];
  const json = JSON.stringify(end === "error" ? BROKEN : { ...ENVELOPE, object: "chat.completion", choices, usage });
  start(response, 200, "application/json", reply.headers);
  finish(response, end === "cut" || end === "stall" ? json.slice(0, json.length / 2) : json, end);
}

function sendStream(response: ServerResponse, reply: Reply, usage?: object): void {
  const events = reply.chunks ? [...reply.chunks] : (reply.deltas ?? deltasOf(reply)).map((delta) => chunk(delta));
  if (reply.end === "error") events.push(BROKEN);
  if (!reply.end && !reply.chunks) {
    events.push(chunk({}, finishReason(reply)));
    if (usage) events.push({ ...chunk({}), choices: [], usage });
    events.push("data: [DONE]\n\n");
  }
  const lines = events.map((event) => (typeof event === "string" ? event : `data: ${JSON.stringify(event)}\n\n`));
  start(response, 200, "text/event-stream", reply.headers);
  finish(response, lines.join(""), reply.end);
}

/** Text arrives word by word and arguments in two halves, so a client that does not join them fails here too. */
function deltasOf({ reasoning = "", text = "", calls = [] }: Reply): object[] {
  const words = (all: string): string[] => all.match(/\S+\s*|\s+/g) ?? [];
  return [
    { role: "assistant", content: "" },
    ...words(reasoning).map((word) => ({ reasoning_content: word })),
    ...words(text).map((word) => ({ content: word })),
    ...calls.flatMap(({ function: { name, arguments: json }, ...rest }, index) => [
      { tool_calls: [{ index, ...rest, function: { name, arguments: json.slice(0, json.length / 2) } }] },
      { tool_calls: [{ index, function: { arguments: json.slice(json.length / 2) } }] },
    ]),
  ];
}

function chunk(delta: object, finish_reason: string | null = null): object {
  return { ...ENVELOPE, object: "chat.completion.chunk", choices: [{ index: 0, delta, finish_reason }] };
}

function finishReason({ finish, calls, deltas }: Reply): string {
  return finish ?? (calls?.length || deltas?.some((delta) => "tool_calls" in delta) ? "tool_calls" : "stop");
}

function start(response: ServerResponse, status: number, type: string, headers: Reply["headers"]): void {
  response.setHeader("content-type", type).writeHead(status, headers);
}

function finish(response: ServerResponse, content: string, end: Reply["end"]): void {
  if (end === "stall") response.write(content);
  // A client drops what it has not yet read when the socket breaks, so it gets a moment to read the partial text.
  else if (end === "cut") response.write(content, () => setTimeout(() => response.destroy(), 25));
  else response.end(content);
}
