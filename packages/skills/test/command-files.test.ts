import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ConfigError } from "@mini-hermes/five-module";
import { call, scriptedModel } from "@mini-hermes/scripted-model";
import { createAgent } from "@mini-hermes/skills/agent";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { command, folder, skill, timesSent } from "./fixtures.ts";

async function agentIn(files, { userFiles = {}, script = () => "ok", window, ...options } = {}) {
  const [cwd, userHome, notices] = [folder(files), folder(userFiles), []];
  vi.stubEnv("HOME", userHome);
  const model = await scriptedModel(script);
  const onEvent = (event) => event.type === "notice" && notices.push(event.text);
  const agent = createAgent({ cwd, model: window ? { ...model, contextWindow: window } : model, onEvent, ...options });
  onTestFinished(() => agent.close().then(() => vi.unstubAllEnvs()));
  const { commands, session } = await agent.inspect();

  /** Runs a command and its turn, and returns the note that it added. */
  async function type(line) {
    await agent.run((await command(agent, line)).prompt);
    return (await agent.inspect()).messages.findLast(({ origin }) => /^(command|skill):/.test(origin)).content;
  }
  return { agent, cwd, userHome, model, notices, commands, session, type };
}

describe("a file in .claude/commands", () => {
  it("becomes a listed command, whose text enters as a note with the arguments filled in", async () => {
    const fix = "---\ndescription: Fix an issue\nargument-hint: <number>\n---\nFix $ARGUMENTS. Close $ARGUMENTS[0].";
    const { commands, model, type } = await agentIn({ ".claude/commands/fix.md": fix });

    const found = commands.find(({ name }) => name === "fix");
    expect([found.usage, found.description, found.unlisted]).toEqual(["<number>", "Fix an issue", undefined]);
    expect(await type("/fix 12 $& $ARGUMENTS")).toContain("Fix 12 $& $ARGUMENTS. Close 12.");
    expect(model.requests[0].messages[0].content).not.toContain("Fix an issue");
  });

  it("passes the arguments on even if it has no placeholder", async () => {
    const { model, type, commands } = await agentIn({ ".claude/commands/review.md": "# Review code\nBe kind." });
    await type("/review src/a.ts");
    expect(model.requests[0].messages.at(-1).content).toMatch(/\/review src\/a\.ts$/);
    expect(commands.find(({ name }) => name === "review").description).toBe("Review code");
  });

  it.each([
    ["Move $1 to $2.", `"two words" 'b  c'`, "Move two words to b  c."],
    ["Move $0 to $1.", String.raw`a\ b --to="c \"d\""`, 'Move a b to --to=c "d".'],
    ["$ARGUMENTS[1], $1", "don't “say it” isn't", "say it, don't"],
    [String.raw`$1 costs $1.50 or $10, \$1, $2`, "$2$ARGUMENTS", "$2$ARGUMENTS costs $1.50 or $10, $1, $2"],
  ])("fills %j from %j", async (body, args, filled) => {
    const { type } = await agentIn({ ".claude/commands/do.md": body });
    expect(await type(`/do ${args}`)).toContain(`\n${filled}\n`);
  });

  it("is not taken from the home folder for another person, and neither is a skill", async () => {
    const userFiles = { ".claude/commands/mine.md": "Go.", ".claude/skills/own/SKILL.md": skill("own") };
    const names = async (options) => (await agentIn({}, { userFiles, ...options })).commands.map(({ name }) => name);
    expect(await names({})).toEqual(["drafts", "skills", "own", "mine"]);
    expect(await names({ userId: "ann" })).toEqual(["drafts", "skills"]);
  });

  it("is not taken from the server's folder for another person, unless that is given as cwd", async () => {
    const server = folder({ ".claude/commands/ours.md": "Go.", ".agents/skills/own/SKILL.md": skill("own") });
    const spy = vi.spyOn(process, "cwd").mockReturnValue(server);
    onTestFinished(() => spy.mockRestore());
    const names = async (cwd) => (await agentIn({}, { userId: "ann", cwd })).commands.map(({ name }) => name);
    expect(await names(undefined)).toEqual(["drafts", "skills"]);
    expect(await names(server)).toEqual(["drafts", "skills", "own", "ours"]);
  });

  it.each([
    ["a BOM and CRLF", "\ufeff---\r\ndescription: x\r\n---\r\nCafé $ARGUMENTS\r\n"],
    ["UTF-16", Buffer.from("\ufeffCafé $ARGUMENTS\r\n", "utf16le")],
    ["frontmatter that is not YAML", "---\nargument-hint: [a] [b]\n---\nCafé $ARGUMENTS"],
  ])("works when saved with %s", async (_, content) => {
    const { type } = await agentIn({ ".claude/commands/Order.MD": content });
    expect(await type("/order now")).toMatch(/>\nCafé now\n</);
  });

  it("is found in subfolders and in the user's home, and gives way to a skill and to the project", async () => {
    const files = {
      ".claude/commands/git/commit.md": "COMMIT",
      ".claude/commands/both.md": "PROJECT",
      ".claude/commands/pdf.md": "FILE",
      ".claude/skills/pdf/SKILL.md": skill("pdf"),
    };
    const userFiles = { ".claude/commands/both.md": "USER", ".claude/commands/mine.md": "MINE" };
    const { type, notices } = await agentIn(files, { userFiles });

    const wanted = { "/git:commit": "COMMIT", "/commit": "COMMIT", "/both": "PROJECT", "/pdf": "BODY OF pdf" };
    for (const [line, text] of Object.entries(wanted)) expect(await type(line)).toContain(text);
    expect(await type("/skills mine")).toContain("MINE");
    expect(notices).toEqual([expect.stringMatching(/pdf.md: \/pdf is already/), expect.stringMatching(/both.md/)]);
  });

  it("is not read when the project and user options are off", async () => {
    const files = { ".claude/commands/a.md": "A" };
    const { commands } = await agentIn(files, { userFiles: files, skills: { project: false, user: false } });
    expect(commands.map(({ name }) => name)).toEqual(["drafts", "skills"]);
  });

  it("is skipped with a notice if it is empty or hidden, and refused if it is hidden later", async () => {
    let hidden = "secret.md";
    const layers = [{ name: "rules", visible: (path) => !path.endsWith(hidden) }];
    const files = { ".claude/commands/empty.md": "", ".claude/commands/secret.md": "x", ".claude/commands/ok.md": "x" };
    const { agent, session, notices } = await agentIn(files, { layers });
    expect(notices).toEqual([
      expect.stringMatching(/empty.md: It has no/),
      expect.stringMatching(/secret.md: A layer/),
    ]);

    hidden = "ok.md";
    await expect(command(agent, "/ok")).rejects.toBeInstanceOf(ConfigError);
    expect(session.hasNote("command:ok")).toBe(false);
  });

  it("is read again each time", async () => {
    const { cwd, type } = await agentIn({ ".claude/commands/a.md": "OLD" });
    writeFileSync(join(cwd, ".claude/commands/a.md"), "NEW");
    expect(await type("/a")).toContain("NEW");
  });
});

