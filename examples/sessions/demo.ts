/** A session is a conversation in a file that only grows. This demo resumes one, forks it and compresses it. */
import { join } from "node:path";
import { createAgent, sessionStore } from "@mini-hermes/five-module";
import { call, type Request, type Step } from "@mini-hermes/scripted-model";
import type { Demo, Scene } from "../kit/index.ts";

const fact = "The shop opens on Friday.";
const question = "When do we open?";

/** Knows only what is in the request, as a real model does. */
function assistant({ messages, tools }: Request): Step {
  const day = [...JSON.stringify(messages).matchAll(/opens on (\w+)/g)].at(-1)?.[1];
  const last = String(messages.at(-1)?.content);
  if (!tools) return `Goal: prepare the shop. Constraints: it opens on ${day}. Progress: read the diary.`;
  if (last === question) return day ? `On ${day}.` : "You have not told me.";
  return last.startsWith("Read") ? call("read", { path: "diary.txt" }) : "Noted.";
}

/** Each call stands for a new start of the program: the agents share nothing but the folder. */
const start = (scene: Scene, options = {}) =>
  scene.agent(createAgent, { sessions: storeOf(scene), sessionId: "shop", ...options });
const storeOf = ({ home }: Scene) => sessionStore(join(home, "sessions"));

export default {
  title: "Sessions",
  question: "Where does a conversation go when the program ends, or when it is too long for the model?",
  files: { "diary.txt": "Tasted another tea and took notes.\n".repeat(400) },

  async run(scene) {
    const forgetful = await scene("A restart, with no store", assistant);
    await forgetful.agent(createAgent).run(fact);
    forgetful.say("The program ends and starts again.");
    const lost = await forgetful.agent(createAgent).run(question);
    forgetful.problem("The conversation ended with the program.", !lost.text.includes("Friday"));

    const stored = await scene("A restart, with a session store", assistant);
    const first = start(stored);
    await first.run(fact);
    await first.close();
    stored.say("The program ends and starts again.");
    const resumed = await start(stored).run(question);
    const [before, after] = stored.model.requests.map(({ messages }) => JSON.stringify(messages).slice(0, -1));
    stored.check("The session was read back from its file.", resumed.text === "On Friday.");
    stored.check(
      "The new request starts with the old one, so the prompt cache still works.",
      before && after?.startsWith(before),
    );

    const forked = await scene("A fork", assistant, { keepFiles: true });
    const original = JSON.stringify(storeOf(forked).messages("shop"));
    const whatIf = start(forked);
    forked.say("A fork copies the first two messages into a new session.");
    await whatIf.fork(2);
    await whatIf.run("Suppose it opens on Monday.");
    const { text } = await whatIf.run(question);
    const untouched = JSON.stringify(storeOf(forked).messages("shop")) === original;
    forked.check(
      "The fork has the new day, and the original session is unchanged.",
      text === "On Monday." && untouched,
    );

    const full = await scene("More history than the model can hold", assistant, {
      keepFiles: true,
      contextWindow: 10_000,
    });
    const agent = start(full, { model: { ...full.model, contextWindow: 10_000 } });
    await agent.run("Read the diary.");
    await agent.run("Read it again.");
    full.say("Removing old results was enough. Now we call agent.compress() to get a summary as well.");
    await agent.compress();
    const summary = (await agent.inspect()).messages.find((message) => message.content?.includes("Goal:"));
    full.show("history", String(summary?.content));
    const kept = await agent.run(question);

    const stages = new Set(full.events.flatMap((event) => (event.type === "compress" ? event.summarised : [])));
    full.check("Old results were pruned, then old turns were summarised.", stages.has(false) && stages.has(true));
    full.check("The summary kept the opening day.", kept.text === "On Friday." && summary?.content?.includes("Friday"));
    full.check("The original messages are still on disk.", storeOf(full).messages("shop~0")[0]?.content === fact);
  },

  live: {
    prompt: "Read the first lines of diary.txt and say what it is about.",
    agent: (options) => createAgent({ ...options, sessions: sessionStore() }),
  },
  next: ["packages/five-module/src/message-store.ts", "packages/five-module/src/compress.ts"],
} satisfies Demo;
