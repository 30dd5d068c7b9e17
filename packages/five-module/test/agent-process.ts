import { createAgent, sessionStore, tool } from "@mini-hermes/five-module";
import { z } from "zod";

const { model, dir, id, prompt, approve } = JSON.parse(process.argv[2]);
const define = (name, run) => tool({ name, description: name, parameters: z.object({}), run });

const agent = createAgent({
  model,
  sessions: sessionStore(dir),
  sessionId: id,
  tools: [
    define("ok", () => "fine"),
    define("big", () => "x".repeat(90_000)),
    define("die", () => process.kill(process.pid, "SIGKILL")),
  ],
  onEvent: (event) => console.log(event.type, event.type === "notice" ? event.text : ""),
});
console.log((await (approve ? agent.resume(approve, { approve: true }) : agent.run(prompt))).text);
await agent.close();
