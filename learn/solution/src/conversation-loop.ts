// #from system-prompt
/** The loop of step 1. Each of its decisions now belongs to a module. */
import type { LLMClient } from "./llm-client.ts";
import type { LoopController } from "./loop-controller.ts";
import type { MessageStore } from "./message-store.ts";
import type { ToolRunner } from "./tool-runner.ts";
import type { TurnContext } from "./turn-context.ts";

interface Modules {
  context: TurnContext;
  controller: LoopController; // #from budget
  llm: LLMClient;
  tools: ToolRunner;
  store: MessageStore;
}

export class ConversationLoop {
  constructor(private modules: Modules) {}

  /** Runs one turn, and returns the model's answer. */
  async run(prompt: string): Promise<string> {
    // #before budget: const { context, llm, tools, store } = this.modules;
    const { context, controller, llm, tools, store } = this.modules;
    store.add(context.userMessage(prompt));

    // #before budget: while (true) {
    while (controller.allowModelCall()) {
      await store.compressIfNeeded(); // #from compression
      const reply = await llm.complete([context.systemMessage, ...store.messages], tools.declarations);
      store.add(reply);
      if (!reply.tool_calls?.length) return reply.content;
      for (const call of reply.tool_calls) store.add(await tools.run(call));
      if (controller.turnHasEnded) return reply.content; // #from typed-answer
    }
    // #from budget

    // The budget is spent. We offer no tools in the last call, and ignore any that the model calls anyway.
    store.add(controller.lastCallMessage);
    const reply = await llm.complete([context.systemMessage, ...store.messages]);
    store.add({ ...reply, content: reply.content || "I ran out of model calls.", tool_calls: undefined });
    return reply.content;
    // #end
  }
}
