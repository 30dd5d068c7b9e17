// #from http
/** The agent behind HTTP. Each request is one turn of a saved session, and its response streams the model's text. */
import { timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { z } from "zod";
import { type AgentOptions, createAgent } from "./agent.ts";

const Chat = z.object({ session: z.string().min(1).max(64), message: z.string().min(1) });

export async function serve(port: number, token: string | undefined, options: AgentOptions): Promise<void> {
  // Any web page that the user opens can send a request to this machine, so listening only here is not enough.
  if (!token) throw new Error("Set AGENT_TOKEN to a long random text. Clients must send it with each request.");
  const busySessions = new Set<string>();

  const server = createServer(async (request, response) => {
    const refuse = (status: number, reason: string) => response.writeHead(status).end(`${reason}\n`);
    if (!hasToken(request, token)) return refuse(401, "Send the header Authorization: Bearer <AGENT_TOKEN>.");
    if (request.method !== "POST" || request.url !== "/chat") return refuse(404, "The only route is POST /chat.");
    const { data: chat } = Chat.safeParse(await json(request).catch(() => undefined));
    if (!chat) return refuse(400, 'Send JSON such as {"session": "a", "message": "Hello"}.');
    // Two turns at once would mix their messages in one history.
    if (busySessions.has(chat.session)) return refuse(409, "This session is in the middle of a turn. Try again later.");

    busySessions.add(chat.session);
    await streamTurn(chat, options, response);
    busySessions.delete(chat.session);
    return response.end();
  });

  await once(server.listen(port, "127.0.0.1"), "listening");
  console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  await once(server, "close");
}

async function streamTurn({ session, message }: z.infer<typeof Chat>, options: AgentOptions, response: ServerResponse) {
  response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
  // As JSON, a line break in the text cannot end the event.
  const send = (event: object) => response.write(`data: ${JSON.stringify(event)}\n\n`);
  const onText = (text: string) => send({ type: "text", text });

  // A client that goes away is this program's Ctrl-C.
  const turn = new AbortController();
  response.on("close", () => turn.abort(new Error("The client disconnected.")));

  try {
    // No one is at the terminal, so the answer to every question is no.
    await createAgent({ ...options, session, onText, ask: async () => false }).run(message, turn.signal);
    send({ type: "done" });
  } catch (error) {
    // A provider's error may quote a part of our key, so the client does not get its text.
    console.error(String(error));
    send({ type: "error" });
  }
}

/** An ordinary comparison is faster when an early character is wrong, which would let a client guess the token. */
function hasToken(request: IncomingMessage, token: string): boolean {
  const sent = Buffer.from(request.headers.authorization ?? "");
  const expected = Buffer.from(`Bearer ${token}`);
  return sent.length === expected.length && timingSafeEqual(sent, expected);
}
