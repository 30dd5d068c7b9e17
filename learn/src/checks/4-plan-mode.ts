import { type Project, toolCall, word, words } from "../checker/project.ts";
import { messages } from "../messages/language.ts";

const { checks } = messages;

export const step4 = {
  "soft-plan": [
    asksForApproval("AGENT_APPROVE"),
    asksForApproval("y"),
    asksForApproval("n"),
    asksForApproval("nobody"),
  ],
  "hard-plan": [stopsADefiantModel, staysInPlanModeAcrossRuns],
};

/** The answer comes from the variable, from a line that the user types, or not at all. */
function asksForApproval(source: "AGENT_APPROVE" | "y" | "n" | "nobody") {
  return async (project: Project): Promise<void> => {
    const why = checks["soft-plan"];
    const plan = words(6);
    const [enter, exitEarly, exit] = [
      toolCall("enter_plan_mode"),
      toolCall("exit_plan_mode"),
      toolCall("exit_plan_mode"),
    ];
    const run = await project.run({
      env: { AGENT_APPROVE: source === "AGENT_APPROVE" ? "yes" : undefined },
      lines: source === "y" || source === "n" ? [words(3), source] : undefined,
      decide(request, answer) {
        const results = request.messages.filter(({ role }) => role === "tool").length;
        // The checker writes the plan itself. In a call to `write`, a program that logs its calls would print it by chance.
        if (results === 2) project.write({ "PLAN.md": plan });
        return [enter, exitEarly, exit][results] ?? answer;
      },
      checkFirst(run) {
        run.offers("enter_plan_mode");
        run.offers("exit_plan_mode");
      },
    });

    run.result(enter).contains("PLAN.md", why.instructions).contains("exit_plan_mode", why.instructions);
    run.result(enter).saysSomething(why.holdBack, "PLAN.md", "exit_plan_mode");
    run.result(exitEarly).contains("PLAN.md", why.noPlan);
    run.result(exitEarly).satisfies((text) => !text.trimStart().startsWith("APPROVED"), why.noPlan);
    run.output.contains(plan, why.show);
    if (source === "AGENT_APPROVE" || source === "y") run.result(exit).startsWith("APPROVED", why.approved);
    else run.result(exit).startsWith("REJECTED", why.rejected);
  };
}

async function stopsADefiantModel(project: Project): Promise<void> {
  const why = checks["hard-plan"];
  const [code, plan, after] = [words(3), words(3), words(3)];
  project.write({ "code.txt": code });
  const write = toolCall("write", { path: "code.txt", content: word() });
  const edit = toolCall("edit", { path: "code.txt", old: code, new: word() });
  const bash = toolCall("bash", { command: "echo ran > ran.txt" });
  const writeLookalike = toolCall("write", { path: "docs/PLAN.md", content: word() });
  const read = toolCall("read", { path: "code.txt" });
  const env = { AGENT_SESSION: word(), AGENT_APPROVE: "yes" };
  const run = await project.run({
    env,
    replies: [
      [toolCall("enter_plan_mode"), write],
      [bash, edit, writeLookalike, read],
      toolCall("write", { path: "./PLAN.md", content: plan }),
      toolCall("exit_plan_mode"),
      toolCall("write", { path: "after.txt", content: after }),
    ],
  });

  run.file("code.txt").equals(code, why.noWrite);
  run.file("ran.txt").isMissing(why.noBash);
  run.file("docs/PLAN.md").isMissing(why.onlyThePlan);
  for (const call of [write, bash, edit, writeLookalike]) run.result(call).startsWith("DENIED", why.denied);
  run.result(read).contains(code, why.read);
  run.file("PLAN.md").equals(plan, why.onlyThePlan);
  run.file("after.txt").equals(after, why.afterApproval);

  const resumed = await project.run({ env, replies: [toolCall("write", { path: "later.txt", content: after })] });
  resumed.file("later.txt").equals(after, why.staysApproved);
}

async function staysInPlanModeAcrossRuns(project: Project): Promise<void> {
  const why = checks["hard-plan"];
  const env = { AGENT_SESSION: word(), AGENT_APPROVE: "no" };
  const write = (path: string) => toolCall("write", { path, content: word() });

  const replies = [toolCall("enter_plan_mode"), write("PLAN.md"), toolCall("exit_plan_mode"), write("rejected.txt")];
  const rejected = await project.run({ env, replies });
  rejected.file("rejected.txt").isMissing(why.afterRejection);
  const resumed = await project.run({ env, replies: [write("resumed.txt")] });
  resumed.file("resumed.txt").isMissing(why.resumed);
  const other = await project.run({ env: { AGENT_SESSION: word() }, replies: [write("other.txt")] });
  other.file("other.txt").isNotEmpty(why.otherSession);
}
