import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { mountLayers } from "@mini-hermes/five-module";
import { call, scriptedModel } from "@mini-hermes/scripted-model";
import { skills } from "@mini-hermes/skills";
import { createAgent } from "@mini-hermes/skills/agent";
import { expect, it, onTestFinished } from "vitest";
import { command, folder, skill } from "./fixtures.ts";

const reviews = (model) => model.requests.filter(({ tools }) => !tools);

/** An agent whose turns all answer "ok" and whose reviews answer `proposal`. */
async function authoring(proposal, options = {}) {
  const model = await scriptedModel(({ tools }) =>
    tools ? "ok" : typeof proposal === "function" ? proposal() : proposal,
  );
  const [home, notices] = [options.home ?? folder(), []];
  const onEvent = (event) => event.type === "notice" && notices.push(event.text);
  const cwd = folder({ ".agents/skills/pdf/SKILL.md": skill("pdf") });
  const agent = createAgent({ model, cwd, home, onEvent, skills: { selfAuthor: true, reviewEvery: 1 }, ...options });
  return { agent, model, home, notices };
}

async function drafted(proposal, options) {
  const world = await authoring(proposal, options);
  await world.agent.run("go");
  await world.agent.close();
  return world;
}

it("makes no review unless it is turned on", async () => {
  const { model } = await drafted(skill("tag"), { skills: { reviewEvery: 1 } });
  expect(model.requests).toHaveLength(1);
});

it("reviews every few turns, and each turn once", async () => {
  const { agent, model, notices } = await authoring("NONE", { skills: { selfAuthor: true, reviewEvery: 2 } });
  for (const n of [1, 2, 3, 4, 5]) await agent.run(`turn${n}`);
  await agent.close();
  const seen = reviews(model).map((request) =>
    JSON.stringify(request)
      .match(/turn\d/g)
      .join(),
  );
  expect(seen.sort()).toEqual(["turn1,turn2", "turn3,turn4"]);
  expect(notices).toEqual([]);
});

it("shows the review what the tools did, but no loaded note and no key", async () => {
  const model = await scriptedModel([call("read", { path: "a.txt" }), "ok", "NONE"]);
  const cwd = folder({
    "a.txt": "LEARNED sk-very-secret-value",
    ".agents/skills/b/SKILL.md": skill("using-superpowers"),
  });
  await drafted("", { model, cwd, secrets: ["sk-very-secret-value"] });
  const review = JSON.stringify(reviews(model));
  expect(review).toContain("LEARNED");
  expect(review).not.toMatch(/very-secret|BODY OF/);
});

it("ends turns while a review is waiting, and finishes it at close", async () => {
  let answer;
  const pending = new Promise((resolve) => {
    answer = resolve;
  });
  const { agent, home } = await authoring(() => pending, { skills: { selfAuthor: true, reviewEvery: 2 } });
  for (const prompt of ["one", "two", "three"]) await agent.run(prompt);
  expect(readdirSync(home)).toEqual([]);

  const closing = agent.close();
  answer(skill("tag"));
  await closing;
  expect(statSync(join(home, "skill-drafts/tag/SKILL.md")).mode & 0o777).toBe(0o600);
});

it("takes a skill out of a code fence, and keeps only what a person can see", async () => {
  const proposal =
    "---\nname: tag\ndescription: Use when: tagging\nallowed-tools: bash\n---\n```sh\ngit tag\u{e0041}\n```";
  const { home } = await drafted(`Here it is:\n\`\`\`markdown\n${proposal}\n\`\`\`\nEnjoy!`);
  expect(readFileSync(join(home, "skill-drafts/tag/SKILL.md"), "utf8")).toBe(
    '---\nname: tag\ndescription: "Use when: tagging"\n---\n\n```sh\ngit tag\n```\n',
  );
});

it.each([
  ["a path for a name", skill("../skills/evil"), /lower-case letters/],
  ["a long name", skill("a".repeat(65)), /1 to 64/],
  ["the name of a skill", skill("pdf"), /already exists/],
  ["the name of a bootstrap", skill("using-superpowers"), /every session/],
  ["no steps", skill("tag", "x", ""), /empty/],
  ["chatter", "Happy to help!", /neither a skill nor NONE/],
  ["an error", { status: 400 }, /No skill was drafted/],
])("writes nothing when the review answers with %s", async (_, proposal, why) => {
  const { home, notices } = await drafted(proposal);
  expect(readdirSync(home)).toEqual([]);
  expect(notices).toEqual([expect.stringMatching(why)]);
});

it("never writes over a draft", async () => {
  const home = folder({ "skill-drafts/tag/SKILL.md": skill("tag", "x", "EDITED") });
  await drafted(skill("tag"), { home });
  expect(readFileSync(join(home, "skill-drafts/tag/SKILL.md"), "utf8")).toContain("EDITED");
});

it("keeps a draft out of the index until /drafts accepts it", async () => {
  const { home } = await drafted(skill("tag"));
  const { agent } = await authoring("NONE", { home });
  expect(await command(agent, "/drafts")).toMatch(/^tag {2}About tag\n/);
  expect(await command(agent, "/drafts show tag")).toContain("BODY OF tag");
  expect((await agent.callTool("load_skill", { name: "tag" })).outcome).toBe("error");

  await command(agent, "/drafts accept tag");
  await agent.open();
  expect((await agent.callTool("load_skill", { name: "tag" })).text).toContain("BODY OF tag");
  expect(await command(agent, "/drafts")).toMatch(/^No drafts/);
});

it("accepts no draft over a skill, and discards only drafts", async () => {
  const drafts = { "skill-drafts/pdf/SKILL.md": skill("pdf"), "skill-drafts/old/SKILL.md": skill("old") };
  const { agent, home } = await authoring("NONE", { home: folder({ ...drafts, "skills/old/SKILL.md": "broken" }) });
  await expect(command(agent, "/drafts accept pdf")).rejects.toThrow(/already has the name/);
  await expect(command(agent, "/drafts accept old")).rejects.toThrow(/already has the name/);
  await expect(command(agent, "/drafts discard ../skills/old")).rejects.toThrow(/No draft/);

  await command(agent, "/drafts discard pdf");
  expect(readdirSync(join(home, "skill-drafts"))).toEqual(["old"]);
  expect(existsSync(join(home, "skills/old/SKILL.md"))).toBe(true);
});

it("keeps one user's drafts from another", async () => {
  const { home } = await drafted(skill("tag"), { userId: "u1" });
  const listFor = async (userId) => command((await authoring("NONE", { home, userId })).agent, "/drafts");
  expect(await listFor("u1")).toMatch(/^tag/);
  expect(await listFor("u2")).toMatch(/^No drafts/);
});

it("refuses to start in a loop that offers no model", async () => {
  await expect(mountLayers([skills({ selfAuthor: true })], { cwd: folder() })).rejects.toThrow(/ask function/);
});

it("says so when an accepted draft will not be found", async () => {
  const home = folder({ "skill-drafts/tidy/SKILL.md": skill("tidy") });
  const agent = createAgent({ cwd: folder(), home, skills: { user: false } });
  onTestFinished(() => agent.close());
  expect(await command(agent, "/drafts accept tidy")).toContain("will not load from there");
});
