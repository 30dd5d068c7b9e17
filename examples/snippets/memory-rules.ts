import { createAgent } from "@mini-hermes/five-module";
import { memoryRules } from "@mini-hermes/memory-rules";

// With `infer: false`, memory makes no model calls, and keeps only requests and a few plain forms.
const memory = memoryRules({ file: "facts.json", infer: false });

for (const prompt of ["Remember that I am allergic to nuts.", "Which cake should I order?"]) {
  const agent = createAgent({ layers: [memory], userId: "ana" }); // A new conversation each time.
  console.log((await agent.run(prompt)).text);
  await agent.close();
}
