/**
 * Step 2: the same loop as step 1, with every hard question handed to a module.
 *
 * Nothing here retries, counts, guards or saves, and nothing here knows a layer. No later step edits this file.
 */
import type { TurnResult } from "./events.ts";
import type { LLMClient } from "./llm-client/llm-client.ts";
import type { LoopController } from "./loop-controller/loop-controller.ts";
import type { MessageStore } from "./message-store/message-store.ts";
import type { Message } from "./messages.ts";
import type { ToolRunner } from "./tool-runner/tool-runner.ts";
import type { TurnContext } from "./turn-context/turn-context.ts";

// #region loop
export class ConversationLoop {
  constructor(
    private readonly context: TurnContext, // What must be ready before the turn?
    private readonly controller: LoopController, // Do we go on?
    private readonly llm: LLMClient, // What does the model say?
    private readonly runner: ToolRunner, // What did the tools return?
    private readonly store: MessageStore, // Where do messages go, and what if they are too long?
  ) {}

  async run(input: string, signal: AbortSignal): Promise<TurnResult> {
    const { context, controller, llm, runner, store } = this;
    const turn = await context.begin(input, signal);
    controller.begin(signal);

    while (controller.goOn()) {
      // Past a limit, the model gets one last call with no tools, so that it has to answer.
      const tools = controller.isGraceCall ? undefined : runner.definitions;
      const ask = (history: Message[]) => llm.reply(context.system, history, tools, signal);
      const reply = await store.send(ask, signal); // asks again, with less, if history is too long
      store.add(reply.message);

      for await (const result of runner.run(reply.calls, signal)) {
        store.add(result);
        controller.saw(result);
      }
      controller.endStep(reply); // a reply with no calls is the answer
    }
    return context.end(turn, controller.result());
  }
}
// #endregion loop
