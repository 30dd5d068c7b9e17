/** The HTTP side. Each request gets an agent of its own, so no conversation lives in this process between requests. */
import { randomBytes, randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { serveStatic } from "@hono/node-server/serve-static";
import type { Agent, ModelOptions } from "@mini-hermes/five-module";
import { SessionInUse, WrongOwner } from "@mini-hermes/five-module/sessions";
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { getSignedCookie, setSignedCookie } from "hono/cookie";
import { csrf } from "hono/csrf";
import { HTTPException } from "hono/http-exception";
import { secureHeaders } from "hono/secure-headers";
import { streamSSE } from "hono/streaming";
import { z } from "zod";
import { createBot, question } from "./bot.ts";
import type { Storage } from "./storage.ts";

type Visit = Context<{ Variables: { userId: string } }, "/:id">;
type Settings = { storage: Storage; model?: ModelOptions; publicUrl?: string };

const YEAR = 365 * 24 * 60 * 60;
const MAX_CHARACTERS = 2000;
/** Anyone can become a new visitor by deleting the cookie, so only the second limit bounds the model's bill. */
const MESSAGES_PER_MINUTE = { visitor: 20, server: 600 };
/** Longer than the 10 seconds for which a server that has died keeps a session in PostgreSQL. */
const WAIT_FOR_SESSION_MS = 15_000;

const TOO_LONG = `That message is too long. Use at most ${MAX_CHARACTERS} characters.`;
const FAILED = "Something went wrong on our side. Please try again.";
const Message = z.object({ text: z.string().trim().min(1, "Write a message first.").max(MAX_CHARACTERS, TOO_LONG) });
const Decision = z.object({ callId: z.string(), approve: z.boolean() });

export async function createApp({ storage, model, publicUrl }: Settings) {
  await storage.addIfAbsent("cookie-secret", randomBytes(32).toString("hex"));
  const secret = await storage.get("cookie-secret");
  if (!secret) throw new Error("The stored cookie-secret is empty. Delete it, and a new one will be made.");
  const site = new URL(publicUrl || "http://localhost");
  const secure = site.protocol === "https:";
  const app = new Hono<{ Variables: { userId: string } }>();

  app.use(secureHeaders({ contentSecurityPolicy: { defaultSrc: ["'self'"], frameAncestors: ["'none'"] } }), csrf());
  app.use(bodyLimit({ maxSize: 16_000, onError: () => refuse(413, TOO_LONG) }), (c, next) => {
    // Another site could point its own name at this address (DNS rebinding), and then use the bot at your cost.
    if (["localhost", "127.0.0.1", "[::1]", site.hostname].includes(new URL(c.req.url).hostname)) return next();
    refuse(403, "This server does not know that host name. Set PUBLIC_URL to the address that visitors use.");
  });

  // #region visitor
  app.use("/api/*", async (c, next) => {
    let userId = await getSignedCookie(c, secret, "visitor");
    if (!userId) {
      if (c.req.method !== "GET") refuse(401, "We do not know you yet. Allow cookies, and reload the page.");
      userId = randomUUID();
      await setSignedCookie(c, "visitor", userId, secret, { httpOnly: true, sameSite: "Lax", secure, maxAge: YEAR });
    }
    c.set("userId", userId);
    c.header("Cache-Control", "no-store");
    await next();
  });
  // #endregion visitor

  const counts = new Map<string, number>();
  setInterval(() => counts.clear(), 60_000).unref();
  app.post("/api/*", (c, next) => {
    const [visitor, server] = [counts.get(c.var.userId) ?? 0, counts.get("server") ?? 0];
    if (visitor >= MESSAGES_PER_MINUTE.visitor || server >= MESSAGES_PER_MINUTE.server) {
      c.header("Retry-After", "60");
      refuse(429, "There have been too many messages. Wait a minute, and send yours again.");
    }
    counts.set(c.var.userId, visitor + 1).set("server", server + 1);
    return next();
  });

  app.get("/api/conversations", async (c) => {
    const sessions = await storage.sessions.list({ userId: c.var.userId });
    const conversations = sessions.map(({ id, title }) => ({ id, title }));
    return c.json({ conversations, newId: randomUUID(), isScripted: model?.name === "scripted" });
  });
  app.get("/api/conversations/:id", async (c) => {
    const agent = await open(c);
    return c.json(await view(agent).finally(() => agent.close()));
  });
  // #region routes
  app.post("/api/conversations/:id/messages", async (c) => {
    const { text } = await readBody(c, Message);
    return streamTurn(c, (agent) => agent.run(text));
  });
  app.post("/api/conversations/:id/decisions", async (c) => {
    const { callId, approve } = await readBody(c, Decision);
    return streamTurn(c, async (agent) => {
      const { waiting } = await agent.inspect();
      // After a double click, or in a second tab, the call no longer waits. The page then just shows what happened.
      if (waiting.some(({ id }) => id === callId)) await agent.resume(callId, { approve });
    });
  });
  // #endregion routes
  app.use(serveStatic({ root: fileURLToPath(new URL("../public", import.meta.url)) }));
  app.onError((error, c) => {
    if (error instanceof HTTPException)
      return c.json({ error: error.message || "That request is not allowed." }, error.status);
    console.error(error);
    return c.json({ error: FAILED }, 500);
  });

  // #region open
  /** The request names the conversation, and the cookie names the user. The store checks that the two belong together. */
  async function open(c: Visit, events = new EventEmitter()): Promise<Agent> {
    const sessionId = z.uuid().safeParse(c.req.param("id")).data ?? refuse(404, "There is no such conversation.");
    const agent = createBot(storage, {
      model,
      sessionId,
      userId: c.var.userId,
      onEvent: (e) => events.emit(e.type, e),
    });
    for (const deadline = Date.now() + WAIT_FOR_SESSION_MS; ; await sleep(100)) {
      try {
        await agent.inspect();
        return agent;
      } catch (error) {
        if (error instanceof SessionInUse && Date.now() < deadline) continue;
        await agent.close();
        if (error instanceof WrongOwner) refuse(404, "There is no such conversation.");
        if (error instanceof SessionInUse) refuse(409, "This conversation is busy. Try again in a moment.");
        throw error;
      }
    }
  }
  // #endregion open

  // #region stream
  async function streamTurn(c: Visit, turn: (agent: Agent) => Promise<unknown>): Promise<Response> {
    const events = new EventEmitter();
    const agent = await open(c, events);
    // A closed tab stops the model. It does not stop a refund that the customer has confirmed, which runs before that.
    const { signal } = c.req.raw;
    const tabClosed = signal.aborted || once(signal, "abort");
    void Promise.all([tabClosed, once(events, "request")]).then(() => agent.interrupt({ waitForTool: true }));

    return streamSSE(c, async (stream) => {
      const send = (data: object) => stream.writeSSE({ data: JSON.stringify(data) });
      // Only the answer's text is sent. Other events hold the system prompt, the model's reasoning and tool results.
      events.on("text", ({ text }) => send({ text }));
      for (const type of ["request", "retry", "discard"]) events.on(type, () => send({ startAgain: true }));
      try {
        await turn(agent);
        // The turn is stored by now, so this event tells the page that nothing can be lost.
        await send({ saved: await view(agent) });
      } catch (error) {
        console.error(error);
        await send({ error: FAILED });
      } finally {
        await agent.close();
      }
    });
  }
  // #endregion stream

  return app;
}

/** What the customer may see. A message with an `origin` is a note from our software to the model. */
async function view(agent: Agent) {
  const { messages, waiting } = await agent.inspect();
  const said = messages.filter((each) => each.content && each.role !== "tool" && !("origin" in each && each.origin));
  return {
    messages: said.map(({ role, content }) => ({ role, text: content })),
    waiting: waiting.map(({ id, args }) => ({ callId: id, question: question(args) })),
  };
}

async function readBody<T>(c: Visit, schema: z.ZodType<T>): Promise<T> {
  const { data, error } = schema.safeParse(await c.req.json().catch(() => refuse(400, "Send JSON.")));
  return data ?? refuse(400, String(error?.issues[0]?.message));
}

function refuse(status: HTTPException["status"], message: string): never {
  throw new HTTPException(status, { message });
}
