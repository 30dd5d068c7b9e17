/**
 * Step 2: the loop of step 1, with each of its hard questions handed to one of five modules.
 *
 * The loop does not retry, count, guard or save anything, and it knows no layer (a plug-in; see layer-hooks.ts).
 * No module imports another, so you can replace any one of them with your own.
 * agent/wiring.ts builds the modules and hands them to this loop.
 *
 * A note is a message to the model that our software writes, such as "You are repeating the same call."
 */
import type { TurnResult } from "./types/events.ts";
import type {
  Message,
  ModelRequest,
  Note,
  RawCall,
  Reply,
  StoredUserMessage,
  ToolDefinition,
} from "./types/messages.ts";

// #region loop
export class ConversationLoop {
  constructor(private readonly modules: Modules) {}

  /** Runs one turn: one message from the user, and all the model calls and tool calls that follow it. */
  async run(
    input: string | StoredUserMessage,
    signal: AbortSignal = new AbortController().signal,
  ): Promise<TurnResult> {
    const { context, controller, store } = this.modules;
    store.beginTurn(await context.begin(input, signal));
    controller.begin(signal);
    return this.finishTurn(signal);
  }

  /** This is a method of its own, because a turn that has stopped can be resumed from here. */
  async finishTurn(signal: AbortSignal): Promise<TurnResult> {
    const { context, controller, store } = this.modules;
    try {
      while (controller.shouldContinue()) await this.callModelAndTools(signal);
    } catch (error) {
      await context.end({ ...controller.result(), stopReason: "error" }, store.turnMessages, error);
      throw error;
    }
    return context.end(controller.result(), store.turnMessages);
  }

  private async callModelAndTools(signal: AbortSignal): Promise<void> {
    const { context, controller, llm, runner, store } = this.modules;
    store.addNotes(controller.takeNotes());

    // After a limit is reached, the model gets one last call with no tools, so that it has to answer.
    const tools = controller.isLastCall ? undefined : runner.definitions;
    const callModel = (history: Message[]) => llm.reply({ system: context.system, history, tools }, signal);
    // The store makes the call, so that it can shorten history and try again if the request is too long.
    const reply = await store.send(callModel, signal);
    if (reply.message) store.add(reply.message);

    const results: Message[] = [];
    for await (const result of runner.run(reply.calls, signal)) {
      store.add(result);
      results.push(result);
    }

    // `answer` is set only if the model has finished. A layer may still object to it, and then the turn goes on.
    const answer = controller.endStep(reply, results);
    if (answer !== undefined) {
      const objections = await context.checkAnswer(answer, store.turnMessages);
      controller.sendBackToWork(objections);
    }
  }
}
// #endregion loop

// #region modules
/** Everything that the loop needs from each module. The class of the same name says more about each method. */
export interface Modules {
  /** TurnContext: what must be ready before the turn? It also calls the layers' hooks for the turn. */
  context: {
    system: string;
    begin(input: string | StoredUserMessage, signal: AbortSignal): Promise<StoredUserMessage>;
    checkAnswer(answer: string, turnMessages: Message[]): Promise<Note[]>;
    end(result: TurnResult, turnMessages: Message[], error?: unknown): Promise<TurnResult>;
  };
  /** LoopController: should the loop continue? */
  controller: {
    isLastCall: boolean;
    begin(signal: AbortSignal): void;
    shouldContinue(): boolean;
    takeNotes(): Note[];
    endStep(reply: Reply, results: Message[]): string | undefined;
    sendBackToWork(objections: Note[]): void;
    result(): TurnResult;
  };
  /** LLMClient: what does the model say? */
  llm: {
    reply(request: ModelRequest, signal: AbortSignal): Promise<Reply>;
  };
  /** ToolRunner: what did the tools return? */
  runner: {
    definitions: ToolDefinition[];
    run(calls: RawCall[], signal: AbortSignal): AsyncIterable<Message>;
  };
  /** MessageStore: where do messages go, and what happens when there are too many? */
  store: {
    turnMessages: Message[];
    beginTurn(message: StoredUserMessage): void;
    add(message: Message): void;
    addNotes(notes: Note[]): void;
    send(callModel: (history: Message[]) => Promise<Reply>, signal: AbortSignal): Promise<Reply>;
  };
}
// #endregion modules
