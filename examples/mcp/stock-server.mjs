/** A whole MCP server with no library, to show how little there is to it: one JSON-RPC message on each line. */
import { createInterface } from "node:readline";

const stock = { sencha: 12, oolong: 0 };

const methods = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "stock", version: "1" },
  }),
  ping: () => ({}),
  "tools/list": () => ({
    tools: [
      {
        name: "count",
        description: "How many tins of a tea are in the warehouse.",
        inputSchema: { type: "object", properties: { tea: { type: "string" } }, required: ["tea"] },
      },
    ],
  }),
  "tools/call": ({ arguments: { tea } }) => {
    const known = Object.hasOwn(stock, tea);
    const text = known ? `${stock[tea]} tins` : `No such tea. Try: ${Object.keys(stock).join(", ")}.`;
    return { content: [{ type: "text", text }], isError: !known };
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  // A message with no id is a notification, and gets no answer.
  if (id === undefined) continue;
  const answer = Object.hasOwn(methods, method)
    ? { result: methods[method](params) }
    : { error: { code: -32601, message: "Method not found" } };
  console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
}
