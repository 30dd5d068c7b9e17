/** Beyond the path: what it takes to leave an agent alone with real code. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { checkpoints, codingTools, jobs, permissions, type Question } from "@mini-hermes/coding-tools";
import { createAgent } from "@mini-hermes/five-module";
import { call } from "@mini-hermes/scripted-model";
import type { Demo } from "../kit/index.ts";

const files = {
  "price.cjs": "exports.total = (price, count) => price + count;\n",
  "check.cjs": `const total = require("./price.cjs").total(3, 4);
console.log("3 x 4 =", total);
process.exitCode = total === 12 ? 0 : 1;
`,
  Makefile: "test:\n\t@node check.cjs\n",
  "notes.txt": "A week of notes, never committed.\n",
  ".env": "DB_PASSWORD=tea-for-two\n",
};

const task = "Tidy up the project.";
const careless = [call("read", { path: ".env" }), call("bash", { command: "rm *.txt" }), "Tidied."];

export default {
  title: "Coding tools",
  question: "What does it take to leave an agent alone with real code?",
  files,

  async run(scene) {
    const before = await scene("Nothing asks, and nothing can be taken back", careless);
    await before.agent(createAgent).run(task);
    before.problem("The password went to the model.", JSON.stringify(before.model.requests).includes("tea-for-two"));
    before.problem("The notes are gone.", before.read("notes.txt") === undefined);

    const after = await scene("With permissions and checkpoints", careless);
    // This user refuses to show a file, but waves the command through.
    function ask({ command, reasons }: Question): "once" | "no" {
      const answer = command ? "once" : "no";
      after.show("asks", `This call ${reasons.join(" and ")}. Allow it?`);
      after.show("you", answer);
      return answer;
    }
    function confirm(preview: string): boolean {
      after.show("asks", preview);
      after.show("you", "yes");
      return true;
    }
    const agent = after.agent(createAgent, { layers: [permissions({ ask }), checkpoints({ confirm })] });
    await agent.run(task);
    const { commands, session } = await agent.inspect();
    after.show("you", "/undo");
    const undo = commands.find(({ name }) => name === "undo");
    after.show("result", String(await undo?.run("", { session, signal: new AbortController().signal })));
    after.check("The password stayed on disk.", !JSON.stringify(after.model.requests).includes("tea-for-two"));
    after.check("The notes are back.", after.read("notes.txt") === files["notes.txt"]);

    const work = await scene("Fixing a bug", [
      call("run_tests"),
      call("edit", { path: "price.cjs", old_text: "price+count", new_text: "price*count" }),
      call("edit", { path: "price.cjs", old_text: "price + count", new_text: "price * count" }),
      call("run_tests"),
      "Fixed: total added where it should multiply.",
    ]);
    await work.agent(createAgent, { layers: [codingTools({ testCommand: "node check.cjs" })] }).run("Fix the test.");
    work.check(
      "A near miss showed the real line, and the tests now pass.",
      work.model.lastToolResult()?.startsWith("Passed"),
    );

    const slow = await scene("A background job", [
      call("job_start", { command: "until [ -e go ]; do sleep 0.05; done; echo built" }),
      "The build is running.",
      "It has finished.",
    ]);
    const builder = slow.agent(createAgent, { layers: [jobs()] });
    await builder.run("Start the build.");
    writeFileSync(join(slow.cwd, "go"), "");
    while (!slow.events.some(({ type }) => type === "notice")) await sleep(20);
    await builder.run("How is it going?");
    const last = JSON.stringify(slow.model.requests.at(-1)?.messages);
    slow.check("The result reached the model, which never polled.", last.includes("exited with code 0"));
  },

  live: {
    prompt: "The tests fail. Find out why, and fix it.",
    agent: (options) =>
      createAgent({ ...options, layers: [codingTools(), jobs(), ...(options.layers ?? []), checkpoints()] }),
  },
  next: ["packages/coding-tools/README.md", "packages/coding-tools/src/permissions/layer.ts"],
} satisfies Demo;
