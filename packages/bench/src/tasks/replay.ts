/** A scripted model that writes the reference solution. It checks the harness and the command, and measures no skill. */
import { call, type ScriptedModel, type Step, scriptedModel } from "@mini-hermes/scripted-model";
import type { Task } from "./task.ts";

export function replaySolution({ turns, solution }: Task): Promise<ScriptedModel> {
  const files = [...solution].map(([path, content]) => ({ path, content: content.toString() }));
  const steps: Step[] = [
    ...turns.slice(1).map(() => "(scripted) The solution comes in the last turn."),
    files.map(({ path }) => call("read", { path })),
    files.map((file) => call("write", file)),
    "(scripted) The reference solution is written.",
  ];
  // A request with no tools is a layer's own, such as memory's, and must not use up a step.
  return scriptedModel((request) =>
    request.tools?.length ? (steps.shift() ?? "(scripted) The script has ended.") : "{}",
  );
}
