import { createAgent } from "@mini-hermes/five-module";
import { mcp } from "@mini-hermes/mcp";

const agent = createAgent({
  layers: [mcp({ servers: { stock: { command: "node", args: ["stock-server.mjs"] } } })],
  onEvent: (event) => event.type === "notice" && console.log(event.text), // Says why a server did not start.
});
console.log((await agent.run("How many tins of sencha are in the warehouse?")).text);
await agent.close();
