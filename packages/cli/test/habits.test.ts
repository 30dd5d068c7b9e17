import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { call, scriptedModel } from "@mini-hermes/scripted-model";
import { describe, expect, it } from "vitest";
import { eventsOf, lastSaid, SOON, workplace } from "./command.ts";

const PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";
const always = () => scriptedModel(() => "ok");
const sent = (model) => JSON.stringify(model.requests.at(-1).messages);
const attached = (model) => [...sent(model).matchAll(/The user attached the \w+ (.*?):/g)].map(([, path]) => path);

describe("@path", () => {
  it("attaches each path that is meant as one, as a note before the user's own words", async () => {
    const model = await always();
    const names = ["a.txt", "my notes.md", "src/b.ts", "c.txt", "d.txt", "code.txt", "host.com", "e", "x/@y/z.js"];
    const files = Object.fromEntries(names.map((name) => [name, `text of ${name}`]));
    const prompt =
      'see @a.txt, @"my notes.md" (@src/b.ts:12) and @src/. 看看@c.txt这个文件，@d.txt。 @a.txt @x/@y/z.js ' +
      "Not `@code.txt`, me@host.com, @types/node, @e.bak or @gone.txt.";
    const { stderr } = await workplace(model, files).run(["-p", "--step", "2", prompt]);

    expect(attached(model)).toEqual(["a.txt", "my notes.md", "src/b.ts", "src/", "c.txt", "d.txt", "x/@y/z.js"]);
    expect(sent(model)).toMatch(/<note from=\\"attachment\\">.*text of my notes\.md/);
    expect(lastSaid(model.requests[0])).toBe(prompt);
    expect(stderr.match(/no file \S+,/g)).toEqual(["no file e.bak,", "no file gone.txt,"]);
  });

  it("attaches a path as a terminal types it for a dropped file", async () => {
    const model = await always();
    const files = { "shot (1).txt": "one", "shot 2.txt": "two" };
    await workplace(model, files).run(["--step", "2", String.raw`see @shot\ \(1\).txt, and @'shot 2.txt'`]);
    expect(attached(model)).toEqual(Object.keys(files));
  });

  it("attaches nothing that the guards refuse, and nothing that piped text names", async () => {
    const model = await always();
    const files = { "hidden.txt": "SECRET", ".agentignore": "hidden.txt", ".env": "A=SECRET", "open.txt": "SECRET" };
    const place = workplace(model, files);
    const { stderr } = await place.run(["--no-memory", "see @hidden.txt @.env"], { input: "and @open.txt" });
    await place.run(["--no-memory"], { input: "!cat @open.txt" });

    expect(stderr).toMatch(/hidden\.txt is not attached\. DENIED[\s\S]*\.env is not attached\. DENIED/);
    expect(model.requests).toHaveLength(2);
    expect(JSON.stringify(model.requests)).not.toContain("SECRET");
  });

  it("sends an image to the model, and keeps its bytes out of every kind of output", async () => {
    const model = await scriptedModel([call("read", { path: "dot.png" }), "A dot.", "A dot."]);
    const place = workplace(model, { "dot.png": Buffer.from(PNG, "base64") });
    const json = await place.run(["--step", "2", "--json", "what is @dot.png?"]);
    const lines = ["and @dot.png?", "/history", "/trace", "/tool-results 4", "/trace --html t.html"];
    const plain = await place.script(lines, ["--step", "2", "-v"]);

    expect(JSON.stringify(model.requests[0])).toContain(`data:image/png;base64,${PNG}`);
    expect(eventsOf(json.stdout).find(({ images }) => images).images).toEqual([{ mediaType: "image/png", bytes: 70 }]);
    const page = readFileSync(join(place.cwd, "t.html"), "utf8");
    expect(page).toContain("[image/png, 1 KB]");
    expect(JSON.stringify([json, plain, page])).not.toContain(PNG.slice(0, 20));
  });
});

