/** An agent with one module of your own: a store that keeps everything, but sends the model only the last two turns. */
import { createAgent, type Message } from "@mini-hermes/five-module";

/** Dropping whole turns never separates a tool call from its result. */
function lastTwoTurns(history: Message[]): Message[] {
  const starts = history.flatMap((message, index) => (message.role === "user" && !message.origin ? [index] : []));
  return history.slice(starts.at(-2) ?? 0);
}

const agent = createAgent({
  tools: [],
  modules: {
    // The members that we leave out, such as `add`, come from the built-in store, so sessions still work.
    store: (builtIn) => ({
      send: (callModel, signal) => builtIn.send((history) => callModel(lastTwoTurns(history)), signal),
    }),
  },
});

for (const message of ["My favourite tea is sencha.", "What is 6 times 7?", "What is my favourite tea?"]) {
  console.log((await agent.run(message)).text);
}
await agent.close();
