/**
 * `@mini-hermes/five-module/sessions`: what an agent needs from a place that keeps sessions, and the rules that every
 * such place follows. The file store in this folder is one. `@mini-hermes/adapters/postgres-sessions` is another.
 */
import { ConfigError } from "@mini-hermes/core-loop";
import { AgentError } from "../base/errors.ts";
import type { Awaitable } from "../types/session.ts";
import type { Header } from "./file-format.ts";
import type { LogRecord, Parent, RecordWriter } from "./records.ts";

export { checkVersion, sessionOf, VERSION } from "./file-format.ts";
export { continuation, firstRecords, moveFolder, repairRecords, replay } from "./records.ts";
export type { LogRecord, RecordWriter };

export interface SessionBackend {
  /** Opens or creates a session, and keeps other writers out until it is closed. Refuses another user's session. */
  open(id: string, options: WriterOptions): Awaitable<RecordWriter>;
  /** Removes a session with its folder and its child agents. Programs call `agent.deleteSession`, which tells the layers. */
  remove(id: string, userId?: string): Awaitable<void>;
}

export interface WriterOptions extends Pick<Header, "project" | "userId" | "parent" | "reason"> {
  /** What a fork starts with. */
  copyOf?: Parent;
  notice(text: string): void;
}

export class SessionInUse extends AgentError {
  constructor(id: string, why: string) {
    super("storage", `Session ${id} is in use.`, why, "Close it there first, or start a new session.");
  }
}

/** A web server answers this error with 404. */
export class WrongOwner extends ConfigError {}

export function noSuchSession(id: string): ConfigError {
  return new ConfigError(`There is no stored session "${id}". A session is stored at its first message.`);
}

/** A session opens only for the user who made it. The error never names the owner, because a stranger may see it. */
export function checkOwner(id: string, owner: string | undefined, userId: string | undefined): void {
  if (owner === userId) return;
  if (owner !== undefined) throw new WrongOwner(`Session ${id} belongs to another user. Use another session id.`);
  throw new WrongOwner(
    `Session ${id} has no owner, so an agent with a userId cannot open it. Give it one: sessions.assign(id, userId).`,
  );
}

export function checkUserId(userId: unknown): void {
  if (typeof userId === "string" && userId.trim()) return;
  throw new ConfigError(`userId is ${JSON.stringify(userId)}. Give the user's id, as a string that is not empty.`);
}

export type ListFilter = string | { project?: string; userId?: string };

/** A string is a project. `{ userId: undefined }` is refused, because it is what a request with no login would give. */
export function readFilter(filter: ListFilter = {}): { project?: string; userId?: string } {
  if (typeof filter === "string") return { project: filter };
  if ("userId" in filter) checkUserId(filter.userId);
  return filter;
}

/** The first real message: the user's own words, or a child's task. A session is not stored until it has one. */
export function titleOf(records: LogRecord[]): string {
  for (const record of records) {
    if (record.type !== "message" || record.message.role !== "user") continue;
    const { origin = "parent", content } = record.message;
    if (origin === "parent") return asTitle(content, "(untitled)");
  }
  return "";
}

export function asTitle(text: string, ifEmpty?: string): string {
  const oneLine = text.slice(0, 1000).replace(/[\s\p{Cc}]+/gu, " ");
  const title = oneLine.trim().slice(0, 80).toWellFormed() || ifEmpty;
  if (!title) throw new ConfigError("The title is empty. Give the session a few words.");
  return title;
}
