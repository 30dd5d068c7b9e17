import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { call, scriptedModel } from "@mini-hermes/scripted-model";
import { expect, it } from "vitest";
import { lastSaid, workplace } from "./command.ts";

const echo = () => scriptedModel((request) => `Heard ${lastSaid(request).slice(0, 20)}`);
const said = (request) => request.messages.filter(({ role }) => role === "user").map(({ content }) => content);
const STEP_2 = ["--step", "2"];

it("lists, renames, switches and deletes sessions", async () => {
  const model = await echo();
  const lines = [
    "one",
    "/rename Red\x1b[31m title",
    "/new",
    "two",
    "/list",
    "/switch 2",
    "three",
    "/delete 1",
    "/sessions",
  ];
  const { stdout } = await workplace(model).script(lines, STEP_2);

  expect(stdout).toMatch(/\* 1 .* two\n {2}2 .* Red.*title\n/);
  expect(said(model.requests[2])).toEqual(["one", "three"]);
  // "three" made its session the latest, but 1 still means what the list showed.
  expect(stdout).toMatch(/Deleted session \w+\.\n\* 1 .* Red.*title\n$/);
  expect(stdout).not.toContain("\x1b");
});

it("forks at a number of /history, retries, resets, and shows the lineage", async () => {
  const model = await echo();
  const lines = ["one", "two", "/history", "/fork 2", "other", "/retry", "/reset", "fresh", "/lineage", "/usage"];
  const { stdout } = await workplace(model).script(lines, STEP_2);

  expect(stdout).toMatch(/2 +assistant +Heard one\n3 +user +two/);
  expect(model.requests.slice(2).map(said)).toEqual([["one", "other"], ["one", "other"], ["fresh"]]);
  expect(stdout).toMatch(/first.*\n.*fork of.*\n.*retry of.*\n\* .*reset of.*\ninput +[\d,]+ tokens/);
});

it("switches the model in mid-session, and keeps it when the switch fails", async () => {
  const [first, second] = [await echo(), await echo()];
  const lines = ["one", "/model openai", "/model larger", "two", `/model ${second.baseURL} other`, "three"];
  const { stderr } = await workplace(first).script(lines, STEP_2);

  expect(stderr).toContain("OPENAI_API_KEY");
  expect(first.requests.map(({ model }) => model)).toEqual([first.name, "larger"]);
  expect([second.requests[0].model, said(second.requests[0])]).toEqual(["other", ["one", "two", "three"]]);
});

it("survives a failed turn and a mistyped command, and sends a path as a message", async () => {
  const model = await scriptedModel([{ status: 402 }, "Fine."]);
  const { code, stdout, stderr } = await workplace(model).script(["one", "/histroy", "/fork x", "/etc/hosts?"], STEP_2);
  expect({ code, stdout }).toEqual({ code: 0, stdout: "Fine.\n" });
  expect(stderr).toMatch(/Why: .*\nWhat to do: .*\n.*Did you mean \/history\?\nUse: \/fork/);
});

it("answers a command's wrong arguments with what to type, and changes nothing", async () => {
  const model = await echo();
  const ofLayers = ["/background status 9", "/mcp x", "/undo x", "/jobs x y z"];
  const own = ["/reset the database", "/tool nope", "/tool read", "/model ollama"];
  const { stderr } = await workplace(model).script(["one", ...ofLayers, ...own, "two"], ["--no-memory"]);

  expect(stderr).not.toContain("unexpected");
  expect(stderr).toMatch(/^There is no background agent 9.*\nUse \/mcp.*\n\/undo takes.*\nUse \/jobs/m);
  expect(stderr).toMatch(/takes no arguments.*\n.*no tool "nope".*\nUse: read <path>.*\n.*\/model ollama <name>/);
  expect(said(model.requests[1])).toEqual([expect.stringMatching(/^<note from="context">/), "one", "two"]);
});

it("marks a command that failed, and keeps the lines of an error apart", async () => {
  const model = await scriptedModel([
    call("bash", { command: "exit 3" }),
    call("bash", { command: "sleep 9", timeout: 1 }),
    call("run_tests"),
    call("edit", { path: "a.txt", old_text: "const b = 7;", new_text: "" }),
    "Done.",
  ]);
  const files = {
    "a.txt": "const a = 1;\nconst b = 2;\n",
    "~/settings.json": { codingTools: { testCommand: "false" } },
  };
  const { stderr } = await workplace(model, files).run(["--yes", "--no-memory", "go"]);

  expect(stderr.match(/^[✓✗] \w+/gm)).toEqual(["✗ bash", "✗ bash", "✗ run_tests", "✗ edit"]);
  expect(stderr).toMatch(/const a = 1;\n.*const b = 2;/);
});

it("says so when a permission names no tool", async () => {
  const place = workplace(undefined, { "~/settings.json": { permissions: { askTools: ["edti", "mcp__a__b"] } } });
  const { stderr } = await place.run(["--ask-tool", "wirte", "--allow-tool", "bash", "--no-memory", "/tips"]);
  expect(stderr.match(/no tool "\w+"/g)).toEqual(['no tool "wirte"', 'no tool "edti"']);
});

