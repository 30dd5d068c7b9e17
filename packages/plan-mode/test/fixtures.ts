import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { currentPlan } from "@mini-hermes/plan-mode";
import { createAgent } from "@mini-hermes/plan-mode/agent";
import { call, scriptedModel } from "@mini-hermes/scripted-model";
import { onTestFinished } from "vitest";

export const folder = () => mkdtempSync(join(tmpdir(), "plan-"));
export const [enter, exit] = [call("enter_plan_mode"), call("exit_plan_mode")];
export const change = call("write", { path: "a.txt", content: "x" });

/** Writes to the last plan file that the conversation has named, as a model would. */
export const writePlan = (content) => (request) => {
  const paths = JSON.stringify(request.messages).match(/\/[^ "]*plan-\d+\.md/g);
  return call("write", { path: paths.at(-1), content });
};

export async function setUp(script, planMode = {}, options = {}) {
  const [model, cwd] = [await scriptedModel(script), options.cwd ?? folder()];
  const agent = createAgent({ model, cwd, planMode, ...options });
  onTestFinished(() => agent.close());
  return {
    agent,
    model,
    cwd,
    plan: async () => currentPlan((await agent.inspect()).session),
    results: () => model.requests.at(-1).messages.flatMap(({ role, content }) => (role === "tool" ? content : [])),
    /** Runs a slash command as a front end would. */
    async command(name, args = "") {
      const { commands, session } = await agent.inspect();
      return commands.find((each) => each.name === name).run(args, { session, signal: new AbortController().signal });
    },
  };
}
