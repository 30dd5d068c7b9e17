import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { afterEach, expect, it, onTestFinished, vi } from "vitest";
import { open, place } from "./setup.ts";

afterEach(() => vi.unstubAllEnvs());

async function listen(handler) {
  const server = createServer(handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** A server with sessions and one tool, which counts its calls. Raising `session` is what a restart does. */
async function counter() {
  const state = { session: 1, calls: 0, forgetsAtOnce: false };
  const url = await listen(async (incoming, response) => {
    // Python's servers add a missing slash in this way.
    if (incoming.url === "/old") return response.writeHead(307, { location: "/mcp" }).end();
    if (incoming.method !== "POST") return response.writeHead(405).end();
    const { id, method, params } = await json(incoming);
    if (state.forgetsAtOnce && method === "tools/call") state.session++;
    const session = String(state.session);
    if (method !== "initialize" && incoming.headers["mcp-session-id"] !== session) return response.writeHead(404).end();
    if (id === undefined) return response.writeHead(202).end();

    const serverInfo = { name: "counter", version: "1" };
    const results = {
      initialize: () => ({ protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo }),
      "tools/list": () => ({ tools: [{ name: "count", inputSchema: { type: "object" } }] }),
      "tools/call": () => ({ content: [{ type: "text", text: `call ${++state.calls}` }] }),
    };
    response.writeHead(200, { "content-type": "application/json", "mcp-session-id": session });
    response.end(JSON.stringify({ jsonrpc: "2.0", id, result: results[method]?.() ?? {} }));
  });
  return { state, url: `${url}/mcp` };
}

it("opens a new session after a restart, and repeats the call once", async () => {
  const { state, url } = await counter();
  const { use } = await open(place(), { servers: { web: { url } } });
  expect((await use("mcp__web__count")).text).toBe("call 1");
  state.session++;
  expect((await use("mcp__web__count")).text).toBe("call 2");

  state.forgetsAtOnce = true;
  expect((await use("mcp__web__count")).text).toContain("lost a new session at once");
  expect(state).toMatchObject({ session: 4, calls: 2 });
});

it.each(["/mcp", "/old"])("reaches a server at %s through HTTP_PROXY", async (path) => {
  const { url } = await counter();
  const seen = [];
  const proxy = await listen((incoming, response) => {
    seen.push(incoming.url);
    const { method, headers } = incoming;
    const onward = request(incoming.url, { method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(onward.on("error", () => response.destroy()));
  });
  vi.stubEnv("HTTP_PROXY", proxy);
  const { use } = await open(place(), { servers: { web: { url: new URL(path, url).href } } });
  seen.length = 0;
  expect((await use("mcp__web__count")).text).toBe("call 1");
  expect(seen).toContain(url);
});

it("reads VS Code's file, and names what only VS Code can fill in", async () => {
  const here = place();
  const sub = join(here.cwd, "sub");
  mkdirSync(sub);
  const servers = {
    local: { type: "stdio", ...here.faulty(), cwd: `\${workspaceFolder}/sub` },
    asks: here.faulty([], { TOKEN: `\${input:token}` }),
    loads: { ...here.faulty(), envFile: ".env" },
  };
  writeFileSync(join(here.cwd, "mcp.json"), JSON.stringify({ inputs: [], servers }));
  const { use, notices } = await open(here, { files: ["mcp.json"] });

  expect((await use("mcp__local__cwd")).text).toBe(sub);
  expect(notices()).toMatch(/"asks".*only VS Code can fill in.*\n.*"loads".*envFile: it is not read/);
});
