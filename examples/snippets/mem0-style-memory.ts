import { openMemory } from "@mini-hermes/mem0-style-memory";

// A SQLite file, or a postgres:// address. Add `model` to extract and reconcile, and `embedder` to search by meaning.
const memory = await openMemory({ url: "memory.db" });
await memory.add("Her sister works in Lima.", { userId: "ana", infer: false });

const { results } = await memory.search("Where does the sister work?", { userId: "ana" });
console.log(results[0]?.memory);
await memory.close();
