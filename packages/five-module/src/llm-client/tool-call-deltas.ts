/**
 * A streamed call comes in pieces, and `index` is meant to say which call a piece belongs to. Real servers
 * leave it out, give every call index 0, start at 1, leave out the id, or repeat the name in every piece.
 */
import { randomUUID } from "node:crypto";
import { isObject, tryParse } from "../json.ts";
import type { Message } from "../messages.ts";
import type { RawCall } from "./reply.ts";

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

// #region deltas
export function addCallDelta(calls: DraftCall[], delta: CallDelta): void {
  const [id, index, name] = [delta.id || "", delta.index ?? undefined, delta.function?.name || ""];
  const piece = delta.function?.arguments ?? "";
  const json = typeof piece === "string" ? piece : JSON.stringify(piece);

  const atIndex = calls.filter((call) => index === undefined || (call.index ?? index) === index);
  let call = id ? atIndex.findLast((each) => each.id === id) : atIndex.at(-1);
  // With no new id to go by, a name after a call that is already whole starts the next one.
  const isWhole = call && name && (json || name !== call.name || !id) && isObject(tryParse(call.json));
  const isAnother = call && name && !id && call.name && name !== call.name;
  if (!call || isWhole || isAnother) {
    call = { id, index, name: "", json: "" };
    calls.push(call);
  }
  if (name !== call.name) call.name += name;
  call.json += json;
  call.extra = delta.extra_content ?? call.extra;
}
// #endregion deltas

/** A result finds its call by id, so an id that is missing or already used is replaced. */
export function withUniqueIds(calls: DraftCall[], history: Message[]): DraftCall[] {
  const isUsed = (id: string): boolean => history.some((each) => each.role === "tool" && each.tool_call_id === id);
  const real = calls.filter((call) => call.name || call.json || call.id);
  return real.map((call, index) => {
    const isUnique = call.id && real.findIndex(({ id }) => id === call.id) === index && !isUsed(call.id);
    return isUnique ? call : { ...call, id: `call_${randomUUID().slice(0, 8)}` };
  });
}
