import { readFileSync } from "node:fs";
import { createAgent, type Layer } from "@mini-hermes/five-module";
import { openMemory } from "@mini-hermes/mem0-style-memory";

// Index: each paragraph of the handbook is one passage. Add `embedder` to search by meaning too.
const index = await openMemory({ url: ":memory:" });
const owner = { userId: "handbook" };
for (const passage of readFileSync("handbook.md", "utf8").split(/\n\s*\n/)) {
  // Without `secret: false`, a passage such as "How to reset your password" would be refused.
  if (passage.trim()) await index.add(passage, { ...owner, infer: false, secret: false });
}

const handbook: Layer = {
  name: "handbook",
  async beforeTurn({ session, input }) {
    // Retrieve: the three best passages, if they are good enough.
    const { results } = await index.search(input, { ...owner, topK: 3 });
    const passages = results.filter(({ score }) => score >= 0.2).map(({ memory }) => memory);
    if (passages.length === 0) return;

    // Augment: the passages join history as a note that says where they came from.
    session.note({ origin: "handbook", text: ["From handbook.md. It may be out of date.", ...passages].join("\n\n") });
  },
};

// Generate: an ordinary turn.
const agent = createAgent({ layers: [handbook] });
console.log((await agent.run("How long does a refund take?")).text);
await agent.close();
await index.close();
