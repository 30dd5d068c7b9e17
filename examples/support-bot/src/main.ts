/** Reads the settings from the environment, and starts the server. */
import { fileURLToPath } from "node:url";
import { serve } from "@hono/node-server";
import { openMemory } from "@mini-hermes/mem0-style-memory";
import { scriptedModelIfNoKey } from "./script.ts";
import { createApp } from "./server.ts";
import { inFiles, inPostgres } from "./storage.ts";

const { HOST, PORT, PUBLIC_URL, DATABASE_URL, DATA_DIR } = process.env;
const folder = DATA_DIR || fileURLToPath(new URL("../data", import.meta.url));

try {
  const storage = DATABASE_URL ? await inPostgres(DATABASE_URL, folder) : inFiles(folder);
  // Agents share this connection. Without it, each request would open the memory database again.
  const memory = await openMemory({ url: storage.memoryUrl });
  const app = await createApp({ storage, model: await scriptedModelIfNoKey(), publicUrl: PUBLIC_URL });

  const hostname = HOST || "127.0.0.1";
  const server = serve({ fetch: app.fetch, hostname, port: Number(PORT || 3000) }, ({ port }) => {
    console.log(
      `The support bot is at http://${hostname}:${port}. Its data is in ${DATABASE_URL ? "PostgreSQL" : folder}.`,
    );
  });
  server.on("error", cannotStart);
  // On a deploy, the turns that are running finish first.
  process.once("SIGTERM", () => server.close(() => memory.close()));
} catch (error) {
  cannotStart(error as Error);
}

function cannotStart(error: NodeJS.ErrnoException): never {
  console.error(`The support bot cannot start: ${error.message || error.code}`);
  console.error("Its README lists the settings: the model's key, PORT, HOST, PUBLIC_URL, DATA_DIR and DATABASE_URL.");
  process.exit(1);
}
