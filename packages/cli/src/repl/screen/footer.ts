/** The line under the editor: the mode, the model, how full the window is, and what the session has used. */
import { currentPlan } from "@mini-hermes/plan-mode";
import type { App } from "../../app.ts";
import { whyNoModel } from "../../commands/respond.ts";
import { oneLine } from "../../output/printable.ts";
import { type Style, usageText } from "../../output/style.ts";

/** Most important first, since a narrow screen cuts the end. */
export async function footerParts(app: App, style: Style): Promise<string[]> {
  const { session, usage, contextTokens } = await app.agent.inspect();
  const { step, yes } = app.flags;
  const model = whyNoModel(app) ? undefined : app.agent.model();
  const isPlanning = (step ?? 4) >= 4 && currentPlan(session)?.planning;
  const facts = [
    step && `step ${step}`,
    model ? oneLine(model.name) : "no model: direct mode",
    model && step !== 1 && `${Math.round((100 * contextTokens) / model.contextWindow)}% full`,
    usage.input > 0 && usageText(usage),
  ];
  const modes = [isPlanning && "plan mode", yes && "--yes"];
  return [
    ...modes.flatMap((mode) => (mode ? style.yellow(mode) : [])),
    ...facts.flatMap((fact) => (fact ? style.dim(fact) : [])),
  ];
}
