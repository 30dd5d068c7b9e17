/** The five modules wired by hand. `createAgent` does the same, and adds layers and stored sessions. */
import { builtinTools } from "@mini-hermes/five-module";
import {
  ConversationLoop,
  LLMClient,
  LoopController,
  MessageStore,
  ToolRunner,
  TurnContext,
} from "@mini-hermes/five-module/modules";

// With no `model` option, the client takes its provider and key from the environment.
const llm = new LLMClient({ retry: { retries: 2 } });

const loop = new ConversationLoop({
  context: new TurnContext({ system: "You answer questions about the files in this folder." }),
  controller: new LoopController({ maxSteps: 10 }),
  llm,
  runner: new ToolRunner({ tools: builtinTools.filter(({ name }) => ["ls", "read"].includes(name)) }),
  // The store asks the model for a summary when history no longer fits.
  store: new MessageStore({ contextWindow: 32_000, ask: (prompt, signal) => llm.ask(prompt, signal) }),
});

const { text, stopReason } = await loop.run("What is this project for?");
console.log(stopReason, text);
