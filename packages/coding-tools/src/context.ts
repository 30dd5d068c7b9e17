/**
 * Tells the model how to work on code, what day it is, and what state the repository is in.
 *
 * The date and the git state change, so they go into a note and not into the system prompt. A note is added at the
 * end of the history, so every request still extends the one before it and the provider's prompt cache keeps working.
 */
import { type Layer, oneLine, type Turn } from "@mini-hermes/five-module/layer";
import { openGit } from "./git/run-git.ts";
import { readStatus } from "./git/status.ts";

const DISCIPLINE = `When you work on code:
- Read it before you change it, and follow its conventions.
- Make the smallest change that does the job. Leave unrelated code alone.
- Run the tests afterwards. Never weaken a test to make it pass, and say what you did not check.
- Commit or push only when asked.`;

const ORIGIN = "context";
const MAX_FILES = 10;
/** A turn waits for this note, so a slow repository is given up on. */
const GIT_TIMEOUT_MS = 3000;

export function codingContext(): Layer {
  return { name: "coding-context", prompt: () => DISCIPLINE, beforeTurn: noteDateAndGit };
}

/** The note is repeated only when it has changed, or when compression has removed it. */
async function noteDateAndGit(turn: Turn): Promise<void> {
  const { session } = turn;
  const text = session.mask([`Today is ${today()}.`, ...(await gitState(turn))].join("\n"));
  if (text === session.state.get("context.last") && session.hasNote(ORIGIN)) return;
  session.state.set("context.last", text);
  session.note({ origin: ORIGIN, text });
}

/** Such as "Friday, 2026-01-09", in the user's time zone. */
function today(): string {
  const now = new Date();
  const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000);
  const weekday = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"][now.getDay()];
  return `${weekday}, ${local.toISOString().slice(0, 10)}`;
}

async function gitState({ session, signal }: Turn): Promise<string[]> {
  try {
    const git = await openGit({ session, signal, timeoutMs: GIT_TIMEOUT_MS });
    if (!git) return [];
    const { branch, lines } = await readStatus(git, session, session.visible);
    const more = lines.length > MAX_FILES ? [`… and ${lines.length - MAX_FILES} more`] : [];
    const changes = lines.length > 0 ? "Uncommitted changes:" : "No uncommitted changes.";
    return [`Git branch: ${oneLine(branch, 200)}. ${changes}`, ...lines.slice(0, MAX_FILES), ...more];
  } catch {
    // The model can still ask with the git tool, which reports the cause.
    return [];
  }
}
