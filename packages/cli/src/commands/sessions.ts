/** The session commands. Each makes one call on the agent or the session store, and describes the result. */
import { printable } from "@mini-hermes/core-loop/parts";
import { ConfigError, type SessionInfo } from "@mini-hermes/five-module";
import { yesOrNo } from "../dialogues/dialogues.ts";
import { columns, excerpt, plural } from "../output/style.ts";
import type { App, Outcome } from "../types.ts";
import { restoreModel } from "./model.ts";

const DEFAULT_COUNT = 20;
/** Each has a key of one digit, and they all fit on a small screen. */
const PICKER_COUNT = 9;

/** A new message can change the order of the sessions, so a number refers to the list that the user last saw. */
const lastListed = new WeakMap<App, SessionInfo[]>();

export async function list(args: string, app: App): Promise<string> {
  if (args && args !== "all") throw new ConfigError("Use: /list, or /list all.");
  const { session } = await app.agent.inspect();
  const all = app.sessions.list(session.root);
  lastListed.set(app, all);
  if (!all.length) return "This project has no sessions yet. A session is stored at its first message.";

  const shown = args ? all : all.slice(0, DEFAULT_COUNT);
  const rows = shown.map((info, at) => [`${info.id === session.id ? "*" : " "} ${at + 1}`, ...cells(info)]);
  const rest = all.length - shown.length;
  return columns(rows) + (rest ? `\n… and ${rest} older. /list all shows them.` : "");
}

export async function open(args: string, app: App, signal: AbortSignal): Promise<Outcome> {
  const found = args ? await findSession(args, app) : await pickSession(app, signal);
  if (!found) return { text: `${await list("", app)}\nChoose one with /resume <id | number | latest>.` };
  const { id, title } = found;
  await app.agent.open(id);
  await restoreModel(app);
  return { text: `Session ${id}: ${excerpt(title)}`, next: "recap" };
}

/** Returns the session that the user picks, or undefined if there is nobody to ask, nothing to pick, or no answer. */
async function pickSession({ agent, sessions, prompter }: App, signal: AbortSignal) {
  const { session } = await agent.inspect();
  const recent = sessions.list(session.root).slice(0, PICKER_COUNT);
  if (recent.every(({ id }) => id === session.id)) return undefined;
  const choices = recent.map((info, at) => {
    const [value = "", ...description] = cells(info);
    return { key: String(at + 1), value, label: description.join("  ") + (value === session.id ? " (open now)" : "") };
  });
  const answer = await prompter?.choose({ body: "", title: "Resume which session?", choices }, signal);
  return recent.find(({ id }) => id === answer?.choice.value);
}

export async function start(_: string, app: App): Promise<string> {
  const { id } = await app.agent.open();
  await restoreModel(app);
  return `New session ${id}.`;
}

export async function reset(_: string, app: App): Promise<string> {
  const { id } = await app.agent.reset();
  await restoreModel(app);
  return `The history is empty again, in session ${id}. /lineage shows the old session.`;
}

export async function retry(_: string, { agent }: App, signal: AbortSignal): Promise<Outcome> {
  return { turn: await agent.retry({ signal }) };
}

export async function fork(args: string, { agent }: App): Promise<string> {
  if (!/^\d*$/.test(args)) throw new ConfigError("Use: /fork, or /fork 4 with a number from /history.");
  const { id } = await agent.fork(args ? Number(args) : undefined);
  return `Forked into session ${id}, with ${plural((await agent.inspect()).messages.length, "message")}.`;
}

export async function rename(title: string, { agent, sessions }: App): Promise<string> {
  const { session } = await agent.inspect();
  sessions.rename(session.id, session.mask(printable(title)));
  return `Session ${session.id} is now "${excerpt(session.mask(title))}".`;
}

export async function remove(args: string, app: App, signal: AbortSignal): Promise<string> {
  if (!args) throw new ConfigError("Say which: /delete <id | number>. /list shows them.");
  const { id, title } = await findSession(args, app);
  const question = `Delete session ${id}, "${excerpt(title, 60)}"? This cannot be undone.`;
  if (app.prompter && !app.flags.yes && !(await yesOrNo(app.prompter, "", question, signal)))
    return "Nothing was deleted.";
  const wasOpen = id === app.record.sessionId;
  await app.agent.deleteSession(id);
  if (wasOpen) await restoreModel(app);
  return `Deleted session ${id}.${wasOpen ? " This is a new one." : ""}`;
}

export async function lineage(_: string, { agent, sessions }: App): Promise<string> {
  const { id } = (await agent.inspect()).session;
  const chain = sessions.lineage(id);
  const later = sessions.descendants(id).filter((info) => !chain.some((each) => each.id === info.id));
  const row = (info: SessionInfo): string[] => [
    info === chain.at(-1) ? "*" : " ",
    info.id,
    info.parent ? `${info.reason} of ${info.parent}` : "first",
    excerpt(info.title, 60),
  ];
  return columns([...chain, ...later].map(row));
}

export async function compress(focus: string, { agent }: App, signal: AbortSignal): Promise<string> {
  const hasChanged = await agent.compress({ signal, focus: focus || undefined });
  return hasChanged ? "" : "Nothing was compressed, so the history has not changed.";
}

/** Finds a session by its id, a number from `/list`, "latest", or the start of an id. */
async function findSession(wanted: string, app: App): Promise<SessionInfo> {
  const all = app.sessions.list();
  const { root } = (await app.agent.inspect()).session;
  const inProject = all.filter(({ project }) => project === root);
  const prefixMatches = inProject.filter(({ id }) => id.startsWith(wanted));

  let found = wanted === "latest" ? inProject[0] : all.find(({ id }) => id === wanted);
  if (/^\d{1,4}$/.test(wanted)) found = (lastListed.get(app) ?? inProject)[Number(wanted) - 1] ?? found;
  else if (prefixMatches.length === 1) found ??= prefixMatches[0];
  if (found && all.some(({ id }) => id === found.id)) return found;
  const problem = prefixMatches.length > 1 ? "Several sessions start with" : "There is no session";
  throw new ConfigError(`${problem} "${wanted}". /list shows this project's sessions.`);
}

function cells({ id, updatedAt, title, reason }: SessionInfo): string[] {
  // Sweden's format is ISO 8601 in local time.
  const when = new Date(updatedAt).toLocaleString("sv", { dateStyle: "short", timeStyle: "short" });
  return [id, when, `${excerpt(title, 60)}${reason ? ` (${reason})` : ""}`];
}
