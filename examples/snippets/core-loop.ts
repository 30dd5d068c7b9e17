import { agentLoop, createModel, type Message, tool } from "@mini-hermes/core-loop";
import { z } from "zod";

const stock = new Map([["sencha", 12]]);

const count = tool({
  name: "count",
  description: "How many tins of a tea are in stock.",
  parameters: z.object({ tea: z.string() }),
  effects: () => [], // It touches no file.
  run: ({ tea }) => `${stock.get(tea) ?? 0} tins`,
});

const messages: Message[] = [{ role: "user", content: "How much sencha is left?" }];
console.log(await agentLoop(createModel(), messages, [count]));
