import { fileURLToPath } from "node:url";
import { builtinTools } from "@mini-hermes/five-module";
import { mcp } from "@mini-hermes/mcp";
import { planMode } from "@mini-hermes/plan-mode";
import { expect, it } from "vitest";
import { project } from "../project.ts";
import { vouchFor } from "./starter.ts";

const server = {
  command: process.execPath,
  args: [fileURLToPath(new URL("../../mcp/stock-server.mjs", import.meta.url))],
};

it("lets that tool run in plan mode, and no other", async () => {
  const layer = vouchFor(["mcp__stock__count"], mcp({ servers: { stock: server, stranger: server } }));
  const agent = project().agent({ layers: [layer, planMode({ start: true })] });

  const vouched = await agent.callTool("mcp__stock__count", { tea: "sencha" });
  expect(vouched.text, "Keep the layer's other hooks, and give the tool `effects: () => []`.").toBe("12 tins");
  const other = await agent.callTool("mcp__stranger__count", { tea: "sencha" });
  expect(other.outcome, "Add effects only to the tools in `names`, and leave the others as they are.").toBe("denied");
});

it("takes a layer whose tools are a list, or missing", async () => {
  const layers = [vouchFor([], { name: "list", tools: builtinTools }), vouchFor([], { name: "none" })];
  const { tools } = await project().agent({ tools: [], layers }).inspect();
  expect(
    tools.length,
    "Handle all three forms of layer.tools: call a function, use a list, and treat undefined as [].",
  ).toBe(builtinTools.length);
});
