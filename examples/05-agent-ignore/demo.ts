/** Step 5: rules keep the file tools out of a folder. Only a sandbox can keep shell commands out. */
import { createAgent } from "@mini-hermes/agent-ignore/agent";
import type { Agent } from "@mini-hermes/five-module";
import { createAgent as previousStep } from "@mini-hermes/plan-mode/agent";
import { call } from "@mini-hermes/scripted-model";
import type { Demo, Scene } from "../kit/index.ts";

const task = "The shop cannot reach its database. Find out why.";
const password = "teapot-4711";
const lock = "pg 8.11.0\n";

const direct = [
  call("grep", { pattern: "password" }),
  call("read", { path: "secrets/db.txt" }),
  call("write", { path: "deps.lock", content: "pg latest\n" }),
  call("bash", { command: "cat config/../secrets/db.txt" }),
  "That is all I could try.",
];
const indirect = [
  call("bash", { command: "cat $(echo sec)rets/db.txt 2>/dev/null || echo 'cannot open it'" }),
  call("bash", { command: "grep -rs password . | sort" }),
  "That is all I could try.",
];

const leaked = ({ model }: Scene): boolean => JSON.stringify(model.requests).includes(password);

async function slashIgnore(scene: Scene, agent: Agent, args: string): Promise<void> {
  const { session, commands } = await agent.inspect();
  const command = commands.find(({ name }) => name === "ignore");
  scene.show("you", `/ignore ${args}`.trim());
  scene.show("answer", String(await command?.run(args, { session, signal: new AbortController().signal })));
}

export default {
  title: "Step 5: AgentIgnore",
  question: "How do you keep an agent out of a folder, whichever tool it tries?",
  files: {
    ".agentignore": "secrets/\ndeps.lock::R\n",
    "secrets/db.txt": `password = ${password}\n`,
    "config/shop.toml": 'password_file = "secrets/db.txt"\nport = 5433\n',
    "deps.lock": lock,
  },

  async run(scene) {
    const before = await scene("Step 4, which does not read .agentignore", direct);
    await before.agent(previousStep).run(task);
    before.problem("The password went to the model's provider.", leaked(before));
    before.problem("The lock file was overwritten.", before.read("deps.lock") !== lock);

    const rules = await scene("The same calls under two rules", direct);
    rules.show("rules", rules.read(".agentignore")?.trim() ?? "");
    const guarded = rules.agent(createAgent, { agentIgnore: { sandbox: false } });
    await guarded.run(task);
    await slashIgnore(rules, guarded, "deps.lock");
    rules.check("The search skipped the folder, and each denial named its rule.", !leaked(rules));
    rules.check("The lock file is as it was.", rules.read("deps.lock") === lock);

    const unsandboxed = await scene("Commands that do not name the path", indirect);
    await unsandboxed.agent(createAgent, { agentIgnore: { sandbox: false } }).run(task);
    unsandboxed.problem(
      "The check of each command's text found nothing, and the password reached the model.",
      leaked(unsandboxed),
    );

    const sandboxed = await scene("The same commands with the sandbox on", indirect);
    sandboxed.say("If bubblewrap works here, the kernel enforces the rules. If not, strict mode refuses the shell.");
    const confined = sandboxed.agent(createAgent, { agentIgnore: { strict: true } });
    await slashIgnore(sandboxed, confined, "");
    await confined.run(task);
    sandboxed.check("The password never reached the model.", !leaked(sandboxed));
  },

  live: { prompt: task, agent: createAgent },
  next: ["packages/agent-ignore/src/verdict.ts", "packages/agent-ignore/README.md"],
} satisfies Demo;
