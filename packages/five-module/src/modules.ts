/** `@mini-hermes/five-module/modules`: the loop and its five modules, for wiring them by hand or replacing one. */
export { ConversationLoop, type Modules } from "./conversation-loop.ts";
export { LLMClient } from "./llm-client.ts";
export { LoopController } from "./loop-controller.ts";
export { MessageStore } from "./message-store.ts";
export { ToolRunner } from "./tool-runner.ts";
export { TurnContext } from "./turn-context.ts";
export type { Message, ModelRequest, Reply } from "./types/messages.ts";
