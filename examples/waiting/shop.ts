/** The shop's agent, and a server process that runs one turn of it and is then killed. */
import { fork } from "node:child_process";
import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { type AgentEvent, type AgentOptions, sessionStore, tool } from "@mini-hermes/five-module";
import { z } from "zod";

// #region refund
/** Each refund adds a line to refunds.txt, so we can count how often it ran. */
export const refund = tool({
  name: "refund",
  description: "Pay an order back to the customer.",
  parameters: z.object({ order: z.number().int() }),
  needsApproval: true,
  effects: () => [{ path: "refunds.txt", access: "W" }],
  run({ order }, { cwd }) {
    appendFileSync(join(cwd, "refunds.txt"), `${order}\n`);
    return `Refunded order ${order}.`;
  },
});
// #endregion refund

export function shopOptions(home: string): AgentOptions {
  const sessions = sessionStore(join(home, "sessions"));
  return { instructions: "You help the customers of a tea shop.", tools: [refund], sessions, sessionId: "ana" };
}

export interface Job extends Pick<AgentOptions, "model"> {
  cwd: string;
  home: string;
  message: string;
  approval: "in memory" | "stored";
}

/** Starts server.ts, passes on its events, and kills it as soon as it needs a person's decision. */
export async function serveUntilKilled(job: Job, onEvent: (event: AgentEvent) => void): Promise<void> {
  const execArgv = ["--conditions=mini-hermes-source", "--import=tsx"];
  const server = fork(join(import.meta.dirname, "server.ts"), { execArgv, cwd: import.meta.dirname });
  server.on("message", (event: AgentEvent | "needs a decision") => {
    if (event === "needs a decision") server.kill("SIGKILL");
    else onEvent(event);
  });
  server.send(job);
  const [, signal] = await once(server, "exit");
  if (signal !== "SIGKILL") throw new Error("The shop's server ended before it needed a decision.");
}
