/** What only a real process shows: signals, pipes, locks and start-up. */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { call, scriptedModel } from "@mini-hermes/scripted-model";
import { describe, expect, it } from "vitest";
import { eventsOf, lastSaid, SOON, workplace } from "./command.ts";
import { bin, clone, isRunning, start } from "./process.ts";

const echo = () => scriptedModel((request) => `Heard ${lastSaid(request).slice(0, 20)}`);
const said = (request) => request.messages.filter(({ role }) => role === "user").map(({ content }) => content);
const STEP_2 = ["--step", "2"];

describe("stopping", () => {
  it.each([
    ["SIGINT", 130],
    ["SIGTERM", 143],
    ["SIGHUP", 129],
  ])("%s stops the shell, and leaves a session that resumes", async (signal, expectedCode) => {
    const model = await scriptedModel([call("bash", { command: "echo $$; exec sleep 60" }), "Back."]);
    const place = workplace(model);
    const { child, seen, done } = start(place, ["--json", "--yes", "--session", "s", "go"]);
    await expect.poll(() => seen.stdout, SOON).toMatch(/tool_progress.*\n/);
    child.kill(signal);
    const { code, stdout } = await done;

    expect(code).toBe(expectedCode);
    const events = eventsOf(stdout);
    expect(events.at(-1)).toMatchObject({ type: "result", stopReason: "interrupted", sessionId: "s" });
    const pid = Number(events.find(({ type }) => type === "tool_progress").line);
    await expect.poll(() => isRunning(pid), SOON).toBe(false);
    expect((await place.run(["--session", "s", "again?"])).stdout).toBe("Back.\n");
  });

  it("stops quietly when the reader of stdout goes away", async () => {
    const model = await scriptedModel([call("bash", { command: "while :; do echo x; sleep 0.05; done" })]);
    const { child, seen, done } = start(workplace(model), ["--json", "--yes", "go"]);
    await expect.poll(() => seen.stdout, SOON).toContain("tool_progress");
    child.stdout.destroy();
    expect(await done).toMatchObject({ code: 141, stderr: "" });
  });

  it("does not wait for an MCP server that hangs at the start", async () => {
    const hang = "require('fs').writeFileSync('started', ''); process.stdin.resume()";
    const place = workplace(undefined, {
      "m.json": { mcpServers: { a: { command: process.execPath, args: ["-e", hang] } } },
    });
    const { child, done } = start(place, ["--json", "--mcp-config", "m.json", "go"]);
    await expect.poll(() => existsSync(join(place.cwd, "started")), SOON).toBe(true);
    child.kill("SIGINT");
    const { code, stdout } = await done;
    expect([code, eventsOf(stdout)]).toMatchObject([130, [{ type: "result", stopReason: "interrupted" }]]);
  });
});

describe("piped input", () => {
  it("is given up when it stays open and silent beside a prompt", async () => {
    const { stdout } = await start(workplace(await scriptedModel(["ok"])), ["go?"], { input: null }).done;
    expect(stdout).toBe("ok\n");
  });

  it("is waited for with -", async () => {
    const model = await scriptedModel(["ok"]);
    const { child, seen, done } = start(workplace(model), ["--json", "what?", "-"], { input: null });
    await expect.poll(() => seen.stdout, SOON).toContain('"open"');
    setTimeout(() => child.stdin.end("late"), 600);
    await done;
    expect(lastSaid(model.requests[0])).toContain("<stdin>\nlate");
  });
});

it("resumes the latest session, unless --new is given or another process holds it", async () => {
  const model = await echo();
  const place = workplace(model);
  await place.script(["one"], STEP_2);
  const holder = start(place, ["--repl", ...STEP_2], { input: null });
  holder.child.stdin.write("two\n");
  await expect.poll(() => holder.seen.stdout, SOON).toContain("Heard two");

  const second = await place.script(["three"], STEP_2);
  holder.child.stdin.end();
  await holder.done;
  await place.script(["four"], [...STEP_2, "--new"]);

  expect(second.stderr).toMatch(/is in use.*new session/);
  expect(model.requests.map(said)).toEqual([["one"], ["one", "two"], ["three"], ["four"]]);
});

describe("start-up", () => {
  it("loads nothing but the flag parser for --help", async () => {
    const entry = readFileSync(bin, "utf8");
    const chunks = [...entry.matchAll(/from "\.\/(.*)"/g)].map(([, name]) =>
      readFileSync(join(bin, "..", name), "utf8"),
    );
    const outside = [entry, ...chunks].join("\n").match(/(?<=from ")\/.*(?=")/g);
    expect(outside).toEqual([expect.stringContaining("commander")]);
    expect(await start(workplace(), ["--help"]).done).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("--skills-dir"),
    });
  });

  it("works where `pnpm agent` was typed, but not for a process that only inherits INIT_CWD", async () => {
    const place = workplace(undefined, { "marker.txt": "" });
    writeFileSync(join(clone, "pnpm-workspace.yaml"), "");
    const { agent } = JSON.parse(readFileSync(join(import.meta.dirname, "../../../package.json"), "utf8")).scripts;
    const ls = (npm_lifecycle_event) =>
      start(place, ["--step", "2", "ls"], {
        cwd: clone,
        env: { INIT_CWD: place.cwd, npm_lifecycle_event, npm_lifecycle_script: agent },
      }).done;

    const [typed, inherited] = await Promise.all([ls("agent"), ls("test")]);
    expect(typed.stdout).toBe("marker.txt\n");
    expect(inherited.stdout).toContain("pnpm-workspace.yaml");
  });
});

describe("--acp", () => {
  it("prints only the protocol on stdout, and exits when the editor closes stdin", async () => {
    const place = workplace(await scriptedModel([]), { ".agentignore": "^odd$" });
    const { child, seen, done } = start(place, ["--acp", "-v"], { input: null });
    const request = (id, method, params) =>
      child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
    request(1, "initialize", { protocolVersion: 1 });
    child.stdin.write("not json\n");
    request(2, "session/new", { cwd: place.cwd, mcpServers: [] });
    await expect.poll(() => seen.stdout, SOON).toContain("available_commands_update");
    child.stdin.end();

    const { code, stdout } = await done;
    expect(code).toBe(0);
    expect(eventsOf(stdout).every(({ jsonrpc }) => jsonrpc === "2.0")).toBe(true);
    expect(stdout).toMatch(/"id":2,"result".*\n.*session\/update.*matches nothing/);
  });

  // TEST_ACPX is the shell command that starts acpx, a client by other authors. It needs Node 22.
  it.skipIf(!process.env.TEST_ACPX)("does a task for acpx", async () => {
    const model = await scriptedModel([call("bash", { command: "touch made" }), "All done."]);
    const place = workplace(model);
    const agent = `${process.execPath} ${bin} --acp --no-memory`;
    const argv = ["sh", "-c", `${process.env.TEST_ACPX} "$@"`, "sh"];
    const args = ["--agent", agent, "--approve-all", "--format", "json", "exec", "go"];
    const { code, stdout, stderr } = await start(place, args, { argv }).done;

    expect(code, stderr).toBe(0);
    expect(stdout).toMatch(/session\/request_permission.*"completed".*done.*"end_turn"/s);
    expect(existsSync(join(place.cwd, "made"))).toBe(true);
  });
});
