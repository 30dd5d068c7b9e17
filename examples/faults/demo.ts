/** How step 2 handles a failure, shown one failure at a time. Apart from the spare key and model, every setting is the default. */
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
  question: "Which failures does a turn survive, and what are you told when it cannot go on?",

  async run(scene) {
    const halfInStep1 = await scene("Step 1: the reply ends early", halfAnswer);
    const half = await agentLoop(
      halfInStep1.watch(createModel(halfInStep1.model)),
      [{ role: "user", content: question }],
      [],
    );
    halfInStep1.problem("Half a reply was returned as the answer, with no error.", half === "Yes");

    const halfInStep2 = await scene("Step 2: the same reply", halfAnswer);
    const whole = await halfInStep2.agent(createAgent).run(question);
    halfInStep2.check("It had no finish reason, so it was dropped and asked for again.", whole.text === answer);

    const cutInStep1 = await scene("Step 1: a call is cut off", brokenCalls);
    const tools = withContext(builtinTools, { cwd: cutInStep1.cwd });
    await cutInStep1.failure(
      agentLoop(cutInStep1.watch(createModel(cutInStep1.model)), [{ role: "user", content: request }], tools),
    );
    cutInStep1.problem("The broken call is in history, and the provider refuses it.", cutInStep1.model.refusals.length);

    const cutInStep2 = await scene("Step 2: the same call, then a tool that does not exist", brokenCalls);
    await cutInStep2.agent(createAgent).run(request);
    cutInStep2.check(
      "Each mistake went back as text that the model could act on.",
      cutInStep2.read("hello.txt") === "Welcome!",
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

    const emptyAccount = await scene("An empty account, and nothing to fall back on", outage);
    const error = await emptyAccount.failure(emptyAccount.agent(createAgent).run(question));
    const explained =
      error instanceof AgentError && error.kind === "billing" && emptyAccount.model.requests.length === 1;
    emptyAccount.check("A retry cannot help here, so none was made. The error says what to do.", explained);
  },

  live: { prompt: "Read missing.txt. If that fails, create it with one line of greeting.", agent: createAgent },
  next: ["packages/five-module/src/llm-client.ts", "packages/five-module/src/llm/error-classes.ts"],
} satisfies Demo;
