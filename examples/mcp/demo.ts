/** MCP: another program's tools become the agent's, but a project's own servers wait for the user's yes. */
import { readFileSync } from "node:fs";
import { createAgent } from "@mini-hermes/five-module";
import { mcp, type TrustRequest } from "@mini-hermes/mcp";
import { call, type Request, type Step } from "@mini-hermes/scripted-model";
import type { Demo } from "../kit/index.ts";

const task = "How many tins of sencha are in the warehouse?";
const stock = { command: "node", args: ["stock-server.mjs"] };

/** The script knows no count. It uses the tool if it is offered one, and repeats the result. */
function answer({ tools = [], messages }: Request): Step {
  const last = messages.at(-1);
  if (last?.role === "tool") return `There are ${last.content}.`;
  const offered = tools.some((each) => each.function.name === "mcp__stock__count");
  return offered ? call("mcp__stock__count", { tea: "sencha" }) : "I have no way to see the warehouse.";
}

export default {
  title: "MCP",
  question: "How does an agent use a tool that lives in another program?",
  files: {
    "stock-server.mjs": readFileSync(new URL("stock-server.mjs", import.meta.url), "utf8"),
    ".mcp.json": JSON.stringify({ mcpServers: { stock } }),
  },

  async run(scene) {
    const before = await scene("Without the layer", answer);
    const guess = await before.agent(createAgent).run(task);
    before.problem("Only the stock server knows, and the agent cannot ask it.", !guess.text.includes("12"));

    const cloned = await scene("With the layer, in a project that was just cloned", answer);
    await cloned.agent(createAgent, { layers: [mcp()] }).run(task);
    cloned.check(
      "Nobody said yes, so its server is not used.",
      !JSON.stringify(cloned.model.requests).includes("mcp__"),
    );

    const broken = { "~/.mini-hermes/mcp.json": JSON.stringify({ mcpServers: { old: { command: "gone-server" } } }) };
    const after = await scene("The user trusts it, and another server is broken", answer, { files: broken });
    const askTrust = ({ servers }: TrustRequest): boolean => {
      after.show("trust?", servers.join("\n"));
      after.show("you", "yes");
      return true;
    };
    // A generous limit, so that a slow machine prints the same transcript.
    const layer = mcp({ askTrust, connectTimeoutMs: 120_000 });
    const { text } = await after.agent(createAgent, { layers: [layer] }).run(task);
    after.check("The count came from the server. The broken one cost only a notice.", text.includes("12 tins"));
  },

  live: {
    prompt: task,
    agent: (options) =>
      createAgent({ ...options, layers: [mcp({ servers: { stock }, discover: false }), ...(options.layers ?? [])] }),
  },
  next: ["packages/mcp/README.md", "examples/mcp/stock-server.mjs"],
} satisfies Demo;
