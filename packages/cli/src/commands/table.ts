/** Every slash command. `/help` and Tab completion are both generated from this table. */
import type { Command } from "@mini-hermes/five-module";
import { excerpt } from "../output/style.ts";
import type { App, CliCommand, Outcome } from "../types.ts";
import { history, toolResults, trace } from "./history.ts";
import { modelCommand } from "./model.ts";
import * as sessions from "./sessions.ts";
import { status, usage } from "./status.ts";
import { callDirectly, toolList } from "./tools.ts";

const TIPS = `Enter sends. For a new line use Alt-Enter, Ctrl-J, or \\ and then Enter.
Tab completes commands and paths. Up and Down recall what you typed before.
@path attaches a file, a folder or an image to your message.
!command runs a shell command, and the model sees its output.
Ctrl-C or Esc stops the turn. A message sent during a turn redirects it, after the running tool has finished.
Ctrl-Q in place of Enter queues the message until the turn ends.
Ctrl-D leaves, and the next start in this project resumes the session.
/plan makes the agent think before it changes anything, /diff shows its changes, and /undo takes them back.
/history numbers the messages, and /fork 4 tries another way from the fourth.
Standing instructions go in AGENTS.md, and paths that are off limits in .agentignore.`;

const runNow = { duringTurn: "runNow" } as const;

// biome-ignore format: a table reads best with one row a line
const GENERAL: CliCommand[] = [
  { names: ["help", "?"], description: "List the commands", run: help, ...runNow },
  { names: ["tips"], description: "Keys, and things to try", run: () => TIPS, ...runNow },
  { names: ["status"], description: "Model, project, session and layers", run: status, ...runNow },
  { names: ["usage"], description: "Tokens, cost, and how full the window is", run: usage, ...runNow },
  { names: ["history"], usage: "[count | all]", description: "The messages, numbered", run: history, ...runNow },
  { names: ["tools"], description: "List the tools", run: (_, app) => toolList(app), ...runNow },
  { names: ["tool"], usage: "<name> <arguments>", description: "Call a tool yourself", run: callDirectly, duringTurn: "wait" },
  { names: ["tool-results"], usage: "[number]", description: "The last turn's tool results in full", run: toolResults, ...runNow },
  { names: ["trace"], usage: "[--html [file]]", description: "The last turn's steps, or the session as a page", run: trace, ...runNow },
  { names: ["clear"], description: "Clear the screen and keep the session", run: () => ({ next: "clear" }), ...runNow },
  { names: ["exit", "quit"], description: "Leave", run: () => ({ next: "exit" }), duringTurn: "stopAll" },
];

/** Step 1 has no sessions, so it does not get these commands. */
// biome-ignore format: a table reads best with one row a line
const SESSIONS: CliCommand[] = [
  { names: ["list", "sessions"], usage: "[all]", description: "This project's sessions", run: sessions.list, ...runNow },
  { names: ["resume", "switch"], usage: "[id | number | latest]", description: "Pick another session, or open that one", run: sessions.open },
  { names: ["new"], description: "Start a new session", run: sessions.start },
  { names: ["reset"], description: "Start again, in an empty child session", run: sessions.reset },
  { names: ["retry"], description: "Send your last message again", run: sessions.retry },
  { names: ["fork"], usage: "[message]", description: "Branch off after a message of /history", run: sessions.fork },
  { names: ["rename"], usage: "<title>", description: "Give this session a title", run: sessions.rename, ...runNow },
  { names: ["delete"], usage: "<id | number>", description: "Delete a session", run: sessions.remove },
  { names: ["lineage"], description: "This session's ancestors and descendants", run: sessions.lineage, ...runNow },
  { names: ["compress", "compact"], usage: "[focus]", description: "Summarise the older messages now", run: sessions.compress },
  { names: ["model"], usage: "[provider | url] [name]", description: "List the models, or switch to one", run: modelCommand, ...runNow },
];

/** An editor has its own window, and knows a conversation by one session id, so no command may change either. */
const NOT_IN_EDITOR = ["tips", "clear", "exit", "list", "resume", "new", "reset", "retry", "fork", "delete", "lineage"];

/** Every command, whether or not `/help` lists it. */
export async function allCommands(app: App): Promise<CliCommand[]> {
  return (await groups(app)).flatMap(({ commands }) => commands);
}

/** `/help` leaves out the group that has no title. If a layer's command has the name of one of ours, ours is used. */
async function groups(app: App): Promise<{ title?: string; commands: CliCommand[] }[]> {
  const sessionCommands = app.flags.step === 1 ? [] : SESSIONS;
  const ownNames = new Set([...GENERAL, ...sessionCommands].flatMap(({ names }) => names));
  const added = (await app.agent.inspect()).commands.filter(({ name }) => !ownNames.has(name));
  const isOffered = ({ names: [name = ""] }: CliCommand) => app.kind !== "editor" || !NOT_IN_EDITOR.includes(name);
  return [
    { title: "General", commands: GENERAL.filter(isOffered) },
    { title: "Sessions", commands: sessionCommands.filter(isOffered) },
    { title: "From the layers", commands: added.filter(({ unlisted }) => !unlisted).map(fromLayer) },
    { commands: added.filter(({ unlisted }) => unlisted).map(fromLayer) },
  ];
}

function fromLayer(command: Command): CliCommand {
  async function run(args: string, { agent, notice }: App, signal: AbortSignal): Promise<Outcome> {
    const { session } = await agent.inspect();
    const result = await command.run(args, { session, signal });
    if (typeof result === "string") return { text: result };
    if (result.prompt && result.text) notice(result.text);
    return result.prompt ? { prompt: result.prompt } : { text: result.text };
  }
  const { name, usage, description } = command;
  // We cannot know whether a layer's command is safe to run during a turn, so it waits.
  return { names: [name], usage, description, duringTurn: "wait", isFromLayer: true, run };
}

async function help(_: string, app: App): Promise<string> {
  const shown = (await groups(app)).filter(({ title, commands }) => title && commands.length);
  // On a narrow screen, each description goes under its command.
  const column = process.stdout.columns < 80 ? 4 : 34;
  function row({ names: [name, ...aliases], usage = "", description }: CliCommand): string {
    const form = `  /${name} ${usage}`;
    const gap = form.length + 2 > column ? `\n${" ".repeat(column)}` : " ".repeat(column - form.length);
    return form + gap + excerpt(description, 200) + aliases.map((alias) => ` (or /${alias})`).join("");
  }
  const sections = shown.map(({ title, commands }) => [title, ...commands.map(row)].join("\n"));
  return [...sections, "@path attaches a file to a message. !command runs a shell command."].join("\n\n");
}
