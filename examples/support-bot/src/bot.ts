/** The agent: what it is told, and what it can do. Replace this file to make the bot your own. */
import { type Agent, type AgentOptions, createAgent, tool } from "@mini-hermes/five-module";
import { mem0Memory } from "@mini-hermes/mem0-style-memory";
import { z } from "zod";
import type { Storage } from "./storage.ts";

const INSTRUCTIONS = `You are the support assistant of a tea shop. Help customers with their orders, and with nothing else.
Look an order up before you say anything about it. To refund one, call refund: the page then asks the customer to confirm.
Answer briefly, in plain text with no Markdown.`;

/** Every visitor has these sample orders. A real shop would look in its database, for this customer's orders only. */
const ORDERS = new Map([
  [7, "Sencha, 100 g, $18"],
  [8, "Cast iron teapot, $64"],
]);

export function createBot(storage: Storage, options: AgentOptions): Agent {
  const parameters = z.object({ orderId: z.number().int() });

  const lookUpOrder = tool({
    name: "look_up_order",
    description: "Says what is in one of this customer's orders, and whether it has been refunded.",
    parameters,
    effects: () => [],
    async run({ orderId }, { session }) {
      const isRefunded = await storage.get(`refund-${session.userId}-${orderId}`);
      return `Order ${orderId}: ${findOrder(orderId)}. It was ${isRefunded ? "refunded" : "delivered"}.`;
    },
  });

  // #region refund
  const refund = tool({
    name: "refund",
    description: "Refunds one of this customer's orders in full.",
    parameters,
    needsApproval: true,
    // The customer comes from the session. If it were an argument, a visitor could talk the model into changing it.
    async run({ orderId }, { session }) {
      console.log(`Refund confirmed: order ${orderId} of customer ${session.userId}`);
      const order = findOrder(orderId);
      // The agent runs each call at most once, but the model can make a second call for the same order.
      const isFirst = await storage.addIfAbsent(`refund-${session.userId}-${orderId}`, order);
      return isFirst ? `Order ${orderId} has been refunded: ${order}.` : `Order ${orderId} was already refunded.`;
    },
  });
  // #endregion refund

  return createAgent({
    instructions: INSTRUCTIONS,
    tools: [lookUpOrder, refund],
    // The scripted model cannot extract facts, so with it memory keeps only plain statements.
    layers: [mem0Memory({ url: storage.memoryUrl, infer: options.model?.name !== "scripted" })],
    sessions: storage.sessions,
    home: storage.folder,
    maxSteps: 8,
    ...options,
  });
}

/** What the customer is asked to confirm. It is made from the stored arguments, and never from the model's words. */
export function question(args: unknown): string {
  const { orderId } = args as { orderId: number };
  return `Refund order ${orderId} (${ORDERS.get(orderId) ?? "not found"})?`;
}

function findOrder(id: number): string {
  const order = ORDERS.get(id);
  if (!order)
    throw new Error(`This customer has no order ${id}. Their orders are ${[...ORDERS.keys()].join(" and ")}.`);
  return order;
}
