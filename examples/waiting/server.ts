/** Stands for a web server: it runs one turn, and stays up until the demo kills it. */
import { createAgent, type Layer } from "@mini-hermes/five-module";
import { type Job, refund, shopOptions } from "./shop.ts";

/** The usual way to ask: a promise that a click would resolve. Nobody clicks before the process is killed. */
const askInMemory: Layer = {
  name: "ask",
  beforeTool: () => new Promise(() => process.send?.("needs a decision")),
};

process.on("message", async ({ message, approval, ...job }: Job) => {
  const inMemory = { tools: [{ ...refund, needsApproval: false }], layers: [askInMemory] };
  const agent = createAgent({
    ...job,
    ...shopOptions(job.home),
    ...(approval === "in memory" && inMemory),
    onEvent: (event) => process.send?.(event),
  });
  const { stopReason } = await agent.run(message);
  if (stopReason === "waiting") process.send?.("needs a decision");
  else process.disconnect();
});
