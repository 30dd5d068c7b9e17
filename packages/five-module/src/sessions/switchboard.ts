/** Which session an agent has open, and how it moves to another. The first is opened only when it is needed. */
import { cpSync, existsSync } from "node:fs";
import { type Conversation, openConversation } from "../conversation.ts";
import type { Note } from "../seam/session.ts";
import type { Branch, Setup } from "../setup.ts";
import { sessionOf } from "./format.ts";
import { recordsUpTo } from "./records.ts";

export interface Switchboard {
  current(): Promise<Conversation>;
  /** With no id, a new session. */
  open(id?: string): Promise<Conversation>;
  /** A child of the open session, with its first `count` messages, or with nothing of it at all. */
  branch(reason: Branch["reason"], count?: number): Promise<Conversation>;
  /** The open session, if there is one, once it has finished opening. */
  settled(): Promise<Conversation | undefined>;
  release(): Promise<void>;
}

export function switchboard(setup: Setup, firstId: string | undefined): Switchboard {
  /** Kept by id, so that a note for a session that was left is there on return. */
  const inboxes = new Map<string, Note[]>();
  let opened: Promise<Conversation> | undefined;

  function current(): Promise<Conversation> {
    opened ??= start(firstId).catch((error) => {
      opened = undefined;
      throw error;
    });
    return opened;
  }

  async function start(id?: string, branch?: Branch, copyOf?: string): Promise<Conversation> {
    const log = setup.openLog(id, branch);
    const inbox = inboxes.get(log.id) ?? [];
    inboxes.set(log.id, inbox);
    try {
      if (copyOf && existsSync(copyOf)) cpSync(copyOf, log.folder.path(), { recursive: true });
      return await openConversation(setup, log, inbox);
    } catch (error) {
      log.close();
      throw error;
    }
  }

  /** The old session is released only once the new one has opened, so a failed switch changes nothing. */
  async function switchTo(opening: Promise<Conversation>): Promise<Conversation> {
    const next = await opening;
    await release();
    opened = opening;
    return next;
  }

  const settled = async (): Promise<Conversation | undefined> => opened?.catch(() => undefined);

  async function release(): Promise<void> {
    const old = await settled();
    old?.store.deliverNotes();
    old?.log.close();
  }

  return {
    current,
    settled,
    release,
    async open(id) {
      const now = await settled();
      return now && id && now.session.id === sessionOf(id) ? now : switchTo(start(id));
    },
    async branch(reason, count) {
      const { log } = await current();
      if (count === undefined) return switchTo(start(undefined, { parent: log.id, reason }));
      const records = recordsUpTo(log.records, count);
      return switchTo(start(undefined, { parent: log.id, reason, records }, log.folder.pathIfUsed()));
    },
  };
}
