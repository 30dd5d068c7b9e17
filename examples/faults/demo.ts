/** Step 2's defences, one fault at a time. Apart from the spare key and model, every setting is the default. */
import { agentLoop, builtinTools, createModel, withContext } from "@mini-hermes/core-loop";
import { AgentError, createAgent } from "@mini-hermes/five-module";
import { call, type Request, type Step } from "@mini-hermes/scripted-model";
import type { Demo } from "../kit/index.ts";

const question = "Is it safe to delete the backups?";
const answer = "Yes, but only after you have copied them elsewhere.";
const halfAnswer: Step[] = [{ text: "Yes", end: "close" }, answer];

const request = "Write a welcome note to hello.txt.";
const brokenCalls: Step[] = [
  call("write", '{"path": "hello.txt", "content": "Welc'),
  call("save", { path: "hello.txt" }),
  call("write", { path: "hello.txt", content: "Welcome!" }),
  "The note is written.",
];

function outage({ model, headers }: Request): Step {
  if (model === "spare") return answer;
  return { status: headers.authorization === "Bearer revoked-key" ? 401 : 402 };
}

export default {
  title: "Faults",
  question: "What does a turn survive, and what are you told when it cannot?",

  async run(scene) {
    const trusting = await scene("Step 1: the reply ends early", halfAnswer);
    const half = await agentLoop(
      trusting.watch(createModel(trusting.model)),
      [{ role: "user", content: question }],
      [],
    );
    trusting.problem("Half a reply passed for the answer, and nothing said so.", half === "Yes");

    const wary = await scene("Step 2: the same reply", halfAnswer);
    const whole = await wary.agent(createAgent).run(question);
    wary.check("It had no finish reason, so it was dropped and asked for again.", whole.text === answer);

    const poisoned = await scene("Step 1: a call is cut off", brokenCalls);
    const tools = withContext(builtinTools, { cwd: poisoned.cwd });
    await poisoned.failure(
      agentLoop(poisoned.watch(createModel(poisoned.model)), [{ role: "user", content: request }], tools),
    );
    poisoned.problem("The broken call is in history, and the provider refuses it.", poisoned.model.refusals.length);

    const mended = await scene("Step 2: the same call, then a tool that does not exist", brokenCalls);
    await mended.agent(createAgent).run(request);
    mended.check(
      "Each mistake went back as text that the model could act on.",
      mended.read("hello.txt") === "Welcome!",
    );

    const spare = await scene("A revoked key, then an empty account", outage);
    const model = { ...spare.model, apiKey: ["revoked-key", "second-key"] };
    const rescued = await spare
      .agent(createAgent, { model, fallbacks: [{ ...spare.model, name: "spare" }] })
      .run(question);
    const tried = spare.model.requests.map((each) => each.model).join();
    spare.check(
      "It tried the next key, then the next model.",
      rescued.text === answer && tried === "scripted,scripted,spare",
    );

    const broke = await scene("An empty account, and nothing to fall back on", outage);
    const error = await broke.failure(broke.agent(createAgent).run(question));
    const explained = error instanceof AgentError && error.kind === "billing" && broke.model.requests.length === 1;
    broke.check("No retry can cure this, so there was none. The error says what to do.", explained);
  },

  live: { prompt: "Read missing.txt. If that fails, create it with one line of greeting.", agent: createAgent },
  next: ["packages/five-module/src/llm-client.ts", "packages/five-module/src/llm/failover.ts"],
} satisfies Demo;
