// #from extract
/**
 * Memory in the style of Mem0: it works without being asked.
 *
 * Models often forget to call `remember`. So after each turn, a separate model call compares what the user said
 * with what we already know, and tells us what to add, update or delete.
 */
import { z } from "zod";
import { parseJson } from "../json.ts";
import type { Layer } from "../layer.ts";
import type { LLMClient } from "../llm-client.ts";
import { Kind, listFacts, type Memory } from "./memory-rules.ts";

const INSTRUCTIONS = `You maintain a list of lasting facts about a user. Read the user's new message.
Reply with one JSON object that has a "facts" list, and nothing else. The list may hold these actions:
{"facts": [
  {"action": "ADD", "text": "<a new fact>", "kind": "<preference, fact or task>"},
  {"action": "UPDATE", "old": "<the exact text of a known fact that has changed>", "text": "<its new text>"},
  {"action": "DELETE", "old": "<the exact text of a known fact that is no longer true>"}
]}
If the message says nothing lasting about the user, reply {"facts": []}.`;

const Change = z.discriminatedUnion("action", [
  z.object({ action: z.literal("ADD"), text: z.string(), kind: Kind.catch("fact") }),
  z.object({ action: z.literal("UPDATE"), old: z.string(), text: z.string() }),
  z.object({ action: z.literal("DELETE"), old: z.string() }),
]);
type Change = z.infer<typeof Change>;

export function mem0StyleMemory(memory: Memory, llm: LLMClient): Layer {
  return {
    // #from recall
    // Recalled facts go with the user's message. In the system prompt they would make the prompt cache miss.
    beforeTurn: (prompt) => listFacts("These saved facts may be relevant:", memory.search(prompt)),

    // #end
    async afterTurn(prompt) {
      try {
        for (const change of await extractChanges(prompt, memory, llm)) applyChange(change, memory);
      } catch (error) {
        // The user already has the answer, so this is only a warning.
        console.error(`Memory was not updated. ${error}`);
      }
    },
  };
}

/** We send only the user's own words. A tool result could hold text that someone wrote to plant a false memory. */
async function extractChanges(prompt: string, memory: Memory, llm: LLMClient): Promise<Change[]> {
  const known = listFacts("Known facts:", memory.facts) ?? "No facts are known yet.";
  const reply = await llm.ask(`${INSTRUCTIONS}\n\n${known}\n\nThe user's new message:\n${prompt}`);
  // Models often put a sentence or a code fence around the JSON.
  const json = reply.slice(reply.indexOf("{"), reply.lastIndexOf("}") + 1);
  const parsed = z.object({ facts: z.array(Change) }).safeParse(parseJson(json));
  if (!parsed.success) throw new Error(`The reply is not in the format that we asked for: ${reply}`);
  return parsed.data.facts;
}

/** The model may name an old fact that does not exist. Updating or deleting it then does nothing. */
function applyChange(change: Change, memory: Memory): void {
  if (change.action === "ADD") memory.add(change.text, change.kind);
  if (change.action === "UPDATE") memory.update(change.old, change.text);
  if (change.action === "DELETE") memory.delete(change.old);
}
