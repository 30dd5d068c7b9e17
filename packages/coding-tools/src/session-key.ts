/** One layer object may serve many users and projects, whose session ids may be the same. */
import type { Session } from "@mini-hermes/five-module/layer";

/** A child agent has its parent's key. */
export function sessionKey(session: Session, id = session.id): string {
  return JSON.stringify([session.home, session.root, session.userId, id]);
}