it("generates /help without the skills, whose names lose to the command's own", async () => {
  const skill = (name) => `---\nname: ${name}\ndescription: A skill.\n---\nBody of ${name}.`;
  const model = await echo();
  const place = workplace(model, { "pack/status/SKILL.md": skill("status"), "pack/tdd/SKILL.md": skill("tdd") });
  const { stdout } = await place.script(["/help", "/status", "/tdd go"], ["--skills-dir", "pack"]);

  for (const name of ["tips", "compress", "skills", "plan", "ignore", "memory", "undo", "background", "mcp"]) {
    expect(stdout).toMatch(new RegExp(`^  /${name} `, "m"));
  }
  expect(stdout).not.toContain("/tdd");
  expect(stdout).toMatch(/^git +not a repository/m);
  expect(JSON.stringify(model.requests[0])).toContain("Body of tdd.");
});

it("calls a tool with values in order, by name, or as JSON", async () => {
  const place = workplace(undefined, { "a.txt": "1\n2\n3\n" });
  const lines = [
    "/tool head a.txt 1",
    '/tool write content="two words" path=b.txt',
    '/tool read {"path": "b.txt"}',
    "/tool bash echo 'a  b' | tr a c",
    "/tool calculate 6 * 7",
    "/tool grep a b c d e f g h",
  ];
  const { stdout, stderr } = await place.script(lines, ["--yes"]);
  expect(stdout).toMatch(/^1\n\[More[\s\S]*\ntwo words\nc {2}b\n42\n$/);
  expect(stderr).toContain("Use: grep <pattern>");
});

it("shows the last turn's steps and results, and writes a page in which all text stays text", async () => {
  const attack = '</pre></title><script>alert(1)</script><img src="x" onerror="alert(2)">';
  const model = await scriptedModel([
    { reasoning: attack, calls: [call("read", { path: "a.txt" }), call("ls", { path: attack })] },
    attack,
  ]);
  const place = workplace(model, { "a.txt": attack });
  const lines = [attack, "/trace", "/tool-results 3", "/trace --html t.html", "/trace --html a.txt"];
  const { stdout, stderr } = await place.script(lines, STEP_2);

  expect(stdout).toMatch(/step 1 .*s · .* out\n +call +read a\.txt \(.*\n +result [\s\S]*step 2/);
  expect(stdout).toContain(`── 3: read a.txt\n${attack}`);
  const page = readFileSync(join(place.cwd, "t.html"), "utf8");
  expect(page).not.toMatch(/<script|<img|https?:/);
  expect(page.match(/&#60;script&#62;/g).length).toBeGreaterThanOrEqual(5);
  expect(statSync(join(place.cwd, "t.html")).mode & 0o777).toBe(0o600);
  expect(stderr).toContain("a.txt exists");
});

it("compresses on request, and the page still holds what was taken out", async () => {
  const model = await scriptedModel((request) => (request.tools ? "word ".repeat(500) : "Goal: count."));
  const place = workplace(model);
  const { stderr } = await place.script(
    ["first words", "b", "c", "d", "e", "/compress", "/trace --html t.html"],
    STEP_2,
  );
  expect(stderr).toContain("Compressed the history");
  expect(readFileSync(join(place.cwd, "t.html"), "utf8")).toMatch(
    /<p>first words[\s\S]*compressed here[\s\S]*Goal: count/,
  );
});

it("takes /compact for /compress, and gives its focus to the summary", async () => {
  const model = await scriptedModel((request) => (request.tools ? "word ".repeat(500) : "Goal: count."));
  const { stderr } = await workplace(model).script(["a", "b", "c", "d", "e", "/compact the parser's API"], STEP_2);
  expect(stderr).toContain("Compressed the history");
  expect(JSON.stringify(model.requests.at(-1).messages)).toContain("the parser's API");
});

it("runs the user's own !command in plan mode, but not on a hidden file", async () => {
  const place = workplace(undefined, { ".agentignore": "key", key: "CANARY" });
  const { stdout, stderr } = await place.script(["!echo $((6 * 7))", "!cat key"], ["--plan", "--no-memory"]);
  expect(stdout).toBe("42\n");
  expect(stderr).toMatch(/DENIED.*the rule "key"/);
});

it("has every flag and command in its reference page", async () => {
  const reference = readFileSync(join(import.meta.dirname, "../../../docs/reference/cli.md"), "utf8");
  const place = workplace();
  const [flags, commands] = await Promise.all([place.run(["--help"]), place.run(["/help"])]);
  const names = [...flags.stdout.match(/--[a-z-]+/g), ...commands.stdout.match(/(?<=^ {2})\/[a-z-]+/gm)];
  expect(names.length).toBeGreaterThan(60);
  expect(names.filter((name) => !reference.includes(`\`${name}`))).toEqual([]);
});
