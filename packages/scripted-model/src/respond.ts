/** Sends one reply, as JSON or as a stream of server-sent events, and breaks it off if the script says so. */
import { type ServerResponse, STATUS_CODES } from "node:http";
import type { Format } from "./format.ts";
import type { Request } from "./request.ts";
import type { Reply } from "./script.ts";
import type { Tokens } from "./usage.ts";

const BROKEN = "The scripted model failed mid-reply.";

export function respond(
  response: ServerResponse,
  format: Format<unknown>,
  request: Request,
  reply: Reply,
  usage: Tokens | undefined,
): void {
  const { status, headers, end, deltas, chunks } = reply;
  if (status || reply.body !== undefined) {
    const message = `${STATUS_CODES[status ?? 200] ?? "Error"} (scripted)`;
    sendBody(response, { ...reply, body: reply.body ?? format.errorBody(status ?? 200, message) });
    return;
  }
  if (deltas && request.api !== "chat") throw new Error("`deltas` are for Chat Completions. Use `chunks` here.");

  if (request.stream) {
    const { events, ending } = chunks ? { events: chunks, ending: [] } : format.stream(reply, request.body, usage);
    const failure = end === "error" ? [format.errorEvent(BROKEN)] : [];
    const lines = [...events, ...(end ? failure : ending)].map((event) => eventText(event, request));
    response.setHeader("content-type", "text/event-stream").writeHead(200, headers);
    finish(response, lines.join(""), end);
    return;
  }

  if (deltas || chunks) throw new Error("This step has deltas or chunks, but no stream was asked for.");
  const json = JSON.stringify(end === "error" ? format.errorEvent(BROKEN) : format.whole(reply, request.body, usage));
  response.setHeader("content-type", "application/json").writeHead(200, headers);
  finish(response, end === "cut" || end === "stall" ? json.slice(0, json.length / 2) : json, end);
}

export function sendBody(response: ServerResponse, { status = 200, headers, body }: Reply): void {
  response.setHeader("content-type", "application/json").writeHead(status, headers);
  response.end(typeof body === "string" || body instanceof Uint8Array ? body : JSON.stringify(body));
}

/** Responses and Messages also name each event on a line of its own. */
function eventText(event: object | string, { api }: Request): string {
  if (typeof event === "string") return event;
  const name = api !== "chat" && "type" in event ? `event: ${event.type}\n` : "";
  return `${name}data: ${JSON.stringify(event)}\n\n`;
}

function finish(response: ServerResponse, content: string, end: Reply["end"]): void {
  if (end === "stall") response.write(content);
  // A client drops what it has not yet read when the socket breaks, so it gets a moment to read the partial text.
  else if (end === "cut") response.write(content, () => setTimeout(() => response.destroy(), 25));
  else response.end(content);
}
