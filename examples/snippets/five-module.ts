import { createAgent, deny, type Layer } from "@mini-hermes/five-module";

const readOnly: Layer = {
  name: "read-only",
  guard: ({ effects }) => (effects?.every(({ access }) => access === "R") ? undefined : deny("You may only read.")),
};

const agent = createAgent({ layers: [readOnly], maxSteps: 20 });
const { text, stopReason } = await agent.run("What is this project for?");
console.log(stopReason, text);
await agent.close();
