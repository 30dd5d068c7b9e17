/** Step 1: a model can only write text. A loop around it turns some of that text into actions. */
import { agentLoop, builtinTools, createModel, type Message, withContext } from "@mini-hermes/core-loop";
import { call, type Request } from "@mini-hermes/scripted-model";
import type { Demo } from "../kit/index.ts";

const task = "Which port does the shop listen on? Write it to PORT.txt.";
const conversation = (content: string): Message[] => [{ role: "user", content }];

/** The scripted model is not told the port. Like a real model, it has to take it from a tool result. */
const portIn = ({ messages }: Request): string => JSON.stringify(messages).match(/port = (\d+)/)?.[1] ?? "unknown";

export default {
  title: "Step 1: the core loop",
  question: "How does a model that can only write text get anything done?",
  files: { "config/shop.toml": 'name = "tea shop"\nport = 8417\n', "README.md": "# Tea shop\n" },

  async run(scene) {
    const before = await scene("One model call", ["Probably 3000. I cannot open or write files."]);
    const reply = await before.watch(createModel(before.model))(conversation(task), []);
    before.problem("The answer is a guess, and PORT.txt does not exist.", reply.content && !before.read("PORT.txt"));

    const after = await scene("The same call in a loop, with tools", [
      call("grep", { pattern: "port" }),
      (request) => call("write", { path: "PORT.txt", content: portIn(request) }),
      (request) => `The shop listens on port ${portIn(request)}. I wrote that to PORT.txt.`,
    ]);
    const tools = withContext(builtinTools, { cwd: after.cwd });
    await agentLoop(after.watch(createModel(after.model)), conversation(task), tools);

    const sizes = after.model.requests.map(({ messages }) => messages.length).join(", ");
    after.check("The model asked, the loop ran the tools, and PORT.txt holds 8417.", after.read("PORT.txt") === "8417");
    after.check(`The model remembers nothing, so each request resent all the messages: ${sizes}.`, sizes === "1, 3, 5");
  },

  live: {
    prompt: task,
    agent: (_options, { model, guarded }) => ({
      run: (prompt) => agentLoop(model, conversation(prompt), guarded(builtinTools)),
    }),
  },
  next: ["packages/core-loop/src/loop.ts", "examples/01-core-loop/agent.ts"],
} satisfies Demo;
