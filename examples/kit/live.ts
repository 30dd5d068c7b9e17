/** The same step against a real model. The limit on model calls is enforced here, because step 1's loop has none. */
import { createModel, estimateCost, type Model, resolveEndpoint, type Tool } from "@mini-hermes/core-loop";
import type { AgentEvent, Layer } from "@mini-hermes/five-module";
import { approve, withApproval } from "./approval.ts";
import { inCallOrder } from "./call-order.ts";
import { translate } from "./language.ts";
import type { Screen } from "./screen.ts";
import type { Demo } from "./scripted.ts";
import { transcript } from "./transcript.ts";
import { watchModel } from "./watch-model.ts";
import type { Workspace } from "./workspace.ts";

const MAX_CALLS = 12;

/** For step 1, which takes no options: the model with a limit on its calls, and tools that ask for approval. */
export interface Live {
  model: Model;
  guarded(tools: Tool[]): Tool[];
}

export async function runLive(demo: Demo, prompt: string, workspace: Workspace, screen: Screen): Promise<void> {
  const endpoint = resolveEndpoint();
  const { name, baseURL, keys } = endpoint;
  const { cwd, home, folder } = workspace;
  for (const key of keys) if (key.length >= 8) screen.steady.alias(key, "<key>");
  screen.steady.patterns = false;
  workspace.reset(demo.files);
  screen.text(translate("Live: {0} at {1}, for at most {2} calls.", name, new URL(baseURL).host, MAX_CALLS), "dim");
  screen.text(translate("It works on this demo's files in a temporary folder. For your own: pnpm agent"), "dim");

  const stop = new AbortController();
  const { signal } = stop;
  const spent = { calls: 0, input: 0, output: 0, dollars: 0 };
  const tooMany = translate("Stopped after {0} model calls, the cap for a demo. Try a smaller task.", MAX_CALLS);
  function count(event: AgentEvent): void {
    if (event.type === "child") count(event.event);
    if (event.type === "usage") {
      spent.input += event.usage.input;
      spent.output += event.usage.output;
      spent.dollars += estimateCost(endpoint, event.usage) ?? 0;
      if (event.background) spent.calls++;
    }
    if (event.type !== "request") return;
    if (spent.calls < MAX_CALLS) spent.calls++;
    else stop.abort(new Error(tooMany));
  }
  const print = inCallOrder(transcript(screen, "model"));
  const onEvent = (event: AgentEvent): void => {
    count(event);
    print(event);
  };

  const approval: Layer = { name: "demo-approval", beforeTool: (call) => approve(call, folder) };
  const model = createModel({}, { signal, onUsage: (usage) => count({ type: "usage", usage, background: false }) });
  const live: Live = {
    model: watchModel(model, onEvent),
    guarded: (tools) => withApproval(tools, cwd, folder, signal),
  };

  const agent = await demo.live.agent({ cwd, home, onEvent, layers: [approval] }, live);
  try {
    await agent.run(prompt, { signal }).catch((error) => {
      if (!signal.aborted) throw error;
    });
    signal.throwIfAborted();
  } finally {
    await agent.close?.();
    const calls = spent.calls === 1 ? translate("1 model call") : translate("{0} model calls", spent.calls);
    const cost = endpoint.price ? translate(" Estimated cost: {0}.", `$${spent.dollars.toFixed(4)}`) : "";
    screen.text(translate("{0}: {1}, {2} tokens in, {3} out.", name, calls, spent.input, spent.output) + cost, "bold");
  }
}
