/** Flags and settings in, a running agent out. The one-shot command and the REPL both start here. */
import { dirname } from "node:path";
import {
  type Agent,
  AgentError,
  type AgentEvent,
  ConfigError,
  createAgent,
  digest,
  type ModelOptions,
  type SessionStore,
  sessionStore,
} from "@mini-hermes/five-module";
import type { Person } from "./dialogues/person.ts";
import type { Flags } from "./flags.ts";
import type { View } from "./output/plain-view.ts";
import { type EventRecord, eventRecord } from "./record.ts";
import { chooseFallbacks, chooseModel } from "./setup/choose-model.ts";
import { layersFor } from "./setup/layers.ts";
import { readSettings, type Settings, secretsIn } from "./setup/settings.ts";
import { stepOneAgent } from "./setup/step-one.ts";

export interface FrontEnd {
  view: View;
  /** Missing when nobody can answer a question. */
  person: Person | undefined;
  /** Fires when the program must end. */
  signal: AbortSignal;
  isRepl?: boolean;
}

export interface App {
  agent: Agent;
  sessions: SessionStore;
  flags: Flags;
  settings: Settings;
  person: Person | undefined;
  isRepl: boolean;
  record: EventRecord;
  /** As it was chosen, with its keys. `/model` starts from it. */
  model: ModelOptions;
  secrets: string[];
  notice(text: string): void;
}

export async function openApp(flags: Flags, frontEnd: FrontEnd): Promise<App> {
  const sessions = sessionStore();
  const settings = await readSettings(dirname(sessions.dir));
  const model = await chooseModel(flags, settings);
  const secrets = [...secretsIn(settings), ...[model.apiKey ?? []].flat()];
  const record = eventRecord();

  function onEvent(event: AgentEvent): void {
    record.add(event);
    frontEnd.view.event(event);
  }
  const notice = (text: string): void => onEvent({ type: "notice", text });

  const { tokenBudget, compressAt, retry } = settings;
  const maxSteps = flags.maxSteps ?? settings.maxSteps;
  const options = { model, cwd: flags.cwd, maxSteps, secrets, onEvent };
  const layers = await layersFor(flags, settings, frontEnd);
  const stream = flags.stream && settings.stream;
  const fallbacks = flags.listTools ? [] : chooseFallbacks(settings);
  const agent =
    flags.step === 1
      ? stepOneAgent(options)
      : createAgent({ ...options, layers, sessions, fallbacks, stream, tokenBudget, compressAt, retry });

  const { person, isRepl = false } = frontEnd;
  const app = { agent, sessions, flags, settings, person, isRepl, record, model, secrets, notice };
  try {
    await openSession(app);
  } catch (error) {
    await agent.close();
    // The caller never learns these keys, so it could not mask them.
    if (isWorded(error)) error.message = digest(error, { secrets });
    throw error;
  }
  await reportUnknownTools(app);
  if (flags.step && person) notice(`Step ${flags.step} has no permissions layer: tools run without asking.`);
  return app;
}

async function openSession({ agent, sessions, flags, isRepl, notice }: App): Promise<unknown> {
  if (flags.step === 1 || flags.session) return agent.open(flags.session);
  const resumes = flags.continue || (isRepl && !flags.new);
  if (!resumes) return agent.open();

  const [latest] = sessions.list(await projectOf(flags.cwd));
  if (!latest && flags.continue) notice("This project has no session yet, so a new one starts.");
  try {
    return await agent.open(latest?.id);
  } catch (error) {
    // Nobody asked for this session by name, so one that is in use, or unreadable, must not keep the REPL shut.
    if (!latest || flags.continue || !isWorded(error)) throw error;
    const session = await agent.open();
    notice(`${error instanceof AgentError ? `${error.what} ${error.why}` : error.message} This is a new session.`);
    return session;
  }
}

/** A misspelt name would leave a tool unasked about. It is no error, since the tools differ from project to project. */
async function reportUnknownTools({ agent, flags, settings, notice }: App): Promise<void> {
  if (flags.step) return;
  // A project may well lack the MCP server that the file has in mind.
  const filed = (settings.permissions?.askTools ?? []).filter((name) => !name.startsWith("mcp__"));
  const names = new Set([...(flags.allowTool ?? []), ...(flags.askTool ?? []), ...filed]);
  if (!names.size) return;

  const { tools } = await agent.inspect();
  for (const name of names) {
    if (tools.some((tool) => tool.name === name)) continue;
    notice(`There is no tool "${name}" to allow or to ask about. --list-tools shows the names.`);
  }
}

/** Asks an agent with no layers, since opening the real one would start them for a session that is then left. */
async function projectOf(cwd: string | undefined): Promise<string> {
  const bare = createAgent({ cwd, tools: [] });
  return (await bare.open().finally(() => bare.close())).root;
}

function isWorded(error: unknown): error is AgentError | ConfigError {
  return error instanceof AgentError || error instanceof ConfigError;
}
