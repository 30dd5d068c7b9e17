import { AgentError, createAgent, sessionStore } from "@mini-hermes/five-module";

const agent = createAgent({
  fallbacks: [{ name: "spare" }], // Another model on the same server.
  sessions: sessionStore("sessions"),
  sessionId: "shop", // Run this again, and the conversation goes on.
  onEvent: (event) => event.type === "retry" && console.log(event.reason),
});

try {
  const { text } = await agent.run("What is left to do?", { signal: AbortSignal.timeout(120_000) });
  console.log(text);
} catch (error) {
  if (!(error instanceof AgentError)) throw error;
  console.log(error.message); // What happened, why, and what to do.
} finally {
  await agent.close();
}
