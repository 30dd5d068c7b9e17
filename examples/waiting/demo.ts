/** An approval that a restart loses, and one that survives it. Then an answer that code can read. */
import { createAgent } from "@mini-hermes/five-module";
import { call } from "@mini-hermes/scripted-model";
import { z } from "zod";
import { ask } from "../kit/ask.ts";
import type { Demo, Scene } from "../kit/index.ts";
import { harmless } from "../kit/screen.ts";
import { describeCall } from "../kit/transcript.ts";
import { type Job, refund, serveUntilKilled, shopOptions } from "./shop.ts";

const request = "My tea arrived mouldy. Please refund order 7.";
const refundSeven = call("refund", { order: 7 });
const complaint = "Sort this complaint: order 7 arrived mouldy.";

/** Runs the turn in another process, kills that process, and opens the same session in this one. */
async function runAndRestart(scene: Scene, approval: Job["approval"]) {
  const { cwd, home, model } = scene;
  const { baseURL, apiKey, name } = model;
  await serveUntilKilled({ model: { baseURL, apiKey, name }, cwd, home, message: request, approval }, scene.onEvent);
  scene.show("process", "The server is killed with SIGKILL. Another process opens the same session.");
  return scene.agent(createAgent, shopOptions(home));
}

export default {
  title: "Waiting for a person",
  question: "How can a turn wait for days, and end in an answer that code can read?",

  async run(scene) {
    const lost = await scene("The question waits in memory", [refundSeven]);
    const { waiting: nothing, messages } = await (await runAndRestart(lost, "in memory")).inspect();
    lost.show("history", String(messages.at(-1)?.content));
    lost.problem(
      "There is nothing left to approve, and history cannot say whether the money was paid.",
      nothing.length === 0 && !lost.read("refunds.txt"),
    );

    const kept = await scene("The question is stored", [refundSeven, "Order 7 is refunded."]);
    const agent = await runAndRestart(kept, "stored");
    const id = (await agent.inspect()).waiting[0]?.id ?? "";
    kept.show("approver", "Approved.");
    await agent.resume(id, { approve: true });
    kept.show("approver", "Approved again, by a second click.");
    await kept.failure(agent.resume(id, { approve: true }));
    kept.check("The approval survived the restart, and the refund was paid once.", kept.read("refunds.txt") === "7\n");

    const prose = await scene("The answer is prose", ["Order 7 is not one that can wait. I would call it urgent."]);
    const { text } = await prose.agent(createAgent, { tools: [] }).run(complaint);
    prose.problem("The program needs an order and a priority, and it has a sentence.", !text.startsWith("{"));

    const typed = await scene("The answer has a type", [
      "I would call it urgent.",
      call("final_answer", { order: 7, priority: "urgent" }),
      call("final_answer", { order: 7, priority: "high" }),
    ]);
    const ticket = z.object({ order: z.number().int(), priority: z.enum(["low", "high"]) });
    const { output } = await typed.agent(createAgent, { tools: [], output: ticket }).run(complaint);
    typed.show("answer", JSON.stringify(output));
    typed.check(
      "It was reminded once and corrected once, and the value fits the schema.",
      ticket.safeParse(output).success,
    );
  },

  live: {
    prompt: request,
    agent(options) {
      const agent = createAgent({ ...options, instructions: "You help the customers of a tea shop.", tools: [refund] });
      return {
        close: agent.close,
        async run(message, { signal }) {
          let { waiting } = await agent.run(message, { signal });
          while (waiting?.[0]) {
            const { id, name, args } = waiting[0];
            const answer = await ask(`Approve ${harmless(describeCall(name, args))}? [y/N] `);
            ({ waiting } = await agent.resume(id, { approve: /^y/i.test(answer ?? "") }, { signal }));
          }
        },
      };
    },
  },
  next: ["packages/five-module/src/waiting/waiting-calls.ts", "docs/book/waiting.md"],
} satisfies Demo;
