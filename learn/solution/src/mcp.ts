// #from mcp
/** An MCP server is a program that offers tools. We talk to it in JSON-RPC, with one message on each line. */
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
// #before mcp-failures: import { existsSync, readFileSync } from "node:fs";
import { existsSync } from "node:fs";
import { createInterface } from "node:readline";
import { z } from "zod";
import { parseJson, readJsonFile } from "./json.ts";
import { CHILD_ENV } from "./shell.ts";
import type { Tool } from "./tools.ts";

const HELLO = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "my-agent", version: "1" } };
const TIME_LIMIT_MS = 60_000; // #from mcp-failures

// What the user writes in mcp.json.
const Env = z.record(z.string(), z.string());
const Server = z.object({ command: z.string(), args: z.array(z.string()).default([]), env: Env.optional() });
const Config = z.object({ mcpServers: z.record(z.string(), Server) });

// What a server sends.
const McpTool = z.object({ name: z.string(), description: z.string().default(""), inputSchema: z.looseObject({}) });
const Part = z.object({ text: z.string().default("(This part of the result is not text.)") });
const Result = z.object({ content: z.array(Part), isError: z.boolean().optional() });

/** Starts the servers that `file` lists, and returns their tools. The servers run until `stop` is aborted. */
export async function connectServers(file: string, stop: AbortSignal): Promise<Tool[]> {
  if (!existsSync(file)) return [];
  // #before mcp-failures: const { mcpServers } = Config.parse(JSON.parse(readFileSync(file, "utf8")));
  const { mcpServers } = readJsonFile(file, Config);
  const tools: Tool[] = [];
  for (const [name, server] of Object.entries(mcpServers)) {
    // #until mcp-failures
    // tools.push(...(await listTools(name, connect(server, stop))));
    // #end
    // #from mcp-failures
    try {
      tools.push(...(await listTools(name, connect(server, stop))));
    } catch (error) {
      console.error(`Skipped the MCP server ${name}. ${error}`);
    }
    // #end
  }
  return tools;
}

async function listTools(serverName: string, { request, send }: ReturnType<typeof connect>): Promise<Tool[]> {
  await request("initialize", HELLO);
  send({ method: "notifications/initialized" });
  const { tools } = z.object({ tools: z.array(McpTool) }).parse(await request("tools/list", {}));

  // These tools declare no effects, because we cannot know them. So the user is asked before each call.
  return tools.map(({ name, description, inputSchema }) => ({
    // #from mcp-failures
    // One name that a provider does not accept would make it refuse every request.
    // #end
    // #before mcp-failures: name: `mcp__${serverName}__${name}`,
    name: `mcp__${serverName}__${name}`.replace(/[^\w-]/g, "_").slice(0, 64),
    description,
    // The model gets the server's own schema, and the server checks the arguments.
    jsonSchema: inputSchema,
    parameters: z.looseObject({}),
    // #before mcp-failures: async run(args) {
    async run(args, { signal }) {
      // #before mcp-failures: const result = Result.parse(await request("tools/call", { name, arguments: args }));
      const result = Result.parse(await request("tools/call", { name, arguments: args }, signal));
      const text = result.content.map((part) => part.text).join("\n");
      if (result.isError) throw new Error(text); // #from mcp-failures
      return text;
    },
  }));
}

/** Starts a server. `request` sends it a message and waits for the response, and `send` does not wait. */
function connect({ command, args, env }: z.infer<typeof Server>, stop: AbortSignal) {
  // `detached` keeps Ctrl-C, which only stops a turn, from reaching the server.
  const server = spawn(command, args, { env: { ...CHILD_ENV, ...env }, detached: true });
  server.stderr.pipe(process.stderr);
  stop.addEventListener("abort", () => server.stdin.end(() => server.kill()));
  const send = (message: object) => server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  // #from mcp-failures

  const ended = new AbortController();
  server.on("close", () => ended.abort(new Error("The server has ended.")));
  for (const source of [server, server.stdin]) source.on("error", (error) => ended.abort(error));
  // #end

  // A response has the id of its request. A message with a `method` is the server's own, and we ignore it.
  const responses = new EventEmitter();
  createInterface({ input: server.stdout }).on("line", (line) => {
    const message = parseJson(line) as { id?: number; method?: string } | undefined;
    if (message && !message.method) responses.emit(`response ${message.id}`, message);
  });

  let lastId = 0;
  // #before mcp-failures: async function request(method: string, params: object): Promise<unknown> {
  async function request(method: string, params: object, cancel = stop): Promise<unknown> {
    const id = ++lastId;
    send({ id, method, params });
    // #until mcp-failures
    // const [{ result }] = await once(responses, `response ${id}`);
    // return result;
    // #end
    // #from mcp-failures
    const timeLimit = AbortSignal.timeout(TIME_LIMIT_MS);
    const signal = AbortSignal.any([cancel, ended.signal, timeLimit]);
    const [{ result, error }] = await once(responses, `response ${id}`, { signal }).catch(() => {
      throw timeLimit.aborted ? new Error("The server did not answer in time.") : signal.reason;
    });
    if (error) throw new Error(error.message);
    return result;
    // #end
  }

  return { request, send };
}
