/** `pnpm typecheck` compiles this file, and nothing runs it. The adapters keep each framework's own types, with no cast. */
import { withLayers } from "@mini-hermes/adapters/ai-sdk";
import { layerMiddleware } from "@mini-hermes/adapters/langchain";
import { withLayers as withAgentLayers } from "@mini-hermes/adapters/openai-agents";
import type { Saved } from "@mini-hermes/five-module/layer";
import { Agent } from "@openai/agents";
import { generateText, Output, streamText, tool } from "ai";
import { createAgent } from "langchain";
import { expectTypeOf } from "vitest";
import { z } from "zod";

const total = z.object({ total: z.number() });

const options = await withLayers([], {
  model: "any/model",
  prompt: "",
  tools: { price: tool({ inputSchema: z.object({ tea: z.string() }), execute: () => ({ cents: 1 }) }) },
  output: Output.object({ schema: total }),
  effects: { price: {}, save: { path: "W" }, note: ({ id }: { id: string }) => [{ path: id, access: "W" }] },
  onEnd: ({ staticToolResults: [first] }) => void expectTypeOf(first?.output.cents).toEqualTypeOf<number | undefined>(),
  onChunk: ({ chunk }) => void chunk.type,
});
expectTypeOf((await generateText(options)).output).toEqualTypeOf<{ total: number }>();
expectTypeOf(await streamText(options).output).toEqualTypeOf<{ total: number }>();
// @ts-expect-error An access is R, W or X.
await withLayers([], { model: "any/model", prompt: "", effects: { save: { path: "write" } } });

const agent = new Agent<{ id: number }>({ name: "shop" });
const chat = withAgentLayers(agent, []);
const { finalOutput, state, history } = await chat.run("", { context: { id: 1 } });
expectTypeOf(finalOutput).toEqualTypeOf<string | undefined>();
for (const input of [state, history, await chat.restore("")]) await chat.run(input);
const typed = await withAgentLayers(new Agent({ name: "till", outputType: total }), []).stream("").completed;
expectTypeOf(typed.finalOutput).toEqualTypeOf<{ total: number } | undefined>();

const graph = createAgent({ model: "any", middleware: [layerMiddleware([])] });
const { messages, layers } = await graph.invoke({ messages: [] });
await graph.invoke({ messages, layers }, { context: { userId: "ana" } });
expectTypeOf(layers?.saved).toEqualTypeOf<Saved | undefined>();
