// The MCP server that the checks give to the reader's program. Its arguments are a file to log to, and a made-up word.
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline";

const [log, secret] = process.argv.slice(2);
const inputSchema = { type: "object", properties: { item: { type: "string" } }, required: ["item"] };
const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const text = (value) => ({ type: "text", text: value });
let isReady = false;

const TOOLS = {
  lookup: ({ item }) => ({ result: { content: [text(`${item}-${secret}`), text(`${process.env.SHOP_NAME}`)] } }),
  key: () => ({ result: { content: [text(`The key is ${process.env.OPENAI_API_KEY}.`)] } }),
  fail: () => ({ result: { content: [text(`failed-${secret}`)], isError: true } }),
  refuse: () => ({ error: { code: -32602, message: `refused-${secret}` } }),
  crash: () => process.exit(1),
};

function respond({ method, params }) {
  if (method === "initialize") {
    const serverInfo = { name: "scripted", version: "1" };
    return { result: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo } };
  }
  if (!isReady) return { error: { code: -32600, message: "Send initialize and notifications/initialized first." } };
  if (method === "tools/list") {
    const tools = Object.keys(TOOLS).map((name) => ({ name, description: `Tool ${name} of ${secret}.`, inputSchema }));
    return { result: { tools } };
  }
  const tool = method === "tools/call" && TOOLS[params?.name];
  return tool ? tool(params.arguments ?? {}) : { error: { code: -32601, message: "There is no such method or tool." } };
}

for await (const line of createInterface({ input: process.stdin })) {
  appendFileSync(log, `${line}\n`);
  const message = JSON.parse(line);
  if (message.method === "notifications/initialized") isReady = true;
  if (message.id === undefined) continue;
  // The next line is not always the response, so a client must look at the id.
  send({ method: "notifications/message", params: { level: "info", data: "Working." } });
  send({ id: message.id, ...respond(message) });
}
