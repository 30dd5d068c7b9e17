/** A scripted model that writes the reference solution. It checks the harness and the command, and measures no skill. */
import { call, type ScriptedModel, scriptedModel } from "@mini-hermes/scripted-model";
import type { Task } from "./task.ts";

export function replaySolution({ turns, solution }: Task): Promise<ScriptedModel> {
  const files = [...solution].map(([path, content]) => ({ path, content: content.toString() }));
  return scriptedModel([
    ...turns.slice(1).map(() => "(scripted) The solution comes in the last turn."),
    files.map(({ path }) => call("read", { path })),
    files.map((file) => call("write", file)),
    "(scripted) The reference solution is written.",
  ]);
}