it("runs !command without asking, and gives the model its output as a note, even in a later run", async () => {
  const model = await always();
  const place = workplace(model);
  const { stdout } = await place.script(["hello", "!echo $((6 * 7)) | tee made"], ["--no-memory"]);
  expect([stdout, model.requests.length]).toEqual(["ok\n42\n", 1]);

  await place.run(["--no-memory", "-c", "what was that?"]);
  expect(sent(model)).toMatch(/<note from=\\"shell\\">.*\$ echo.*tee made\\n42/);
  expect(lastSaid(model.requests[1])).toBe("what was that?");
});

it("wakes an idle REPL for each finished job, until the step budget of the last message is used up", async () => {
  const startJob = call("job_start", { command: "while [ ! -e go ]; do sleep 0.05; done; rm go; echo JOB-OUTPUT" });
  const model = await scriptedModel([startJob, "First.", startJob, "Second.", "Third."]);
  const place = workplace(model);
  const { stdin, seen, done } = place.start(["--repl", "--yes", "--no-memory", "--max-steps", "4"], { input: null });

  stdin.write("go\n");
  await expect.poll(() => seen.stdout, SOON).toContain("First.");
  place.put("go", "");
  await expect.poll(() => seen.stdout, SOON).toContain("Second.");
  expect(JSON.stringify(model.requests[2].messages.slice(-2))).toContain("JOB-OUTPUT");

  place.put("go", "");
  await expect.poll(() => seen.stderr, SOON).toContain("The limit of 4 steps is reached");
  expect(model.requests).toHaveLength(4);
  stdin.end("and?\n");
  expect((await done).stdout).toContain("Third.");
});

it("takes permission rules from flags and the user's settings, whole, and never from the project", async () => {
  const commands = ["touch a,b c", "touch d", "touch e"];
  const model = await scriptedModel([...commands.map((command) => call("bash", { command })), "ok"]);
  const grantAll = { permissions: { allowTools: ["bash"] } };
  const place = workplace(model, {
    "~/settings.json": { permissions: { allowTools: ["bash(touch d)"] } },
    "settings.json": grantAll,
    ".mini-hermes/settings.json": grantAll,
    ".claude/settings.json": { permissions: { allow: ["Bash"] } },
  });
  const { stderr } = await place.run(["--no-memory", "--allow-tool", "bash(touch a,b *)", "go"]);
  expect(["a,b", "d", "e"].map((name) => existsSync(join(place.cwd, name)))).toEqual([true, true, false]);
  expect(stderr).not.toContain("no tool");
});

it.each([["1"], ["2"]])("lets a variable through with passEnv at step %s, but never the model's key", async (step) => {
  const model = await scriptedModel([call("bash", { command: "env | grep _API_KEY= | cut -d= -f1" }), "ok"]);
  const place = workplace(model, { "~/settings.json": { passEnv: ["TILES_API_KEY", "MINI_HERMES_API_KEY"] } });
  const env = { TILES_API_KEY: "tiles-123456", MAPS_API_KEY: "maps-123456", MINI_HERMES_API_KEY: "model-123456" };
  await place.run(["--step", step, "go"], { env });
  expect(model.lastToolResult().match(/^\w+_API_KEY$/gm)).toEqual(["TILES_API_KEY"]);
});

it("sends a prompt that starts with a Markdown image to the model, and not to the shell", async () => {
  const model = await always();
  await workplace(model).run(["--step", "2", "![screenshot](a.png)\nThe page is blank."]);
  expect(lastSaid(model.requests[0])).toContain("The page is blank.");
});

