/** This never runs. `types.test.ts` compiles it, and fails on a type error, or on an expected error that is missing. */
import { agentIgnore } from "@mini-hermes/agent-ignore";
import { permissions } from "@mini-hermes/coding-tools";
import { tool as stepOneTool } from "@mini-hermes/core-loop";
import { type AgentEvent, createAgent, mountLayers, tool } from "@mini-hermes/five-module";
import { deny, type Layer, wait } from "@mini-hermes/five-module/layer";
import { createAgent as createLastAgent } from "@mini-hermes/mem0-style-memory/agent";
import { planMode } from "@mini-hermes/plan-mode";
import { call, scriptedModel } from "@mini-hermes/scripted-model";
import { skills } from "@mini-hermes/skills";
import { expectTypeOf } from "vitest";
import { z } from "zod";

// A tool's schema gives the type of its arguments, in each of its callbacks.
const parameters = z.object({ order: z.number(), reason: z.string().default("") });
type Args = { order: number; reason: string };
const refund = tool({
  name: "refund",
  description: "Refunds an order.",
  parameters,
  needsApproval: (args) => expectTypeOf(args).toEqualTypeOf<Args>(),
  run: (args) => String(expectTypeOf(args).toEqualTypeOf<Args>()),
});
// @ts-expect-error: the schema has no `amount`.
tool({ name: "a", description: "A.", parameters, run: ({ amount }) => amount });

// A tool of step 1 works in every later step, and the scripted model works as a model.
const plain = stepOneTool({ name: "plain", description: "Says ok.", parameters, run: () => "ok" });
const model = await scriptedModel([call("refund", { order: 7 }), "Done."]);
const output = z.object({ refunded: z.boolean() });
const agent = createAgent({ model, instructions: "Be brief.", tools: [refund, plain], output });

// `output` gives the type of the answer: from `run`, from `resume`, and in a later step's agent.
type Answer = { refunded: boolean } | undefined;
const result = await agent.run("Refund order 7.");
expectTypeOf(result.output).toEqualTypeOf<Answer>();
expectTypeOf((await agent.resume("id", { approve: false, reason: "No." })).output).toEqualTypeOf<Answer>();
expectTypeOf((await createLastAgent({ output }).run("Go.")).output).toEqualTypeOf<Answer>();
expectTypeOf((await createAgent().run("Go.")).output).toBeUnknown();
expectTypeOf(result.waiting?.[0]?.id).toEqualTypeOf<string | undefined>();
expectTypeOf(result.cost).toEqualTypeOf<number | undefined>();
// @ts-expect-error: a decision must say whether it approves.
agent.resume("id", {});
// @ts-expect-error: the option is named `instructions`.
createAgent({ system: "Be brief." });

// An event's `type` tells its other fields.
export function listen(event: AgentEvent): void {
  if (event.type === "tool_start") expectTypeOf(event.name).toBeString();
  // @ts-expect-error: text has no name.
  if (event.type === "text") console.log(event.name);
}

// Callbacks that return a fixed word need no annotation, whether or not they are async.
const mine: Layer = { name: "mine", guard: () => deny("No."), beforeTool: async () => wait() };
const layers = [
  mine,
  skills(),
  agentIgnore(),
  permissions({ ask: async () => "once" }),
  permissions({ ask: () => "later" }),
  planMode({ approver: async () => ({ decision: "wait" }) }),
];
createAgent({ layers });
await mountLayers(layers);
// @ts-expect-error: "maybe" is not an answer.
permissions({ ask: () => "maybe" });
