/** The two ways in which a waiting turn ends: a decision resumes it, or a new message from the user replaces it. */

import type { TurnResult } from "../types/events.ts";
import type { StoredUserMessage } from "../types/messages.ts";
import { type Decision, refusal } from "../waiting/waiting-calls.ts";
import type { Conversation } from "./wiring.ts";

const REPLACED = "DENIED: The user sent a new message while this call was waiting for approval, so it never ran.";

// #region resume
export async function resumeTurn(
  { modules, loop, waiting }: Conversation,
  id: string,
  decision: Decision,
  signal: AbortSignal,
): Promise<TurnResult> {
  const { context, controller, runner, store } = modules;
  context.checkCredentials();
  waiting.decide(id, decision);
  context.resume(store.reopenTurn(), signal);
  controller.begin(signal);

  // The calls run one by one in the model's order, up to the first that still waits.
  for (const call of waiting.held()) {
    if (call.status === "waiting") break;
    if (call.status === "refused") {
      store.add(waiting.finishWithoutRunning(call));
      await runner.reportNotRun(waiting.describe(call), refusal(call));
      continue;
    }
    // The runner checks the arguments and asks the guards again, because the rules may have changed during the wait.
    for await (const result of runner.run([call], signal)) {
      waiting.remove(call.id);
      store.add(result);
    }
    const nowWaits = waiting.held()[0]?.id === call.id;
    if (nowWaits) break;
  }
  return loop.finishTurn(signal);
}
// #endregion resume

/** Providers refuse a message that follows a call with no result, so every held call gets one first. */
export async function refuseWaitingCalls(
  { modules: { context, store }, waiting }: Conversation,
  message: StoredUserMessage,
  signal: AbortSignal,
): Promise<void> {
  if (waiting.held().length === 0) return;
  // A message that cannot be sent must not cost the user their waiting calls.
  context.clean(message);
  for (const call of waiting.held()) store.add(waiting.finishWithoutRunning(call, REPLACED));
  await context.abandon(store.reopenTurn(), signal);
}