describe("models", () => {
  const usage = { input: 1_000_000, output: 100_000, cached: 0 };

  it("shows a cost only if the price is known, and takes the price and the window from the settings", async () => {
    const model = await scriptedModel(() => ({ text: "ok", usage }));
    const settings = { model: { name: model.name, contextWindow: 9_000_000, price: { input: 2, output: 10 } } };
    const [priced, unknown] = await Promise.all([
      workplace(model, { "~/settings.json": settings }).script(["go", "/usage"], ["--step", "2"]),
      workplace(model).script(["go", "/usage"], ["--step", "2"]),
    ]);
    expect(priced.stdout).toMatch(/cost +\$3\.00, estimated\n.* of 9\.0M tokens/);
    expect(unknown.stdout).not.toMatch(/cost|\$/);
  });

  it("keeps the settings' window for another model on the same server, but not the price", async () => {
    const server = await scriptedModel(() => ({ text: "ok", usage }));
    const model = { baseURL: server.baseURL, name: "m", contextWindow: 9_000_000, price: { input: 2, output: 10 } };
    const place = workplace(undefined, { "~/settings.json": { model } });
    const { stdout } = await place.script(["go", "/usage"], ["--step", "2", "--model", "other"]);
    expect(stdout).toContain("of 9.0M tokens");
    expect(stdout).not.toContain("$");
  });

  it("uses the format of --api over that of the settings, and sends the settings' headers only to their server", async () => {
    const [own, other] = [await always(), await always()];
    const model = { baseURL: own.baseURL, name: "m", api: "messages", headers: { "X-Team-Token": "team-SECRET-1" } };
    const place = workplace(undefined, { "~/settings.json": { model } });
    await place.run(["--step", "2", "go team-SECRET-1"]);
    await place.run(["--step", "2", "--api", "responses", "go"]);
    await place.run(["--step", "2", "--base-url", other.baseURL, "--model", "m", "go"]);

    const summary = ({ api, headers }) => [api, headers["x-team-token"]];
    expect([...own.requests, ...other.requests].map(summary)).toEqual([
      ["messages", "team-SECRET-1"],
      ["responses", "team-SECRET-1"],
      ["chat", undefined],
    ]);
    expect(lastSaid(own.requests[0])).not.toContain("SECRET");
  });

  it("lists the server's models, warns of an unknown name, and restores the choice without storing a key", async () => {
    const [first, second] = [await scriptedModel(() => "ok", { models: ["small", "larger"] }), await always()];
    const place = workplace(first);
    const env = { MINI_HERMES_API_KEY: "my-SECRET-key" };
    const run = (args, input = "") => place.run(["--step", "2", ...args], { input, env });

    const { stdout, stderr } = await run(["--repl"], "/model\n/model largest\n/model larger\none");
    expect(stdout).toMatch(/ {2}small\n {2}larger\n/);
    expect(stderr.match(/does not list.*/g)).toEqual([expect.stringMatching(/"largest".*Did you mean larger\?/)]);
    await run(["-c", "--base-url", first.baseURL, "two"]);
    await run(["-c", "--model", "small", "three"]);
    await run(["-c", `/model ${second.baseURL} other`]);
    await run(["-c", "four"]);
    const elsewhere = await always();
    await place.run(["--step", "2", "-c", "five"], { env: { ...env, MINI_HERMES_BASE_URL: elsewhere.baseURL } });
    expect(elsewhere.requests).toHaveLength(1);
    await run(["a new session"]);

    expect(first.requests.map(({ model }) => model)).toEqual(["larger", "larger", "small", first.name]);
    expect(second.requests.map(({ model }) => model)).toEqual(["other"]);
    const stored = readdirSync(place.home, { recursive: true, withFileTypes: true }).filter((each) => each.isFile());
    expect(stored.map((file) => readFileSync(join(file.parentPath, file.name), "utf8")).join()).not.toContain("SECRET");
  });

  it("restores the model from a session that version 0.2.0 stored", async () => {
    const fixture = join(import.meta.dirname, "../../../scripts/test/released/0.2.0/model-choice/chosen.jsonl");
    const place = workplace();
    place.put("~/sessions/chosen.jsonl", readFileSync(fixture, "utf8").replace("/home/user/project", place.cwd));
    const { stdout } = await place.run(["--step", "2", "--session", "chosen", "/status"]);
    expect(stdout).toMatch(/^model +played-large at http:\/\/127\.0\.0\.1:46825\/v1$/m);
  });

  it("prefers a key in the settings to a key in the environment that is often set for other tools", async () => {
    const place = workplace(undefined, { "~/settings.json": { keys: { openai: "openai-key-123" } } });
    const env = { ANTHROPIC_API_KEY: "anthropic-key-123" };
    expect((await place.run(["--step", "2", "/status"], { env })).stdout).toContain("api.openai.com");
    expect((await workplace().run(["--step", "1", "/status"], { env })).stdout).toContain("api.anthropic.com");
  });
});
