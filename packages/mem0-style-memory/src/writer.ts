/** `memory.add`: the same inbox, extraction and reconciling as in the agent, but awaited. */
import { extractByCues, type Outcome, type Proposal } from "@mini-hermes/memory-rules";
import { type Ask, keep, learn, type Notebook, post } from "@mini-hermes/memory-rules/parts";
import type { OpenMemoryOptions } from "./memory-types.ts";
import { reconcile } from "./reconcile.ts";

export interface Writer {
  write(book: Notebook, messages: { isUser: boolean; text: string }[], infer: boolean): Promise<Outcome[]>;
  close(): Promise<void>;
}

export async function openWriter(model: OpenMemoryOptions["model"]): Promise<Writer> {
  const { ask, close } = await connect(model);
  const lanes = new Map<string, Promise<unknown>>();

  /** A user's calls take turns, so that each is compared with what the one before it stored. */
  function inTurn(userId: string, work: () => Promise<Outcome[]>): Promise<Outcome[]> {
    const result = Promise.resolve(lanes.get(userId)).then(work);
    const done = result.catch(() => {}).finally(() => lanes.get(userId) === done && lanes.delete(userId));
    lanes.set(userId, done);
    return result;
  }

  return {
    async write(book, messages, infer) {
      if (!infer) return keep(book, messages.map(verbatim));
      const said = messages.flatMap(({ isUser, text }) => (isUser ? [text] : [])).join("\n");
      if (!ask) return keep(book, extractByCues(said, book.now()));

      return inTurn(book.scope.userId, async () => {
        if (said.trim()) await post(book, said);
        return learn(book, ask, reconcile).catch((cause: Error) => {
          const next = "The text is kept, and this user's next add() tries it again.";
          throw new Error(`Nothing was learned yet: ${cause.message.replace(/\.$/, "")}. ${next}`, { cause });
        });
      });
    },
    async close() {
      await Promise.all(lanes.values());
      await close?.();
    },
  };
}

function verbatim({ isUser, text }: { isUser: boolean; text: string }): Proposal {
  return { text, kind: "fact", about: "project", source: isUser ? "user" : "untrusted", asked: false };
}

/** An agent with no tools brings step 2's retries, and turns thinking off. */
async function connect(model: OpenMemoryOptions["model"]): Promise<{ ask?: Ask; close?(): Promise<void> }> {
  if (!model || typeof model === "function") return { ask: model };
  const { createAgent } = await import("@mini-hermes/five-module");
  const agent = createAgent({ model, tools: [] });
  // Throws now if the settings are incomplete.
  agent.model();
  return { ask: (await agent.inspect()).session.ask, close: agent.close };
}
