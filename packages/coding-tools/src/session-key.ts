/** One layer object may serve many users and projects, whose session ids may be the same. */
import type { Session } from "@mini-hermes/five-module/layer";

/** A child agent has its parent's key. */
export function sessionKey({ home, root, userId, id }: Session): string {
  return JSON.stringify([home, root, userId, id]);
}
