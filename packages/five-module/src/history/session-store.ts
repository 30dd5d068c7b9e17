/** A folder of sessions. The list is built from the first line of each file, so there is no index to keep up to date. */
import { existsSync, readdirSync, readFileSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { resolvePath } from "@mini-hermes/core-loop/parts";
import { homeFolder } from "../base/folders.ts";
import { isObject, tryParse } from "../base/json.ts";
import type { Message } from "../types/messages.ts";
import {
  asTitle,
  checkOwner,
  checkUserId,
  type ListFilter,
  noSuchSession,
  readFilter,
  type SessionBackend,
} from "./backend.ts";
import { fileOf, type Header, latestPart, readHeader, readSessionFile, sessionOf, VERSION } from "./file-format.ts";
import { createFileAtomically, fileWriter, folderOf, lockAs } from "./file-writer.ts";
import { lock } from "./lock.ts";
import { replay } from "./records.ts";

export interface SessionInfo extends Omit<Header, "type" | "version"> {
  updatedAt: string;
}

/** Only `list` asks for a user. The methods that take an id trust their caller, so never pass on a stranger's id. */
export interface SessionStore extends SessionBackend {
  dir: string;
  /** One user's sessions, or with no `userId` those that have no owner. Latest first, and without child agents'. */
  list(filter?: ListFilter): SessionInfo[];
  /** The session's present history, or with `<id>~0`, `<id>~1` and so on, one part of a compressed one. */
  messages(id: string): Message[];
  rename(id: string, title: string): void;
  /** From the oldest ancestor to the session's latest part. */
  lineage(id: string): SessionInfo[];
  /** All that branched from it, however far down, oldest first. */
  descendants(id: string): SessionInfo[];
  /** Gives a session that has no owner to a user, together with its child agents' sessions. */
  assign(id: string, userId: string): void;
}

/** Default folder: `sessions` in `MINI_HERMES_HOME`. Nothing is created until a session has a message. */
export function sessionStore(folder?: string): SessionStore {
  const dir = folder ? resolvePath(process.cwd(), folder) : join(homeFolder(), "sessions");
  return {
    dir,
    open: (id, { parent, ...options }) =>
      fileWriter(dir, sessionOf(id), { ...options, parent: parent && latestPart(dir, parent) }),
    remove: (id, userId) => deleteSession(dir, id, userId),
    assign: (id, userId) => assignSession(dir, sessionOf(id), userId),
    list(filter) {
      const { project, userId } = readFilter(filter);
      const parts = allParts(dir).filter((part) => part.userId === userId);
      const sessions = new Map(parts.map((part) => [part.id, part]));
      for (const part of parts.filter(({ reason }) => reason === "compression")) {
        const first = sessions.get(sessionOf(part.id));
        if (first && first.updatedAt < part.updatedAt) first.updatedAt = part.updatedAt;
      }
      return parts
        .filter(({ reason }) => reason !== "compression" && reason !== "delegation")
        .filter((session) => project === undefined || session.project === project)
        .sort((a, b) => compare(b.updatedAt, a.updatedAt) || compare(b.createdAt, a.createdAt));
    },
    messages(id) {
      const path = fileOf(dir, id.includes("~") ? id.replace(/~0$/, "") : latestPart(dir, id));
      return replay(readSessionFile(existing(dir, id, path)).records).messages;
    },
    rename(id, title) {
      existing(dir, id);
      // In a file of its own, so that renaming needs no lock and listing reads no history.
      createFileAtomically(dir, titleFile(dir, id), JSON.stringify({ version: 1, title: asTitle(title) }));
    },
    lineage(id) {
      existing(dir, id);
      const chain: SessionInfo[] = [];
      for (let next: string | undefined = latestPart(dir, id); next; next = chain[0]?.parent) {
        const info = infoOf(dir, next);
        if (!info || chain.some((seen) => seen.id === info.id)) break;
        chain.unshift(info);
      }
      return chain;
    },
    descendants(id) {
      existing(dir, id);
      return descendantsOf(dir, sessionOf(id));
    },
  };
}

/** Forks are whole copies, and stay. */
function deleteSession(dir: string, wanted: string, userId?: string): void {
  const id = sessionOf(wanted);
  existing(dir, id);
  forEachPart(dir, id, lockAs(dir, id, userId), (part) => {
    const file = fileOf(dir, part);
    for (const path of [folderOf(dir, part), join(dir, `${part}.title`), `${file}.tmp`, file]) {
      rmSync(path, { recursive: true, force: true });
    }
  });
}

/** Only the header of each file changes. The file keeps its time, so that the list keeps its order. */
function assignSession(dir: string, id: string, userId: string): void {
  checkUserId(userId);
  existing(dir, id);
  forEachPart(dir, id, lock(dir, id), (part) => {
    const path = fileOf(dir, part);
    const { header } = readSessionFile(path);
    checkOwner(id, header.userId ?? userId, userId);
    const [bytes, { atime, mtime }] = [readFileSync(path), statSync(path)];
    const records = bytes.subarray(bytes.includes(10) ? bytes.indexOf(10) : bytes.length);
    const line = JSON.stringify({ ...header, version: VERSION, userId });
    createFileAtomically(dir, path, Buffer.concat([Buffer.from(line), records]));
    utimesSync(path, atime, mtime);
  });
}

/** Visits a session's parts and its child agents'. The first part comes last, so work that is cut short can be run again. */
function forEachPart(dir: string, id: string, unlock: () => void, visit: (part: string) => void): void {
  try {
    const own = descendantsOf(dir, id, ({ reason }) => reason === "compression" || reason === "delegation");
    for (const part of [...own.map((info) => info.id).reverse(), id]) visit(part);
  } finally {
    unlock();
  }
}

function descendantsOf(dir: string, id: string, follow = (_: SessionInfo) => true): SessionInfo[] {
  const parts = allParts(dir).filter(follow);
  const found = new Set(parts.filter(({ parent }) => parent === id));
  for (const info of found) for (const part of parts) if (part.parent === info.id) found.add(part);
  return [...found].sort((a, b) => compare(a.createdAt, b.createdAt));
}

function allParts(dir: string): SessionInfo[] {
  const names = existsSync(dir) ? readdirSync(dir) : [];
  return names.filter((name) => name.endsWith(".jsonl")).flatMap((name) => infoOf(dir, name.slice(0, -6)) ?? []);
}

/** Undefined for a file that is gone or is not a session. One stray file must not break the list. */
function infoOf(dir: string, id: string): SessionInfo | undefined {
  try {
    const stats = statSync(fileOf(dir, id));
    const header = stats.isFile() && readHeader(fileOf(dir, id));
    if (!header) return undefined;
    const { project, userId, createdAt, parent, reason } = header;
    const renamed = existsSync(titleFile(dir, id)) && tryParse(readFileSync(titleFile(dir, id), "utf8"));
    const title = String(isObject(renamed) ? renamed.title : header.title);
    return { id, project, userId, title, createdAt, updatedAt: stats.mtime.toISOString(), parent, reason };
  } catch {
    return undefined;
  }
}

function existing(dir: string, id: string, path = fileOf(dir, sessionOf(id))): string {
  sessionOf(id);
  if (existsSync(path)) return path;
  throw noSuchSession(id);
}

const titleFile = (dir: string, id: string): string => join(dir, `${sessionOf(id)}.title`);
const compare = (a: string, b: string): number => Number(a > b) - Number(a < b);
