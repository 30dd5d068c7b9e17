// #from system-prompt
/** Reads the command line and the environment, and starts the agent. */
import { homedir } from "node:os";
import { join } from "node:path";
import { type AgentOptions, createAgent } from "./agent.ts";
import { evaluate } from "./evaluation.ts";
import { serve } from "./http.ts";
import { connectServers } from "./mcp.ts";
import { printable } from "./printable.ts";
import { askYesOrNo, converse, interruptible } from "./terminal.ts";
import { askForValue } from "./typed-answer.ts";

const { env } = process; // #from sessions
// #before conversation: const prompt = process.argv.at(-1) ?? "";
const prompt = process.argv.slice(2).at(-1);
const home = env.AGENT_HOME || join(homedir(), ".my-agent"); // #from sessions

// #from streaming
const options: AgentOptions = {
  // #before approval: onText: (text) => process.stdout.write(text),
  onText: (text) => process.stdout.write(printable(text)),
  home, // #from sessions
  session: env.AGENT_SESSION, // #from sessions
  ask: askYesOrNo, // #from approval
};
// #end
const servers = new AbortController(); // #from mcp

try {
  options.tools = await connectServers(join(home, "mcp.json"), servers.signal); // #from mcp
  // #before streaming: console.log(await createAgent().run(prompt));
  // #before conversation: await createAgent(options).run(prompt);
  await start();
} catch (error) {
  // #before approval: console.error(String(error));
  console.error(printable(String(error)));
  process.exitCode = 1;
}
// #from conversation
// An open stdin would keep the program running.
process.stdin.destroy();
servers.abort(); // #from mcp

async function start(): Promise<unknown> {
  if (env.AGENT_PORT) return serve(Number(env.AGENT_PORT), env.AGENT_TOKEN, options); // #from http
  // #from evaluation
  const taskFolder = env.AGENT_EVAL;
  if (taskFolder) return interruptible((signal) => evaluate(taskFolder, options, signal));
  // #end
  if (prompt === undefined) return converse(createAgent(options));
  // #from typed-answer
  const schemaFile = env.AGENT_OUTPUT_SCHEMA;
  if (schemaFile) return interruptible((signal) => askForValue(prompt, schemaFile, options, signal));
  // #end
  return interruptible((signal) => createAgent(options).run(prompt, signal));
}
// #end
