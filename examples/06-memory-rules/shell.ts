/** For both memory demos: each message is a new run of the agent, on a clock that the demo moves. */
import type { Agent, AgentEvent } from "@mini-hermes/five-module";
import { sessionStore } from "@mini-hermes/five-module";
import type { createAgent } from "@mini-hermes/mem0-style-memory/agent";
import type { Scene } from "../kit/index.ts";
import { describeDay } from "../kit/language.ts";

let day = 1;
export const now = (): number => new Date(2026, 0, day, 12).getTime();

export function goToDay(scene: Scene, next: number): void {
  day = next;
  scene.say(describeDay(day, new Date(now())));
}

const labels = new Map<string, string>();

/** Ids of facts are random, and a demo must print the same every time. */
function nameIds(scene: Scene, text: string): void {
  for (const [id] of text.matchAll(/(?<=\[)[0-9a-z]{12}(?=\])|^[0-9a-z]{12}(?= {2})/gm)) {
    labels.set(id, labels.get(id) ?? `<fact-${labels.size + 1}>`);
    scene.alias(id, labels.get(id) as string);
  }
}

/** `infer` says whether a model extracts facts. If not, only plain forms such as "I live in" are kept. */
export function shell(scene: Scene, create: typeof createAgent, infer = false) {
  function start(sessionId?: string): Agent {
    const onEvent = (event: AgentEvent): void => {
      nameIds(scene, JSON.stringify(event));
      scene.onEvent(event);
    };
    const sessions = sessionStore(`${scene.home}/sessions`);
    return scene.agent(create, { onEvent, sessions, sessionId, memoryRules: { now, infer } });
  }

  async function command(args: string): Promise<string> {
    const agent = start();
    const { commands, session } = await agent.inspect();
    const memory = commands.find(({ name }) => name === "memory");
    const answer = String(await memory?.run(args, { session, signal: new AbortController().signal }));
    await agent.close();
    nameIds(scene, answer);
    return answer;
  }

  return {
    /** Returns all that the model was sent for this message. */
    async say(prompt: string, sessionId?: string): Promise<{ system: string; all: string }> {
      const agent = start(sessionId);
      await agent.run(prompt);
      await agent.close();
      const messages = scene.model.requests.findLast(({ tools }) => tools)?.messages ?? [];
      return { system: String(messages[0]?.content), all: JSON.stringify(messages) };
    },
    async slashMemory(args = ""): Promise<string> {
      const answer = await command(args);
      scene.show("you", `/memory ${args}`.trim());
      scene.show("answer", answer);
      return answer;
    },
    idOf: async (words: string): Promise<string> => (await command(`search ${words}`)).split(" ")[0] ?? "",
  };
}
