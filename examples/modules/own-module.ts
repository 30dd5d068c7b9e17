/** The same loop with one module of your own: a store that sends the model only the last two turns. */
import {
  ConversationLoop,
  LLMClient,
  LoopController,
  type Message,
  type Modules,
  ToolRunner,
  TurnContext,
} from "@mini-hermes/five-module/modules";

let previousTurn: Message[] = [];

const store: Modules["store"] = {
  turnMessages: [],
  beginTurn(message) {
    previousTurn = store.turnMessages;
    store.turnMessages = [message];
  },
  add: (message) => store.turnMessages.push(message),
  addNotes(notes) {
    for (const { text, origin } of notes) store.add({ role: "user", content: text, origin });
  },
  // Dropping whole turns never separates a tool call from its result.
  send: (callModel) => callModel([...previousTurn, ...store.turnMessages]),
};

const loop = new ConversationLoop({
  context: new TurnContext(),
  controller: new LoopController(),
  llm: new LLMClient(),
  runner: new ToolRunner({ tools: [] }),
  store,
});

for (const message of ["My favourite tea is sencha.", "What is 6 times 7?", "What is my favourite tea?"]) {
  console.log((await loop.run(message)).text);
}
