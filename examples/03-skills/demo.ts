/** Step 3: the model cannot follow a procedure that it has never seen, and the prompt cannot hold them all. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createAgent as previousStep } from "@mini-hermes/five-module";
import { call, type Request } from "@mini-hermes/scripted-model";
import { createAgent } from "@mini-hermes/skills/agent";
import type { Demo } from "../kit/index.ts";

const task = "Write the release notes for 1.2.";
const skills = { dirs: ["tea-shop"], user: false };
const sent = (request: Request | undefined): string => JSON.stringify(request?.messages);

/** The script does not contain the template. It can use it only if `load_skill` has returned it. */
function fillInTemplate({ messages }: Request) {
  const template = messages.map(({ content }) => String(content)).find((text) => text.includes("<one line")) ?? "";
  const content = template.replace("<version>", "1.2").replace(/<one line.*>/, "- Oolong is back.");
  return call("write", { path: "releases/1.2.md", content });
}

export default {
  title: "Step 3: skills",
  question: "How does an agent know many procedures without paying for all of them in every request?",
  files: { "changes.txt": "Oolong is back.\nRenamed a database column.\n", ...pack("tea-shop") },

  async run(scene) {
    const guess = call("write", { path: "NOTES.md", content: "Oolong is back. Renamed a database column." });
    const before = await scene("Without skills", [call("read", { path: "changes.txt" }), guess, "See NOTES.md."]);
    await before.agent(previousStep).run(task);
    before.problem(
      "The shop's procedure never reached the model, so the notes are in the wrong place.",
      !sent(before.model.requests.at(-1)).includes("where the site looks") && !before.read("releases/1.2.md"),
    );

    const after = await scene("With a pack of four skills", [
      call("load_skill", { name: "release-notes" }),
      [call("read", { path: "changes.txt" }), call("load_skill", { name: "release-notes", file: "template.md" })],
      fillInTemplate,
      "See releases/1.2.md.",
      "You're welcome.",
    ]);
    const agent = after.agent(createAgent, { skills });
    await agent.run(task);
    await agent.run("Thanks.");

    const { requests } = after.model;
    after.say("This is all that the pack adds to the system prompt:");
    after.show("prompt", String(requests[0]?.messages[0]?.content).match(/<available_skills>.*_skills>/s)?.[0] ?? "");
    const last = sent(requests.at(-1));
    after.check("The notes follow the skill's template.", after.read("releases/1.2.md")?.includes("brewed: 1.2"));
    after.check("The bodies of price-change and bug-report were never sent.", !/whole cents|Reproduce/.test(last));
    after.check("After two turns, history holds the bootstrap skill once.", last.split("its own way").length === 2);
  },

  live: { prompt: task, agent: (options) => createAgent({ ...options, skills }) },
  next: ["packages/skills/src/skills.ts", "examples/03-skills/tea-shop/skills"],
} satisfies Demo;

/** The pack beside this file, to be copied into the demo's project. */
function pack(name: string): Record<string, string> {
  const paths = readdirSync(join(import.meta.dirname, name), { recursive: true, encoding: "utf8" });
  const files = paths.filter((path) => path.endsWith(".md")).map((path) => join(name, path));
  return Object.fromEntries(files.map((path) => [path, readFileSync(join(import.meta.dirname, path), "utf8")]));
}
