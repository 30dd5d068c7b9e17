/** Every slash command. `/help` and Tab completion are both generated from this table. */
import { type Command, ConfigError } from "@mini-hermes/five-module";
import type { App } from "../app.ts";
import { oneLine } from "../output/printable.ts";
import type { CliCommand, Outcome } from "./command.ts";
import { callDirectly } from "./direct.ts";
import { history, toolResults } from "./history.ts";
import { switchModel } from "./model.ts";
import * as sessions from "./sessions.ts";
import { status, usage } from "./status.ts";
import { toolList } from "./tool-list.ts";
import { trace } from "./trace.ts";

const TIPS = `Enter sends. For a new line use Alt-Enter, Ctrl-J, or \\ and then Enter.
Tab completes commands and paths. Up and Down recall what you typed before.
Ctrl-C or Esc stops the turn. A message sent during a turn redirects it.
Ctrl-D leaves, and the next start in this project resumes the session.
/plan makes the agent think before it changes anything, and /undo takes its changes back.
/history numbers the messages, and /fork 4 tries another way from the fourth.
Standing instructions go in AGENTS.md, and paths that are off limits in .agentignore.`;

const beside = { inTurn: "beside" } as const;

// biome-ignore format: a table reads best with one row a line
const GENERAL: CliCommand[] = [
  { names: ["help", "?"], description: "List the commands", run: help, ...beside },
  { names: ["tips"], description: "Keys, and things to try", run: () => TIPS, ...beside },
  { names: ["status"], description: "Model, project, session and layers", run: status, ...beside },
  { names: ["usage"], description: "Tokens used, and how full the window is", run: usage, ...beside },
  { names: ["history"], usage: "[count | all]", description: "The messages, numbered", run: history, ...beside },
  { names: ["tools"], description: "List the tools", run: (_, app) => toolList(app), ...beside },
  { names: ["tool"], usage: "<name> <arguments>", description: "Call a tool yourself", run: callDirectly, inTurn: "after" },
  { names: ["tool-results"], usage: "[number]", description: "The last turn's tool results in full", run: toolResults, ...beside },
  { names: ["trace"], usage: "[--html [file]]", description: "The last turn's steps, or the session as a page", run: trace, ...beside },
  { names: ["clear"], description: "Clear the screen and keep the session", run: () => ({ next: "clear" }), ...beside },
  { names: ["exit", "quit"], description: "Leave", run: () => ({ next: "exit" }), inTurn: "last" },
];

/** Step 1 has no sessions, and none of these. */
// biome-ignore format: a table reads best with one row a line
const SESSIONS: CliCommand[] = [
  { names: ["list", "sessions"], usage: "[all]", description: "This project's sessions", run: sessions.list, ...beside },
  { names: ["switch", "resume"], usage: "<id | number | latest>", description: "Open another session", run: sessions.open },
  { names: ["new"], description: "Start a new session", run: sessions.start },
  { names: ["reset"], description: "Start again, in an empty child session", run: sessions.reset },
  { names: ["retry"], description: "Send your last message again", run: sessions.retry },
  { names: ["fork"], usage: "[message]", description: "Branch off after a message of /history", run: sessions.fork },
  { names: ["rename"], usage: "<title>", description: "Give this session a title", run: sessions.rename, ...beside },
  { names: ["delete"], usage: "<id | number>", description: "Delete a session", run: sessions.remove },
  { names: ["lineage"], description: "This session's ancestors and descendants", run: sessions.lineage, ...beside },
  { names: ["compress"], description: "Summarise the older messages now", run: sessions.compress },
  { names: ["model"], usage: "[provider | url] [name]", description: "Show or switch the model", run: switchModel, ...beside },
];

/** The CLI's own come first, so they win a clash of names. */
export async function allCommands(app: App): Promise<CliCommand[]> {
  return (await groups(app)).flatMap(({ commands }) => commands);
}

async function groups(app: App): Promise<{ title?: string; commands: CliCommand[] }[]> {
  const sessionCommands = app.flags.step === 1 ? [] : SESSIONS;
  const taken = new Set([...GENERAL, ...sessionCommands].flatMap(({ names }) => names));
  const added = (await app.agent.inspect()).commands.filter(({ name }) => !taken.has(name));
  // There is a command for each skill, and there may be a thousand. /skills lists those.
  const isSkill = ({ name, origin }: (typeof added)[number]) => origin === "skills" && !/^(skills|drafts)$/.test(name);
  return [
    { title: "General", commands: GENERAL },
    { title: "Sessions", commands: sessionCommands },
    { title: "From the layers", commands: added.filter((each) => !isSkill(each)).map(fromLayer) },
    { commands: added.filter(isSkill).map(fromLayer) },
  ];
}

function fromLayer(command: Command): CliCommand {
  async function run(args: string, { agent, notice }: App, signal: AbortSignal): Promise<Outcome> {
    const running = agent.inspect().then(({ session }) => command.run(args, { session, signal }));
    const result = await running.catch((error) => {
      throw isRefusal(error) ? new ConfigError(error.message) : error;
    });
    const { text, prompt } = typeof result === "string" ? { text: result, prompt: undefined } : result;
    if (!prompt) return { text };
    if (text) notice(text);
    return { turn: await agent.run(prompt, { signal }) };
  }
  // Only the layer knows whether its command is safe beside a turn.
  return {
    names: [command.name],
    usage: command.usage,
    description: command.description,
    inTurn: "after",
    isFromLayer: true,
    run,
  };
}

/** A layer refuses its arguments with a bare `Error`. A bug or a failed system call has a class, a code or a cause. */
function isRefusal(error: unknown): error is Error {
  return error instanceof Error && error.constructor === Error && !("code" in error) && !error.cause;
}

async function help(_: string, app: App): Promise<string> {
  const shown = (await groups(app)).filter(({ title, commands }) => title && commands.length);
  // On a narrow screen, each description goes under its command.
  const column = process.stdout.columns < 80 ? 4 : 34;
  function row({ names: [name, ...aliases], usage = "", description }: CliCommand): string {
    const form = `  /${name} ${usage}`;
    const gap = form.length + 2 > column ? `\n${" ".repeat(column)}` : " ".repeat(column - form.length);
    return form + gap + oneLine(description, 200) + aliases.map((alias) => ` (or /${alias})`).join("");
  }
  return shown.map(({ title, commands }) => [title, ...commands.map(row)].join("\n")).join("\n\n");
}
