/** `/background`: start an agent, or list, show, wait for and stop those that were started. */
import { type Command, ConfigError, untilAborted } from "@mini-hermes/five-module/layer";
import type { BackgroundAgent, BackgroundAgents } from "./background.ts";
import { shortTitle } from "./child.ts";

/** The whole line must match, so "list the slow tests" is a prompt. */
const ACTION = /^(list|status|wait|stop)(?:\s+#?(\d+))?$/i;

export function backgroundCommand(agents: BackgroundAgents): Command {
  return {
    name: "background",
    usage: "<prompt> | list | status [n] | wait [n] | stop [n]",
    description: "Run an agent while you go on",
    async run(args, { session, signal }) {
      const line = args.trim() || "list";
      const [, word, number] = ACTION.exec(line) ?? [];
      if (!word) return `Background agent ${agents.start(line, session).number} started. Its result will arrive here.`;

      const chosen = agents.of(session).filter((agent) => !number || agent.number === Number(number));
      if (number && !chosen.length)
        throw new ConfigError(`There is no background agent ${number}. Try /background list.`);
      if (!chosen.length) return "No background agents. Start one with /background <prompt>.";

      const action = word.toLowerCase();
      if (action === "stop") await Promise.all(chosen.map((agent) => agent.stop()));
      if (action === "wait") {
        // An interrupt only ends the wait. The agents keep running, and we show how far they are.
        await untilAborted(signal, () => Promise.all(chosen.map((agent) => agent.finished))).catch(() => {});
      }
      const showResults = action === "status" || action === "wait";
      return showResults ? chosen.map(withResult).join("\n\n") : chosen.map(row).join("\n");
    },
  };
}

export function statusLine(agents: BackgroundAgent[]): string {
  if (!agents.length) return "";
  const running = agents.filter(({ outcome }) => !outcome).length;
  return `Background agents: ${running} running, ${agents.length - running} ended`;
}

function row({ number, outcome, task }: BackgroundAgent): string {
  return `${number}  ${(outcome?.state ?? "running").padEnd(7)}  ${shortTitle(task)}`;
}

function withResult(agent: BackgroundAgent): string {
  return agent.outcome ? `${row(agent)}\n${agent.outcome.text}` : row(agent);
}
