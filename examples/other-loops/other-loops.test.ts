import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { call, scriptedModel } from "@mini-hermes/scripted-model";
import { beforeAll, describe, expect, it, onTestFinished } from "vitest";

const skill = (name, body) => `---\nname: ${name}\ndescription: About ${name}.\n---\n${body}\n`;
const save = (path) => call("save_file", { path, content: "new" });
const sent = (request) => JSON.stringify(request.messages);
/** As an application would, between two requests to it. */
const throughDatabase = (chat) => JSON.parse(JSON.stringify(chat));

function project(files = {}) {
  const [cwd, home] = ["project-", "home-"].map((name) => realpathSync(mkdtempSync(join(tmpdir(), name))));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), content);
  }
  return { cwd, chat: (userId) => ({ cwd, home, history: [], ...(userId && { userId }) }) };
}

async function modelOf(script) {
  const model = await scriptedModel(script);
  onTestFinished(() => {
    expect(model.refusals).toEqual([]);
    return model.close();
  });
  return model;
}

const ADAPTERS = [
  ["the Vercel AI SDK", () => import("./vercel-ai.ts")],
  ["the OpenAI Agents SDK", () => import("./openai-agents.ts")],
  ["LangChain", () => import("./langchain.ts")],
];

// With an adapter, these tests repeat the adapters' conformance suite, and the demo's test runs each of the programs.
describe.each([
  ["a loop written by hand", () => import("./openai-loop.ts")],
  ...(process.env.TEST_SLOW ? ADAPTERS : []),
])("in %s", (_name, load) => {
  let turn;
  beforeAll(async () => {
    ({ turn } = await load());
  }, 60_000);

  it("lists a skill, and loads it on request", async () => {
    const { chat } = project({ ".agents/skills/brew/SKILL.md": skill("brew", "Steep at 70 degrees.") });
    const model = await modelOf([call("load_skill", { name: "brew" }), "Done."]);

    expect(await turn(model, chat(), "How do I brew?")).toBe("Done.");
    expect(sent(model.requests[0])).toContain("About brew.");
    expect(sent(model.requests[0])).not.toContain("70 degrees");
    expect(model.lastToolResult()).toContain("70 degrees");
  });

  it("adds the bootstrap once to each conversation, across a restore", async () => {
    const { chat } = project({ ".agents/skills/using-superpowers/SKILL.md": skill("using-superpowers", "BOOT") });
    const model = await modelOf(() => "Hello.");
    const first = chat();
    await turn(model, first, "Hello?");
    await turn(model, throughDatabase(first), "Still there?");
    await turn(model, chat(), "Hello?");

    expect(model.requests.map((request) => sent(request).match(/BOOT/g)?.length)).toEqual([1, 1, 1]);
    expect(model.requests[1].messages.slice(0, 3)).toEqual(model.requests[0].messages);
  });

  it("keeps the host's own tool away from an ignored path", async () => {
    const { cwd, chat } = project({ ".agentignore": "prices.csv::R\n", "prices.csv": "old" });
    const model = await modelOf([[save("notes.txt"), save("prices.csv")], "Done."]);
    await turn(model, chat(), "Can you save both?");

    expect(["notes.txt", "prices.csv"].map((name) => readFileSync(join(cwd, name), "utf8"))).toEqual(["new", "old"]);
    expect(model.lastToolResult()).toMatch(/^DENIED/);
  });

  it("holds plan mode from the same reply on, across a restore, and for that conversation alone", async () => {
    const { cwd, chat } = project();
    const [ana, ben] = [chat("ana"), chat("ben")];
    await turn(await modelOf([[call("enter_plan_mode"), save("early.txt")], "Planning."]), ana, "Can you plan?");

    const restored = throughDatabase(ana);
    await Promise.all([
      turn(await modelOf([save("restored.txt"), "No."]), restored, "Can you save?"),
      turn(await modelOf([save("ben.txt"), "Yes."]), ben, "Can you save?"),
    ]);
    const writePlan = (request) => save(sent(request).match(/The plan file is (\S+?\.md)/)[1]);
    await turn(await modelOf([writePlan, call("exit_plan_mode"), save("approved.txt"), "Yes."]), restored, "Ready?");

    const written = ["early.txt", "restored.txt", "ben.txt", "approved.txt"].filter((name) =>
      existsSync(join(cwd, name)),
    );
    expect(written).toEqual(["ben.txt", "approved.txt"]);
  });

  it("remembers two users at once, each for themselves, with the host's model", async () => {
    const { chat } = project();
    const cities = { ana: "Lisbon", ben: "Nairobi" };
    const model = await modelOf((request) => {
      if (request.tools?.length) return "Noted.";
      const city = sent(request).match(/Lisbon|Nairobi/)?.[0];
      const fact = { text: `I live in ${city}`, kind: "identity", about: "user", secret: false, pasted: false };
      return JSON.stringify({ facts: city ? [fact] : [] });
    });
    await Promise.all(Object.entries(cities).map(([user, city]) => turn(model, chat(user), `I live in ${city}.`)));

    for (const [user, city] of Object.entries(cities)) {
      await turn(model, chat(user), "Where do I live?");
      const facts = sent(model.requests.findLast(({ tools }) => tools?.length)).match(/I live in \w+/g);
      expect([...new Set(facts)]).toEqual([`I live in ${city}`]);
    }
  });
});
