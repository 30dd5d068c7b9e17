/** The work behind `memory.add`. It extracts and reconciles as the layer does, but the caller waits for the result. */
import { resolveEndpoint } from "@mini-hermes/core-loop";
import { extractByCues, type Outcome, type Proposal } from "@mini-hermes/memory-rules";
import { type Ask, enqueue, learn, type MemoryContext, saveFacts } from "@mini-hermes/memory-rules/parts";
import { queueByKey } from "../db/waiting.ts";
import type { AddOptions, OpenMemoryOptions } from "./types.ts";

interface InputMessage {
  isUser: boolean;
  text: string;
}

export async function createWriter(model: OpenMemoryOptions["model"]) {
  const ask = await toAsk(model);
  const runInOrder = queueByKey();
  const running = new Set<Promise<unknown>>();

  return {
    async write(context: MemoryContext, messages: InputMessage[], options: AddOptions): Promise<Outcome[]> {
      const { infer = true, secret } = options;
      const toVerbatimFact = ({ isUser, text }: InputMessage): Proposal => {
        return { text, kind: "fact", about: "project", source: isUser ? "user" : "untrusted", asked: false, secret };
      };
      if (!infer) return saveFacts(context, messages.map(toVerbatimFact));
      const said = messages.flatMap(({ isUser, text }) => (isUser ? [text] : [])).join("\n");
      const byCues = ({ isUser, text }: InputMessage): Proposal[] => (isUser ? extractByCues(text, context.now()) : []);
      if (!ask) return saveFacts(context, messages.flatMap(byCues));

      // One user's calls run in order, so that each is compared with what the previous one stored.
      const writing = runInOrder(context.scope.userId, () => learnWithModel(context, said, ask));
      running.add(writing);
      return writing.finally(() => running.delete(writing));
    },
    /** Waits for the writes that are still talking to the model. */
    finish: () => Promise.allSettled(running),
  };
}

async function learnWithModel(context: MemoryContext, said: string, ask: Ask): Promise<Outcome[]> {
  if (said.trim()) await enqueue(context, said);
  const outcomes: Outcome[] = [];
  await learn(context, ask, (more) => outcomes.push(...more)).catch((cause: Error) => {
    const next = "The text is kept, and this user's next add() tries it again.";
    throw new Error(`Nothing was learned yet: ${cause.message.replace(/\.$/, "")}. ${next}`, { cause });
  });
  return outcomes;
}

/** Step 2's client retries failed calls. It is imported here, so that memory without a model does not load it. */
async function toAsk(model: OpenMemoryOptions["model"]): Promise<Ask | undefined> {
  if (!model || typeof model === "function") return model;
  const { LLMClient } = await import("@mini-hermes/five-module/modules");
  // This throws now if the settings are incomplete. The client would only find out at the first add().
  resolveEndpoint(model);
  const client = new LLMClient({ model });
  return (prompt) => client.ask(prompt);
}
