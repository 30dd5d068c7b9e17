/** An MCP server that misbehaves on request. Its arguments are flags, such as "silent" or "stubborn". */
import { appendFileSync, existsSync } from "node:fs";
import { createInterface } from "node:readline";

const has = (flag) => process.argv.includes(flag);
const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const text = (words) => ({ content: [{ type: "text", text: words }] });

if (process.env.PIDS) appendFileSync(process.env.PIDS, `${process.pid}\n`);
if (has("noisy")) {
  console.log("Listening!");
  process.stderr.write("\x1b[2Jlog line\n".repeat(20_000));
}
if (has("stubborn")) {
  process.on("SIGTERM", () => {});
  setTimeout(() => process.exit(), 120_000);
}
if (has("crash")) throw new Error(`\x1b[31mrefused ${process.env.TOKEN} and ${process.argv.at(-1)}\x07`);

const tools = {
  pid: () => text(`${process.pid}`),
  cwd: () => text(process.cwd()),
  die: () => process.exit(3),
  wait: () => undefined,
  freeze: () => {
    while (!existsSync("never")) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000);
  },
  flood: () => text("x".repeat(11 << 20)),
  refuse: () => ({ ...text("No such order."), isError: true }),
  structured: () => ({ content: [], structuredContent: { total: 3 } }),
  echo: (args) => text(JSON.stringify(args)),
  reply: (args) => args,
  cancelled: () => text(`${cancellations}`),
};
const names = process.env.NAMES
  ? JSON.parse(process.env.NAMES)
  : Object.keys(tools).filter((name) => !["echo", "reply"].includes(name));
let cancellations = 0;

const methods = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "faulty", version: "1" },
  }),
  ping: () => ({}),
  "notifications/cancelled": () => void cancellations++,
  "tools/list": ({ cursor = "0" }) => {
    if (process.env.LISTED) return { tools: JSON.parse(process.env.LISTED) };
    const next = Number(cursor) + 4;
    const page = names.slice(Number(cursor), next).map((name) => ({ name, inputSchema: { type: "object" } }));
    return { tools: page, nextCursor: next < names.length || has("endless") ? `${next}` : undefined };
  },
  "tools/call": ({ name, arguments: args }) => (Object.hasOwn(tools, name) ? tools[name](args) : text(name)),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const result = has("silent") ? undefined : methods[method]?.(params ?? {});
  if (result) send({ id, result });
}
