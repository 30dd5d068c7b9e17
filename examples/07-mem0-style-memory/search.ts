/** Another process: it knows only where the database is. */
import { openMemory } from "@mini-hermes/mem0-style-memory";

const [url, query = ""] = process.argv.slice(2);
const memory = await openMemory({ url });
const { results } = await memory.transcripts.search(query, { userId: "default", topK: 1 });
for (const { sessionId, speaker, text } of results) console.log(`session ${sessionId}, ${speaker}: ${text}`);
await memory.close();
