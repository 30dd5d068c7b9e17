/** Creates the agent from the flags and settings, and opens a session. Every front end starts here. */
import { dirname } from "node:path";
import {
  AgentError,
  type AgentEvent,
  ConfigError,
  createAgent,
  digest,
  locateProject,
  sessionStore,
} from "@mini-hermes/five-module";
import { restoreModel } from "./commands/model.ts";
import type { Flags } from "./flags.ts";
import { EventRecord } from "./record.ts";
import { chooseFallbacks, chooseModel } from "./setup/choose-model.ts";
import { layersFor } from "./setup/layers.ts";
import { readSettings, secretsIn, secretsOfModel } from "./setup/settings.ts";
import { stepOneAgent } from "./setup/step-one.ts";
import type { App, FrontEnd } from "./types.ts";

const DEFAULT_MAX_STEPS = 90;

export async function openApp(flags: Flags, frontEnd: FrontEnd): Promise<App> {
  const sessions = sessionStore();
  const settings = await readSettings(dirname(sessions.dir));
  const model = await chooseModel(flags, settings);
  const secrets = [...secretsIn(settings), ...secretsOfModel(model)];
  const record = new EventRecord();

  // #region agent
  function onEvent(event: AgentEvent): void {
    record.add(event);
    frontEnd.view.event(event);
  }
  const notice = (text: string): void => onEvent({ type: "notice", text });

  const { tokenBudget, compressAt, retry, passEnv, promptLanguage } = settings;
  const maxSteps = flags.maxSteps ?? settings.maxSteps ?? DEFAULT_MAX_STEPS;
  const options = { model, cwd: flags.cwd, maxSteps, secrets, passEnv, onEvent };
  const layers = await layersFor(flags, settings, frontEnd);
  const stream = flags.stream && settings.stream;
  const fallbacks = flags.listTools ? [] : chooseFallbacks(settings);
  const loopSettings = { stream, tokenBudget, compressAt, retry, promptLanguage };
  const agent =
    flags.step === 1
      ? stepOneAgent(options)
      : createAgent({ ...options, ...loopSettings, layers, sessions, fallbacks });
  // #endregion agent

  const { prompter, kind } = frontEnd;
  const app = { agent, sessions, flags, settings, prompter, kind, record, maxSteps, secrets, notice };
  try {
    await openSession(app);
  } catch (error) {
    await agent.close();
    // Mask the keys here, because the caller only learns them from the `app` that we cannot return.
    if (isExpectedError(error)) error.message = digest(error, { secrets });
    throw error;
  }
  if (!flags.model) await restoreModel(app);
  await reportUnknownTools(app);
  if (flags.step && prompter) notice(`Step ${flags.step} has no permissions layer: tools run without asking.`);
  return app;
}

async function openSession({ agent, sessions, flags, kind, notice }: App): Promise<unknown> {
  if (flags.step === 1 || flags.session) return agent.open(flags.session);
  const shouldResume = flags.continue || (kind === "repl" && !flags.new);
  if (!shouldResume) return agent.open();

  const [latest] = sessions.list(locateProject({ cwd: flags.cwd }).root);
  if (!latest && flags.continue) notice("This project has no session yet, so a new one starts.");
  try {
    return await agent.open(latest?.id);
  } catch (error) {
    if (!latest || flags.continue || !isExpectedError(error)) throw error;
    // The user did not ask for this session. If it is in use or unreadable, the REPL starts with a new one.
    const session = await agent.open();
    const reason = error instanceof AgentError ? `${error.what} ${error.why}` : error.message;
    notice(`${reason} This is a new session.`);
    return session;
  }
}

/**
 * Warns of permission rules that name no tool: with `--ask-tool wirte`, `write` would run without a question.
 * It is only a warning, because different projects have different tools.
 */
async function reportUnknownTools({ agent, flags, settings, notice }: App): Promise<void> {
  if (flags.step) return;
  // The settings apply to every project, and most projects will not have the MCP server that a rule names.
  const fromSettings = (settings.permissions?.askTools ?? []).filter((rule) => !rule.startsWith("mcp__"));
  const rules = [...(flags.allowTool ?? []), ...(flags.askTool ?? []), ...fromSettings];
  if (!rules.length) return;

  const { tools } = await agent.inspect();
  // A rule is a name, as in `bash`, or a name and a pattern, as in `bash(npm test *)`.
  for (const name of new Set(rules.map((rule) => rule.replace(/\(.*/s, "").trim()))) {
    // `mcp__server__*` names all the tools of a server.
    const isNamed = (tool: string) =>
      name.endsWith("*") ? tool.startsWith(name.slice(0, -1)) : tool.toLowerCase() === name.toLowerCase();
    if (tools.some((tool) => isNamed(tool.name))) continue;
    notice(`There is no tool "${name}" to allow or to ask about. --list-tools shows the names.`);
  }
}

/** These errors have a message that was written for the user. Any other error is a bug. */
function isExpectedError(error: unknown): error is AgentError | ConfigError {
  return error instanceof AgentError || error instanceof ConfigError;
}
