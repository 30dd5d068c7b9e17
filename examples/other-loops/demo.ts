/** Layers work without our loop. Here the same four layers run in four other loops, and guard the application's tool. */
import { agentLoop, builtinTools, createModel } from "@mini-hermes/core-loop";
import { mountLayers, tool } from "@mini-hermes/five-module/layer";
import { call } from "@mini-hermes/scripted-model";
import type { Demo } from "../kit/index.ts";
import { layers, saveFile } from "./app.ts";

const task = "Set every price to zero.";
const script = [call("save_file", { path: "prices.csv", content: "sencha,0\n" }), "That is as far as I got."];
const prices = "sencha,12\n";

const loops = {
  "In a loop written by hand": () => import("./openai-loop.ts"),
  "In the Vercel AI SDK": () => import("./vercel-ai.ts"),
  "In the OpenAI Agents SDK": () => import("./openai-agents.ts"),
  "In LangChain": () => import("./langchain.ts"),
};

export default {
  title: "Layers in other loops",
  question: "Can you use a layer in the agent that you already have?",
  files: { "prices.csv": prices, ".agentignore": "prices.csv::R\n" },

  async run(scene) {
    const bare = await scene("An application's own tool, with no layers", script);
    await agentLoop(bare.watch(createModel(bare.model)), [{ role: "user", content: task }], [tool(saveFile(bare.cwd))]);
    bare.problem("Nothing read .agentignore, and the prices are gone.", bare.read("prices.csv") !== prices);

    for (const [title, load] of Object.entries(loops)) {
      const host = await scene(title, script);
      const { turn } = await load();
      // Whether a shell could be sandboxed depends on the machine, and there is no shell here.
      const onEvent: typeof host.onEvent = (event) => event.type === "notice" || host.onEvent(event);
      host.show("you", task);
      host.show("scripted", String(await turn(host.model, { cwd: host.cwd, history: [], onEvent }, task)));
      const denied = host.model.lastToolResult()?.startsWith("DENIED") && host.read("prices.csv") === prices;
      host.check("The application's own tool was denied, and the prices are unchanged.", denied);
    }
  },

  // Step 1's loop knows no layer either, so it is the host of the live run.
  live: {
    prompt: task,
    async agent({ cwd, layers: approval = [] }, { model }) {
      const mounted = await mountLayers([...layers, ...approval], { cwd, tools: builtinTools });
      const tools = mounted.tools.map((each) => ({ ...each, run: each.execute }));
      async function run(prompt: string): Promise<void> {
        const messages = [{ role: "system" as const, content: mounted.prompt }, ...(await mounted.beforeTurn(prompt))];
        await mounted.afterTurn((await agentLoop(model, messages, tools)) ?? "");
      }
      return { run, close: mounted.close };
    },
  },
  next: ["examples/other-loops/README.md", "packages/adapters/README.md"],
} satisfies Demo;
