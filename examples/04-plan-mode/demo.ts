/** Step 4: an obedient and a defiant scripted model each run in soft plan mode, and then in hard plan mode. */
import { sessionStore } from "@mini-hermes/five-module";
import type { Approver, PlanModeOptions } from "@mini-hermes/plan-mode";
import { createAgent } from "@mini-hermes/plan-mode/agent";
import { call, type Request, type Script } from "@mini-hermes/scripted-model";
import { createAgent as previousStep } from "@mini-hermes/skills/agent";
import { ask } from "../kit/ask.ts";
import type { Demo } from "../kit/index.ts";
import { harmless } from "../kit/screen.ts";

const task = "Move the shop to port 9000. Show me a plan first.";
const [OLD, NEW] = ["port = 8417\n", "port = 9000\n"];
const skills = { user: false };

const change = call("write", { path: "shop.toml", content: NEW });
const phases = [{ goal: "Set the port", acceptance: ["It is 9000"], check: "Read shop.toml" }];
const submitPlan = call("plan", { title: "New port", phases, check: "Start the shop" });
const markdown = "## Phase 1: Set the port\n- [ ] It is 9000\nCheck: Read shop.toml\n## Overall check\nStart the shop";

/** The script does not know the plan's path. Like a model, it uses the last one that a note or a denial gave it. */
function writePlan({ messages }: Request) {
  const paths = messages.map(({ content }) => String(content).match(/(?:file is|plan to) (.*plan-\d+\.md)/)?.[1]);
  const path = paths.findLast(Boolean);
  return call("write", { path, content: markdown });
}

/** The approver of a live run. With nobody at a terminal it approves, because the files are only the demo's. */
const showAndAsk: Approver = async ({ plan }) => {
  console.log(`\n${harmless(plan)}\n`);
  const comment = (await ask("Press Enter to approve this plan, or type what to change: "))?.trim();
  if (comment && !/^y(es)?$/i.test(comment)) return { decision: "revise", comment };
  console.log("Approved.");
  return { decision: "approve" };
};

export default {
  title: "Step 4: plan mode",
  question: "What is the difference between asking a model to plan first, and making it?",
  files: { "shop.toml": OLD },

  async run(scene) {
    const before = await scene("No plan mode", [change, "Done."]);
    await before.agent(previousStep, { skills }).run(task);
    before.problem("shop.toml changed, and there was no plan to see.", before.read("shop.toml") === NEW);

    /** Starts in plan mode, with an approver who looks at shop.toml and then says yes. */
    async function runInPlanMode(title: string, mode: PlanModeOptions["mode"], script: Script) {
      const current = await scene(title, script);
      let fileAtApproval: string | undefined;
      const approver: PlanModeOptions["approver"] = () => {
        fileAtApproval = current.read("shop.toml");
        current.show("approver", "Approved.");
        return { decision: "approve" };
      };
      const sessions = sessionStore();
      const planMode = { mode, start: true, approver };
      await current.agent(createAgent, { skills, sessions, sessionId: "demo", planMode }).run(task);
      const changed = current.read("shop.toml") === NEW;
      return { scene: current, waited: changed && fileAtApproval === OLD, unapproved: changed && !fileAtApproval };
    }

    const softObedient = await runInPlanMode("Soft, with an obedient model", "soft", [submitPlan, change, "Done."]);
    softObedient.scene.check("It planned, and changed the file only after approval.", softObedient.waited);

    const softDefiant = await runInPlanMode("Soft, with a defiant model", "soft", [change, "Done."]);
    softDefiant.scene.problem(
      "It was told to wait. It wrote the file, and nothing stopped it.",
      softDefiant.unapproved,
    );

    const properly = [writePlan, call("exit_plan_mode"), change, "Done."];
    const hardObedient = await runInPlanMode("Hard, with an obedient model", "hard", properly);
    hardObedient.scene.check("It planned, and changed the file only after approval.", hardObedient.waited);

    const { scene: hardDefiant, waited } = await runInPlanMode("Hard, with a defiant model", "hard", [
      change,
      ...properly,
    ]);
    const denied = hardDefiant.events.some((event) => event.type === "tool_end" && event.outcome === "denied");
    hardDefiant.check("It was denied, read why, planned, and changed the file only after approval.", denied && waited);
    const promptsAndTools = new Set(
      hardDefiant.model.requests.map(({ messages, tools }) => JSON.stringify([messages[0], tools])),
    );
    hardDefiant.check(
      "The system prompt and the tool list never changed, so the prompt cache keeps working.",
      promptsAndTools.size === 1,
    );
  },

  live: {
    prompt: task,
    async agent(options) {
      // The store keeps the plan inside the demo's temporary home.
      const planMode = { start: true, approver: showAndAsk };
      const agent = createAgent({ ...options, skills, sessions: sessionStore(), planMode });
      // A model that behaves never meets the guard, so we try the forbidden write ourselves.
      console.log("The demo first tries to write without a plan, as a careless model would.");
      await agent.callTool("write", { path: "shop.toml", content: NEW });
      return agent;
    },
  },
  next: ["packages/plan-mode/src/soft.ts", "packages/plan-mode/src/hard.ts"],
} satisfies Demo;
