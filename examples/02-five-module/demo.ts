/** Step 2: step 1 trusts the server to answer and the model to stop. Here each of them fails to do so. */
import { agentLoop, builtinTools, createModel, withContext } from "@mini-hermes/core-loop";
import { createAgent, deny, type Layer } from "@mini-hermes/five-module";
import { call, type Request, type Step } from "@mini-hermes/scripted-model";
import type { Demo, Scene } from "../kit/index.ts";

const task = "Add up order.txt and write the total to total.txt.";
const readOrder = call("read", { path: "order.txt" });
const writeTotal = call("write", { path: "total.txt", content: "19.50" });

const busyServer: Step[] = [readOrder, { status: 503 }, writeTotal, "The total is 19.50."];
/** Makes the same call for as long as it is offered tools. */
const stuck = ({ tools }: Request): Step => (tools ? call("ls") : "I kept listing the folder. There is no total yet.");

const readOnly: Layer = {
  name: "read-only",
  guard: ({ effects }) => (effects?.every(({ access }) => access === "R") ? undefined : deny("You may only read.")),
};

export default {
  title: "Step 2: five modules",
  question: "What does the loop need when the server fails, or the model never stops?",
  files: { "order.txt": "sencha 12.00\noolong 7.50\n" },

  async run(scene) {
    const failed = await scene("Step 1 meets a busy server", busyServer);
    await failed.failure(stepOne(failed));
    failed.problem("One 503 ended the turn, and there is no total.txt.", !failed.read("total.txt"));

    const retried = await scene("Step 2 meets the same server", busyServer);
    await retried.agent(createAgent).run(task);
    retried.check("LLMClient waited and tried again. The loop saw no error.", retried.read("total.txt") === "19.50");

    const endless = await scene("Step 1 meets a stuck model", [...Array(100).fill(stuck), { status: 402 }]);
    endless.say("The script repeats ls() 100 times, then says that the credit has run out.");
    await endless.failure(stepOne(endless, createModel(endless.model)));
    endless.problem("It made 101 model calls, until the credit ran out.", endless.model.requests.length === 101);

    const stopped = await scene("Step 2 meets the same model", stuck);
    const { stopReason, steps, text } = await stopped.agent(createAgent).run(task);
    const heardBack = stopReason === "budget" && text.includes("no total yet");
    stopped.check(`LoopController stopped it in ${steps} calls, and you still heard how far it got.`, heardBack);

    const guarded = await scene("A first layer", [writeTotal, "It is 19.50, but unsaved."]);
    await guarded.agent(createAgent, { layers: [readOnly] }).run(task);
    const denied = guarded.model.lastToolResult()?.startsWith("DENIED") && !guarded.read("total.txt");
    guarded.check("A four-line layer stopped the write, with no change to the loop.", denied);
  },

  live: { prompt: task, agent: createAgent },
  next: ["packages/five-module/src/conversation-loop.ts", "packages/five-module/src/layer-hooks.ts"],
} satisfies Demo;

function stepOne(scene: Scene, model = scene.watch(createModel(scene.model))): Promise<string | null> {
  return agentLoop(model, [{ role: "user", content: task }], withContext(builtinTools, { cwd: scene.cwd }));
}
