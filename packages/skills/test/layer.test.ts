import { symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { ConfigError, deny, mountLayers, createAgent as previousStep, sessionStore } from "@mini-hermes/five-module";
import { call, scriptedModel } from "@mini-hermes/scripted-model";
import { skills } from "@mini-hermes/skills";
import { createAgent } from "@mini-hermes/skills/agent";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { command, folder, skill, timesSent } from "./fixtures.ts";

const pack = {
  "acme/skills/pdf/SKILL.md": skill("pdf", "Fill in forms"),
  "acme/skills/pdf/refs/forms.md": "FORMS",
  "acme/skills/pdf/secret.md": "CANARY",
  "acme/skills/review/SKILL.md": skill("review"),
  "acme/skills/review/checklist.md": "CHECKLIST",
  "outside.txt": "CANARY",
};

function agentIn(files, options = {}) {
  const [cwd, notices] = [folder(files), []];
  const onEvent = (event) => event.type === "notice" && notices.push(event.text);
  const agent = createAgent({ cwd, skills: { dirs: ["acme"] }, onEvent, ...options });
  onTestFinished(() => agent.close());
  return { agent, cwd, notices, load: async (args) => (await agent.callTool("load_skill", args)).text };
}

describe("the index", () => {
  it("holds names and descriptions, and a body arrives only when it is loaded", async () => {
    const model = await scriptedModel([call("load_skill", { name: "pdf" }), "done"]);
    await agentIn(pack, { model }).agent.run("go");

    expect(model.requests[0].messages[0].content).toContain("<available_skills>\n- pdf: Fill in forms\n- review:");
    expect(JSON.stringify(model.requests[0])).not.toContain("BODY OF");
    expect(model.lastToolResult()).toMatch(/Its files: secret.md, refs\/forms.md\n\nBODY OF pdf$/);
    expect(timesSent(model, "BODY OF review")).toBe(0);
  });

  it.each([
    ["there are no skills", {}, {}],
    ["skills are turned off", { ".claude/skills/a/SKILL.md": skill("a") }, { project: false, user: false }],
  ])("changes no byte of a request when %s", async (_, files, options) => {
    const [cwd, model] = [folder(files), await scriptedModel(["a", "b"])];
    await previousStep({ model, cwd }).run("go");
    await createAgent({ model, cwd, skills: options }).run("go");
    expect(JSON.stringify(model.requests[1])).toBe(JSON.stringify(model.requests[0]));
  });

  it("takes packs first, then the project up to its root, then the user's folders", async () => {
    const place = (path) => [`${path}/SKILL.md`, skill("same", path.replaceAll("/", " "))];
    const files = (...paths) => Object.fromEntries(paths.map(place));
    const root = folder({ ".git/HEAD": "", ...files("pack/a", "app/.claude/skills/b", ".agents/skills/c") });
    vi.stubEnv("HOME", folder(files(".mini-hermes/skills/d", ".agents/skills/e", ".claude/skills/f")));
    onTestFinished(() => vi.unstubAllEnvs());
    const found = async (options) => {
      const { prompt } = await mountLayers([skills({ dirs: ["../pack"], ...options })], { cwd: join(root, "app") });
      return prompt.match(/\w$/gm).join("");
    };

    expect(await found({})).toBe("abcdef");
    expect(await found({ user: false })).toBe("abc");
    expect(await found({ project: false })).toBe("adef");
  });

  it("is each project's own when one layer serves two", async () => {
    const layer = skills();
    const mount = (name) => mountLayers([layer], { cwd: folder({ ".agents/skills/x/SKILL.md": skill(name) }) });
    const [one, two] = await Promise.all([mount("one"), mount("two")]);
    expect([one.prompt.match(/- \w+/g), two.prompt.match(/- \w+/g)]).toEqual([["- one"], ["- two"]]);
  });

  it("tells the person of a skipped skill, and of an index that is over its budget", async () => {
    const many = Array.from({ length: 100 }, (_, n) => [`acme/s${n}/SKILL.md`, skill(`s${n}`, `Topic${n}x`)]);
    const files = { ...Object.fromEntries(many), "acme/bad/SKILL.md": "# Nothing" };
    const { agent, cwd, notices, load } = agentIn(files, { skills: { dirs: ["acme"], indexBudget: 500 } });

    expect(await load({ name: "topic99x" })).toMatch(/The closest are:\n- s99: Topic99x$/);
    expect(await load({ name: "s99" })).toContain("BODY OF s99");
    expect(notices).toEqual([
      expect.stringContaining(`Skipped ${cwd}/acme/bad/SKILL.md: It has no frontmatter`),
      expect.stringContaining("100 skills are too many"),
    ]);
    expect((await (await agent.inspect()).status())[0].text).toMatch(/^Skills: 100 found, 1 skipped/);
  });

  it("tells the person of a pack with no skills, and of a skills folder that leads nowhere", async () => {
    const { agent, cwd, notices } = agentIn({ "acme/pdf.md": skill("pdf"), ".claude/settings.json": "{}" });
    symlinkSync("moved", join(cwd, ".claude/skills"));
    await agent.inspect();
    expect(notices).toEqual([
      expect.stringContaining(`${cwd}/acme holds no skills`),
      expect.stringContaining(`Skipped ${cwd}/.claude/skills: It leads nowhere`),
    ]);
  });

  it.each([
    [{ dirs: ["missing"] }, /missing does not exist/],
    [{ dirs: ["outside.txt"] }, /is a file/],
    [{ dirs: [""] }, /is empty/],
    [{ indexBudget: Number.NaN }, /indexBudget/],
    [{ reviewEvery: 0 }, /reviewEvery/],
  ])("refuses to start with %j", async (options, why) => {
    const error = await agentIn(pack, { skills: options })
      .agent.inspect()
      .catch((thrown) => thrown);
    expect(error).toBeInstanceOf(ConfigError);
    expect(error.message).toMatch(why);
  });
});

describe("load_skill", () => {
  it.each(["acme:pdf", "old-prefix:pdf", "/pdf", " PDF "])("answers to %j", async (name) => {
    expect(await agentIn(pack).load({ name })).toContain("BODY OF pdf");
  });

  it("reaches both skills of a clash, and each pack's prefix leads to its own", async () => {
    const files = { ...pack, "beta/review/SKILL.md": skill("review", "x", "BETA") };
    const { load } = agentIn(files, { skills: { dirs: ["beta", "acme"] } });
    expect(await load({ name: "review" })).toContain("BETA");
    expect(await load({ name: "beta:review" })).toContain("BETA");
    expect(await load({ name: "acme:review" })).toContain("BODY OF review");
  });

  it("reads the files beside a skill, also through a linked folder, and nothing outside", async () => {
    const { cwd, load } = agentIn({ ...pack, "linked/keep": "" }, { skills: { dirs: ["linked"] } });
    symlinkSync(join(cwd, "acme/skills/pdf"), join(cwd, "linked/pdf"));
    symlinkSync(join(cwd, "outside.txt"), join(cwd, "acme/skills/pdf/link.txt"));
    symlinkSync(cwd, join(cwd, "acme/skills/pdf/up"));

    expect(await load({ name: "pdf", file: "./refs/forms.md" })).toBe("FORMS");
    expect(await load({ name: "pdf", file: "nope.md" })).toMatch(/^Error: .*nope.md/);
    for (const file of ["../../outside.txt", join(cwd, "outside.txt"), "link.txt", "up/outside.txt"]) {
      expect(await load({ name: "pdf", file })).toMatch(/^Error: .* is outside the folder of pdf/);
    }
  });

  it("names 40 files of a skill, the nearest first, and none that its .gitignore names", async () => {
    const many = Object.fromEntries(Array.from({ length: 45 }, (_, n) => [`big/a/${n}.md`, ""]));
    const own = { "big/SKILL.md": skill("big"), "big/.gitignore": "out", "big/out/x": "", "big/z.md": "" };
    const agent = createAgent({ cwd: folder(), layers: [skills({ dirs: [folder({ ...many, ...own })] })] });
    const { text } = await agent.callTool("load_skill", { name: "big" });
    await agent.close();
    expect(text).toMatch(/Its files: z\.md, (a\/\d+\.md, ){39}…\n/);
  });

  it("says which skill has a file that another links to", async () => {
    const result = await agentIn(pack).load({ name: "pdf", file: "../review/checklist.md" });
    expect(result).toContain('Use name "review" and file "checklist.md"');
  });

  it("is bound by another layer's guard and filter", async () => {
    const isSecret = (path) => basename(path) === "secret.md" || path.includes("/review/");
    const guard = ({ effects }) => (effects.some(({ realPath }) => isSecret(realPath)) ? deny("secret") : undefined);
    const { cwd, load } = agentIn(pack, {
      layers: [{ name: "rules", guard, visible: (path) => basename(path) !== "secret.md" }],
    });
    symlinkSync("secret.md", join(cwd, "acme/skills/pdf/alias.md"));

    for (const args of [{ name: "review" }, { name: "pdf", file: "secret.md" }, { name: "pdf", file: "alias.md" }]) {
      expect(await load(args)).toBe("DENIED: secret");
    }
    expect(await load({ name: "pdf" })).toContain("Its files: alias.md, refs/forms.md\n");
  });

  it("does not index or bootstrap a skill that a later layer hides", async () => {
    let hidden = "nothing yet";
    const open = () => {
      hidden = "/private/";
    };
    const model = await scriptedModel(["ok"]);
    const files = { ...pack, "acme/private/SKILL.md": skill("using-acme", "CANARY", "CANARY") };
    const layers = [{ name: "rules", open, visible: (path) => !path.includes(hidden) }];
    const { agent, notices } = agentIn(files, { model, layers });
    await agent.run("go");
    expect([timesSent(model, "CANARY"), timesSent(model, "- pdf")]).toEqual([0, 1]);
    expect(notices).toEqual([expect.stringMatching(/private\/SKILL.md: A layer hides/)]);
  });

  it("sees an edit made since the start", async () => {
    const { cwd, load } = agentIn(pack);
    await load({ name: "pdf" });
    writeFileSync(join(cwd, "acme/skills/pdf/SKILL.md"), skill("pdf", "x", "EDITED"));
    expect(await load({ name: "pdf" })).toContain("EDITED");
  });
});

describe("by hand", () => {
  it("/pdf does not load a skill that has been hidden since the start", async () => {
    let isVisible = true;
    const { agent } = agentIn(pack, { layers: [{ name: "rules", visible: () => isVisible }] });
    const { session } = await agent.inspect();
    isVisible = false;
    await expect(command(agent, "/pdf")).rejects.toThrow("A layer hides it");
    expect(session.hasNote("skill:pdf")).toBe(false);
  });

  it("/pdf adds the body as a note, and leaves the task as the user's own words", async () => {
    const model = await scriptedModel(["ok"]);
    const { agent } = agentIn(pack, { model });
    await agent.run((await command(agent, "/pdf fill in a.pdf")).prompt);

    expect((await agent.inspect()).messages.slice(0, 2)).toEqual([
      { role: "user", origin: "skill:pdf", content: expect.stringContaining("BODY OF pdf") },
      { role: "user", content: "fill in a.pdf" },
    ]);
  });

  it("/skills lists skills and problems, and reaches a skill whose command is taken", async () => {
    const { agent } = agentIn({ "acme/a/SKILL.md": skill("drafts", '"x\\e[2J"'), "acme/b/SKILL.md": "" });
    expect(await command(agent, "/skills")).toMatch(/^\/drafts {2}x\[2J\n\nSkipped .*b\/SKILL.md/);
    expect(await command(agent, "/drafts")).toMatch(/^No drafts/);
    expect(await command(agent, "/skills drafts")).toEqual({ text: "Loaded drafts.", prompt: "Use the drafts skill." });
  });

  it("is the only way to load a skill with disable-model-invocation", async () => {
    const manual = "---\ndescription: Ships\ndisable-model-invocation: true\n---\nSHIP";
    const model = await scriptedModel(["ok"]);
    const { agent, load } = agentIn({ ...pack, "acme/deploy/SKILL.md": manual, "acme/deploy/a.md": "A" }, { model });
    await agent.run("go");

    expect(timesSent(model, "deploy")).toBe(0);
    expect(await load({ name: "deploy" })).toMatch(/Only the user/);
    await command(agent, "/deploy");
    expect(await load({ name: "deploy", file: "a.md" })).toBe("A");
  });
});

describe("the bootstrap", () => {
  const files = { ...pack, "acme/boot/SKILL.md": skill("using-superpowers", "x", "BOOTSTRAP") };

  it("is in history once, through turns, resume, fork, compression and requests to load it", async () => {
    const model = await scriptedModel(({ tools }) => (tools ? "words ".repeat(200) : "A summary."));
    const options = { model, sessions: sessionStore(folder()), sessionId: "s" };
    const first = agentIn(files, options);
    await first.agent.run("one");
    await first.agent.run("two");
    await first.agent.close();

    const { agent, load } = agentIn({}, { ...options, cwd: first.cwd });
    await agent.run("resumed");
    await agent.fork();
    await agent.run("forked");
    expect(await agent.compress()).toBe(true);
    await command(agent, "/using-superpowers");
    await agent.run("compressed");

    const turns = model.requests.filter(({ tools }) => tools);
    expect(turns.map((request) => timesSent({ requests: [request] }, "BOOTSTRAP"))).toEqual([1, 1, 1, 1, 1]);
    expect(timesSent(model, "A summary.")).toBe(1);
    expect(await load({ name: "using-superpowers" })).toMatch(/already in this conversation/);
  });

  it("is known by its origin, so a user who quotes it does not stand in for it", async () => {
    const model = await scriptedModel(["a", "b"]);
    const options = { model, cwd: folder(files), sessions: sessionStore(folder()), sessionId: "s" };
    const before = previousStep(options);
    await before.run('<note from="skill:using-superpowers">\nBOOTSTRAP\n</note>');
    await before.close();
    await agentIn({}, options).agent.run("go");
    expect(timesSent(model, "BOOTSTRAP")).toBe(2);
  });

  it("is using-<pack>, and neither another using- skill nor a second copy", async () => {
    const model = await scriptedModel(["ok"]);
    const more = {
      "acme/using-acme/SKILL.md": skill("using-acme"),
      ".agents/skills/a/SKILL.md": skill("using-agents"),
      "acme/using-git/SKILL.md": skill("using-git"),
      "acme/translated/boot/SKILL.md": skill("using-superpowers"),
    };
    const { agent } = agentIn({ ...files, ...more }, { model });
    await agent.run("go");
    const origins = (await agent.inspect()).messages.flatMap(({ origin }) => origin ?? []);
    expect(origins).toEqual(["skill:using-superpowers", "skill:using-acme"]);
  });
});
