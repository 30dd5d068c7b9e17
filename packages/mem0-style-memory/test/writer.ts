/** A process that adds facts, and prints each one once it has been acknowledged. */
import { writeSync } from "node:fs";
import { openMemory } from "@mini-hermes/mem0-style-memory";

const [userId, name, count] = process.argv.slice(2);
const memory = await openMemory({ url: process.env.STORE_URL });
for (let n = 0; n < Number(count); n++) {
  await memory.add(`${name} ${n}`, { userId, infer: false });
  await memory.add(`shared ${n}`, { userId, infer: false });
  writeSync(1, `${name} ${n}\n`);
}
await memory.close();
