/**
 * A streamed call comes in pieces, and `index` is meant to say which call a piece belongs to. Real servers
 * leave it out, give every call index 0, start at 1, leave out the id, or repeat the name in every piece.
 */
import { randomUUID } from "node:crypto";
import { isObject, tryParse } from "../base/json.ts";
import type { Message, RawCall } from "../types/messages.ts";

export interface CallDelta {
  index?: number | null;
  id?: string | null;
  function?: { name?: string | null; arguments?: unknown };
  extra_content?: unknown;
}

export interface DraftCall extends RawCall {
  index: number | undefined;
  extra?: unknown;
}

export function addCallDelta(calls: DraftCall[], delta: CallDelta): void {
  const [id, index, name] = [delta.id || "", delta.index ?? undefined, delta.function?.name || ""];
  const piece = delta.function?.arguments ?? "";
  const json = typeof piece === "string" ? piece : JSON.stringify(piece);

  const atIndex = calls.filter((call) => index === undefined || (call.index ?? index) === index);
  // A signature may come ahead of its call, and so has neither name nor id yet.
  let call = atIndex.findLast((each) => !id || each.id === id || !(each.id || each.name));
  const isWhole = Boolean(call?.name && name && isObject(tryParse(call.json)));
  // Some servers end by repeating the call, with or without its arguments.
  const isRepeat = isWhole && name === call?.name && Boolean(call.id) && (!json || (id !== "" && json === call.json));

  // With no new id to go by, a name after a whole call, or another name, starts the next call.
  if (!call || (isWhole && !isRepeat) || (!id && name && call.name && name !== call.name)) {
    call = { id, index, name: "", json: "" };
    calls.push(call);
  }
  call.id ||= id;
  if (name !== call.name) call.name += name;
  if (!isRepeat) call.json += json;
  call.extra = delta.extra_content ?? call.extra;
}

/** A result finds its call by id, so an id that is missing or already used is replaced. */
export function withUniqueIds(calls: DraftCall[], history: Message[]): DraftCall[] {
  const isUsed = (id: string): boolean => history.some((each) => each.role === "tool" && each.tool_call_id === id);
  const real = calls.filter((call) => call.name || call.json || call.id);
  return real.map((call, index) => {
    const isUnique = call.id && real.findIndex(({ id }) => id === call.id) === index && !isUsed(call.id);
    return isUnique ? call : { ...call, id: `call_${randomUUID().slice(0, 8)}` };
  });
}
