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
import { z } from "zod";

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
/** `typeOf(value).is<T>()` compiles only if the value has exactly that type. `any` is not the same as another type. */
declare function typeOf<Actual>(value: Actual): {
  is<Expected>(...mismatch: Same<Actual, Expected> extends true ? [] : [never]): boolean;
};
// @ts-expect-error: this shows that the check can fail.
typeOf(JSON.parse("1")).is<number>();

// A tool's schema gives the type of its arguments, in each of its callbacks.
const parameters = z.object({ order: z.number(), reason: z.string().default("") });
type Args = { order: number; reason: string };
const refund = tool({
  name: "refund",
  description: "Refunds an order.",
  parameters,
  needsApproval: (args) => typeOf(args).is<Args>(),
  run: (args) => String(typeOf(args).is<Args>()),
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
typeOf(result.output).is<Answer>();
typeOf((await agent.resume("id", { approve: false, reason: "No." })).output).is<Answer>();
typeOf((await createLastAgent({ output }).run("Go.")).output).is<Answer>();
typeOf((await createAgent().run("Go.")).output).is<unknown>();
typeOf(result.waiting?.[0]?.id).is<string | undefined>();
typeOf(result.cost).is<number | undefined>();
// @ts-expect-error: a decision must say whether it approves.
agent.resume("id", {});
// @ts-expect-error: the option is named `instructions`.
createAgent({ system: "Be brief." });

// An event's `type` tells its other fields.
export function listen(event: AgentEvent): void {
  if (event.type === "tool_start") typeOf(event.name).is<string>();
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