describe("a skill", () => {
  const files = { ".claude/skills/tag/SKILL.md": skill("tag", "Tags", "Tag version $ARGUMENTS.") };

  it("has $ARGUMENTS filled in by its command, and explained by load_skill", async () => {
    const { agent, type, commands } = await agentIn(files);
    expect(await type("/tag 1.2")).toContain("Tag version 1.2.");
    expect((await agent.callTool("load_skill", { name: "tag" })).text).toContain("$ARGUMENTS stands for the task");
    expect(commands.find(({ name }) => name === "tag").unlisted).toBe(true);
  });

  it.each(["/skills nothing", "/drafts show nothing"])("%s is refused with a ConfigError", async (line) => {
    await expect(command((await agentIn(files)).agent, line)).rejects.toBeInstanceOf(ConfigError);
  });

  it("stays in history while other tool results are pruned", async () => {
    const logs = Array.from({ length: 12 }, (_, n) => [`${n}.log`, `log ${n} ${"word ".repeat(1500)}`]);
    const replies = [call("load_skill", { name: "long" }), ...logs.map(([path]) => call("read", { path })), "done"];
    const script = ({ tools }) => (tools ? replies.shift() : "A summary.");
    const long = skill("long", "x", `${"Take care. ".repeat(150)}THE MIDDLE STEP.${" Take care.".repeat(150)}`);
    const all = { ...Object.fromEntries(logs), ".claude/skills/long/SKILL.md": long };
    const { agent, model } = await agentIn(all, { script, window: 16_000 });
    await agent.run("go");

    expect(timesSent(model, "word word")).toBeLessThan(12 * 700);
    expect(timesSent(model, "THE MIDDLE STEP")).toBe(1);
  });

  it("makes the user's folders readable, but not a folder that the project links to", async () => {
    const { cwd, userHome, session } = await agentIn({ ".claude/x": "", "pack/x": "" }, { skills: { dirs: ["pack"] } });
    symlinkSync(userHome, join(cwd, ".claude/skills"));
    expect(session.readableFolders()).toEqual([
      join(cwd, "pack"),
      join(session.home, "skills"),
      join(userHome, ".agents/skills"),
      join(userHome, ".claude/skills"),
    ]);
  });
});
