import { createAgent, sessionStore, tool } from "@mini-hermes/five-module";
import { z } from "zod";

const refund = tool({
  name: "refund",
  description: "Pay an order back to the customer.",
  parameters: z.object({ order: z.number(), dollars: z.number() }),
  needsApproval: ({ dollars }) => dollars > 20,
  run: ({ order }) => `Refunded order ${order}.`,
});

const agent = createAgent({
  instructions: "You help the customers of a tea shop.",
  tools: [refund],
  output: z.object({ reply: z.string(), refunded: z.boolean() }),
  userId: "ana",
  sessions: sessionStore("sessions"),
});

let result = await agent.run("Please refund order 7. It cost 35 dollars.");
while (result.waiting?.[0]) {
  // A real program shows the call to a person here. It may exit, and resume later with the same `sessionId`.
  result = await agent.resume(result.waiting[0].id, { approve: true });
}
console.log(result.output?.refunded, result.output?.reply);
await agent.close();
