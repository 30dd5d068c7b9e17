import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { call, scriptedModel } from "@mini-hermes/scripted-model";
import { describe, expect, it } from "vitest";
import { lastSaid, SOON, workplace } from "./command.ts";
import { isRunning, start } from "./process.ts";
import { hasTmux, terminal } from "./terminal.ts";

const READY = /% full/;
const IDLE = /\n\n─+\n.*\n─+\n.*% full.*$/;

async function repl(script, { args = "", files = {}, ...options } = {}) {
  const model = await scriptedModel(script);
  const place = workplace(model, files);
  const tty = terminal(place, `--no-memory ${args}`, options);
  await tty.shows(READY);
  return { model, place, tty, has: (name) => existsSync(join(place.cwd, name)) };
}

describe.skipIf(!hasTmux)("in a real terminal (needs tmux)", () => {
  it("draws Markdown, a coloured diff and the tokens used, and gives the terminal back", async () => {
    const edit = call("edit", { path: "a.txt", old_text: "one", new_text: "two" });
    const { tty } = await repl([edit, { text: "Dropped", end: "cut" }, "It is **done**."], {
      files: { "a.txt": "one\n" },
    });
    tty.send("go");
    await tty.shows(/It is done\.[\s\S]*% cached/);

    expect(tty.screen("-e")).toContain("\x1b[32m+two");
    expect(tty.screen()).not.toContain("Dropped");
    tty.press("C-d");
    await tty.shows(/It is done\.\s+EXIT 0\n icanon/);
  });

  it("takes pasted lines for one message, and runs none of them", async () => {
    const { model, tty } = await repl(["First.", "Second."]);
    tty.paste("one\n/exit\n\tthree");
    await tty.shows("three");
    expect(model.requests).toEqual([]);
    tty.press("Enter");
    await tty.shows("First.");
    tty.paste("/exit\ntwo");
    tty.press("Enter");
    await tty.shows("Second.");
    expect(model.requests.map(lastSaid)).toEqual(["one\n/exit\n\tthree", "/exit\ntwo"]);
  });

  it("wraps wide characters by their width, and deletes a whole one", async () => {
    const { model, tty } = await repl(["ok"], { width: 40 });
    tty.type("漢".repeat(30));
    tty.press("BSpace");
    await tty.shows(/ 漢{19}\n 漢{10}\n/);
    tty.press("Enter");
    await tty.shows("\nok");
    expect(lastSaid(model.requests[0])).toBe("漢".repeat(29));
  });

  it("stops the turn, a child agent and its process on Ctrl-C, and stays open", async () => {
    const script = [
      call("delegate", { tasks: ["wait"] }),
      call("bash", { command: "echo pid $$; exec sleep 60" }),
      "Here.",
    ];
    const { model, tty } = await repl(script, { args: "--yes" });
    tty.send("go");
    await tty.shows(/pid \d+/);
    const pid = Number(tty.screen().match(/pid (\d+)/)[1]);
    tty.press("C-c");
    await tty.shows("Interrupted.");
    await expect.poll(() => isRunning(pid), SOON).toBe(false);
    tty.send("there?");
    await tty.shows("Here.");
    expect(model.refusals).toEqual([]);
  });

  it("redirects a turn with a message, but not with /status or a typo", async () => {
    const { model, tty } = await repl([{ text: "Going north", end: "stall" }, "Going south."]);
    tty.send("north");
    await tty.shows("Going north");
    tty.send("/status");
    tty.send("/nope");
    await tty.shows(/not a repository[\s\S]*no command \/nope/);
    expect(tty.screen()).not.toContain("Interrupted");
    tty.send("south");
    await tty.shows(/Going north\s+Interrupted\.\s+› south\s+Going south\./);
    // The first user message is the note with the date.
    expect(model.requests[1].messages.map(({ role }) => role)).toEqual(["system", "user", "user", "assistant", "user"]);
  });

  it("queues a message on Ctrl-Q until the turn ends, while Enter still redirects", async () => {
    const { model, tty } = await repl([{ text: "Going north", end: "stall" }, "Going south.", "Resting.", "Home."]);
    tty.send("north");
    await tty.shows("Going north");
    tty.press("rest", "C-q", "back", "C-q");
    await tty.shows(/Waiting: rest\nWaiting: back/);
    expect(tty.screen()).not.toContain("Interrupted");
    tty.send("south");
    await tty.shows(/› south\s+Going south\.\s+› rest\s+Resting\.\s+› back\s+Home\./);
    expect(model.requests.map(lastSaid)).toEqual(["north", "south", "rest", "back"]);
  });

  it("picks a session with /resume, and keeps a draft while the terminal is too narrow for it", async () => {
    const model = await scriptedModel(["One.", "Two.", "Back."]);
    const place = workplace(model);
    // These ids look like numbers of the list, where the sessions are in the other order.
    await start(place, ["--no-memory", "--session", "1", "first task"]).done;
    await start(place, ["--no-memory", "--session", "2", "second task"]).done;
    const tty = terminal(place, "--no-memory --new");
    await tty.shows(READY);
    tty.send("/resume");
    await tty.shows(/Resume which session\?\n +1 .* second task\n +2 .* first task/);
    await tty.answer("2");
    await tty.shows(/› first task\s+One\./);

    tty.type("你好世界");
    await tty.shows("你好世界");
    for (const width of ["3", "1"]) {
      tty.tmux("resize-window", "-x", width);
      await tty.shows(width === "3" ? /^──…$/m : /^…$/m);
    }
    tty.tmux("resize-window", "-x", "80");
    tty.press("Enter");
    await tty.shows("Back.");
    expect(JSON.stringify(model.requests[2].messages)).toMatch(/first task.*"你好世界"/);
  });

  it("answers during a slow command, and leaves on /exit", async () => {
    const { model, tty } = await repl([], { args: "--yes" });
    tty.send("/tool bash echo $((6 * 7)); sleep 600");
    await tty.shows("  42");
    tty.send("/usage");
    tty.send("/new");
    await tty.shows(/context +about[\s\S]*when the command before it ends/);
    tty.send("/exit");
    await tty.shows("EXIT 0");
    expect(tty.screen()).toContain("Dropped before it started: /new");
    expect(model.requests).toEqual([]);
  });

  it("loses none of several messages that are sent in a row", async () => {
    const { model, tty } = await repl((request) => (/gamma/.test(lastSaid(request)) ? "Heard." : { delay: 60_000 }));
    tty.press("alpha", "Enter", "beta", "Enter", "gamma", "Enter");
    await tty.shows("Heard.");
    expect(JSON.stringify(model.requests.at(-1).messages)).toMatch(/alpha.*beta.*gamma/);
  });

  it("keeps rows apart on a narrow screen, and recalls the last answer past a note", async () => {
    const write = call("write", { path: "a.txt", content: "a" });
    const { place, tty } = await repl([write, "The file is written, as you asked."], { width: 40 });
    tty.send("go");
    await tty.shows("as you asked");
    tty.send("/undo --yes");
    await tty.shows("Rolled back");
    tty.press("C-d");
    await tty.shows("EXIT 0");

    const again = terminal(place, "--no-memory", { width: 40 });
    await again.shows(/› go\s+The file is written/);
    again.send("/history");
    await again.shows(/\n5 +assistant\n {4}The file is .*\n6 +note \(checkpoints\)\n {4}The user/);
  });

  it("keeps the keyboard from a command that reads it", async () => {
    const { model, tty } = await repl([call("bash", { command: "cat; read x </dev/tty; echo got $x" }), "Over."], {
      args: "--yes",
    });
    tty.send("go");
    tty.type("private");
    await tty.shows(/Over\.[\s\S]*─\n private/);
    expect(model.lastToolResult()).toMatch(/got\s*$/m);
  });

  it("shows the whole command, and takes no answer from keys typed ahead", async () => {
    const command = `touch made # \x1b]0;hidden\x07 ${"long ".repeat(60)}\u202eend`;
    const { tty, has } = await repl([{ calls: [call("bash", { command })], delay: 300 }, "Made."], { width: 40 });
    tty.send("go");
    // Typing goes on from before the question until after it. An Enter before it would send a message.
    while (!tty.screen().includes("Allow")) await sleep(20);
    tty.press("a", "y", "Enter", "y", "Enter");
    await sleep(600);
    tty.press("Enter");
    await sleep(300);

    expect(has("made")).toBe(false);
    expect(tty.screen()).toMatch(/\\u\{1b\}\]0;hidden\\u\{7\}\s+(long\s+){60}\\u\{202e\}end/);
    tty.send("yes");
    await tty.shows(/Made\.[\s\S]*─\n a/);
    expect(has("made")).toBe(true);
  });

  it("lets a running command finish before a new message redirects the turn", async () => {
    const command = "echo started; while [ ! -e go ]; do sleep 0.05; done; echo $((6 * 7))";
    const { model, place, tty } = await repl([call("bash", { command }), "Redirected."], { args: "--yes" });
    tty.send("install");
    await tty.shows(/\n {2}started/);
    tty.send("then lint");
    await tty.shows("Waiting: then lint");
    place.put("go", "");
    await tty.shows("Redirected.");
    expect([model.lastToolResult(), lastSaid(model.requests[1])]).toEqual(["started\n42", "then lint"]);
  });

  it("runs /status during a question, passes on the reason for a no, and keeps an always", async () => {
    const touch = (name) => call("bash", { command: `touch ${name}` });
    const { model, tty, has } = await repl([touch("a"), touch("b"), touch("b"), "Touched."]);
    tty.send("go");
    await tty.shows("Allow it?");
    await sleep(600);
    tty.type("/statu");
    await sleep(600);
    tty.send("s");
    await tty.shows(/› \/status\n[\s\S]*Allow it\?/);
    await sleep(600);
    tty.send("no, use b");
    await tty.shows(/\$ touch b[\s\S]*Always, in this project/);
    expect(model.lastToolResult()).toMatch(/^DENIED.*use b/s);
    await tty.answer("a");
    await tty.shows("Touched.");
    expect([has("a"), has("b")]).toEqual([false, true]);
    tty.send("/permissions");
    await tty.shows(/› \/permissions[\s\S]*bash\(touch /);
  });

  it("completes an @path, shows a diff before an edit and the whole to-do list, and colours code", async () => {
    const items = ["one", "two", "three", "four", "five", "six"].map((text) => ({ text, status: "done" }));
    const edit = call("edit", { path: "src/parser.ts", old_text: "old", new_text: "new" });
    const { model, tty } = await repl([call("todo", { items }), edit, "```ts\nconst a = 1 < 2;\n```"], {
      args: "--ask-tool edit",
      files: { "src/parser.ts": "old\n" },
    });
    tty.type("fix @pars");
    await tty.shows("→ src/parser.ts");
    tty.press("Tab");
    await tty.shows(" fix @src/parser.ts");
    tty.press("Enter");
    await tty.shows(/\[x\] six[\s\S]*-old\n +\+new\n[\s\S]*Allow it/);
    expect(JSON.stringify(model.requests[0])).toContain("attached the file src/parser.ts");
    await tty.answer("y");
    await expect.poll(() => tty.screen("-e"), SOON).toContain("\x1b[35mconst");
    expect(tty.screen()).toContain("const a = 1 < 2;");
  });

  it("removes an answer that a layer sent back, and the text of a turn that failed", async () => {
    const todo = call("todo", { items: [{ text: "Test", status: "pending" }] });
    const { tty } = await repl([todo, "Too early.", "Really done.", { text: "Half", end: "cut" }], {
      files: { "~/settings.json": { retry: { retries: 0 } } },
    });
    tty.send("go");
    await tty.shows("Really done.");
    await tty.shows(IDLE);
    tty.send("again");
    await tty.shows("What to do");
    expect(tty.screen()).not.toMatch(/Too early|Half/);
  });

  it("wakes when a background job finishes", async () => {
    const job = call("job_start", { command: "while [ ! -e go ]; do sleep 0.05; done" });
    const { place, tty } = await repl([job, "Started it.", "It has finished."], { args: "--yes" });
    tty.send("build");
    await tty.shows("Started it.");
    place.put("go", "");
    await tty.shows("It has finished.");
  });

  it("sends a plan back with a comment, then opens it in an editor and approves it", async () => {
    const path = (request) => JSON.stringify(request.messages).match(/\/[\w/.-]+plan-1\.md/)[0];
    const leave = call("exit_plan_mode");
    const script = [(request) => call("write", { path: path(request), content: "Step one." }), leave, leave, "On it."];
    const { model, tty } = await repl(script, { args: "--plan", env: { EDITOR: "echo Edited by me >" } });
    await tty.shows(/plan mode · /);
    tty.send("go");
    await tty.shows(/Step one\.[\s\S]*Approve this plan/);
    await tty.answer("c");
    await tty.shows("What should change?");
    tty.send("Shorter");
    await tty.shows(/Shorter[\s\S]*Approve this plan/);
    await tty.answer("e");
    await tty.shows("as you saved it");
    await tty.answer("y");
    await tty.shows("On it.");
    expect(JSON.stringify(model.requests.at(-1))).toMatch(/The user says: Shorter.*Edited by me/);
  });

  it("asks before it starts a project's MCP servers, even with --yes", async () => {
    const place = workplace(await scriptedModel([]), {
      ".mcp.json": { mcpServers: { a: { command: "touch", args: ["ran"] } } },
    });
    const tty = terminal(place, "--yes");
    await tty.shows(/touch.*ran[\s\S]*Trust this file/);
    tty.press("Escape");
    await tty.shows(READY);
    expect(existsSync(join(place.cwd, "ran"))).toBe(false);
  });

  it("completes commands and paths, and recalls input from an earlier run with its keys masked", async () => {
    const env = { MINI_HERMES_API_KEY: "my-secret-key-123" };
    const { place, tty } = await repl(["ok"], { env, files: { "notes.txt": "" } });
    tty.type("/lin");
    await tty.shows("→ lineage");
    tty.press("Tab");
    await tty.shows(" /lineage");
    tty.press("C-c");
    tty.type("my-secret-key-123 not");
    tty.press("Tab");
    await tty.shows("123 notes.txt");
    tty.press("Enter");
    await tty.shows(/\nok[\s\S]*out$/);
    await tty.shows(IDLE);
    tty.press("C-c", "C-c");
    await tty.shows("EXIT 0");

    const file = join(place.home, "history.jsonl");
    expect(JSON.parse(readFileSync(file, "utf8"))).toMatchObject({
      version: 1,
      text: expect.stringMatching(/^\[masked/),
    });
    expect(statSync(file).mode & 0o777).toBe(0o600);
    const again = terminal(place);
    await again.shows(/Resumed session[\s\S]*\nok[\s\S]*% full/);
    again.press("Up");
    await again.shows(/─\n \[masked key \w+\] notes\.txt/);
  });

  it("lets no text drive the terminal, and has no colour under NO_COLOR", async () => {
    const text = "a\x1b]2;owned\x07\x1b[2Jb &#27;[31m [label](http://example.test/x) `code`";
    const { tty } = await repl([call("read", { path: "a.txt" }), text], {
      env: { NO_COLOR: "1" },
      files: { "a.txt": `${text} ${"x".repeat(300)}` },
    });
    tty.send("go");
    await tty.shows(/› go[\s\S]*\nab .*label \(http:\/\/example\.test\/x\) code/);
    expect(tty.tmux("display", "-p", "#{pane_title}")).not.toContain("owned");
    expect(tty.screen("-e").split("\x1b[").slice(1).join("\n")).not.toMatch(/^(\d+;)*[349][0-8][;m]/m);
  });

  it("ends, and releases its session, when the terminal is closed", async () => {
    const { place, tty } = await repl([call("bash", { command: "echo pid $$; exec sleep 60" })], { args: "--yes" });
    tty.send("go");
    await tty.shows(/pid \d+/);
    const shell = Number(tty.screen().match(/pid (\d+)/)[1]);
    const locks = () => readdirSync(join(place.home, "sessions/locks"));
    const own = Number(locks()[0].split("+")[1]);
    tty.close();
    await expect.poll(() => [isRunning(shell), isRunning(own), locks()], SOON).toEqual([false, false, []]);
  });

  it("uses plain lines when its output is piped", async () => {
    const place = workplace(await scriptedModel(["**Plain**."]));
    const tty = terminal(place, "--no-memory > out.txt");
    await tty.shows(/\n>$/);
    tty.send("hi");
    await tty.shows(/> hi\n>$/);
    tty.press("C-d");
    await tty.shows("EXIT 0");
    expect(readFileSync(join(place.cwd, "out.txt"), "utf8")).toBe("**Plain**.\n");
  });

  it("asks on the terminal in a one-shot run, and drops what was typed ahead", async () => {
    const place = workplace(await scriptedModel([call("bash", { command: "touch made" }), "Refused."]));
    const tty = terminal(place, "--no-memory go");
    tty.send("y");
    await tty.shows(/\$ touch made[\s\S]*y\/s\/n>$/);
    tty.send("no");
    await tty.shows(/Refused\.\nEXIT 0/);
    expect(existsSync(join(place.cwd, "made"))).toBe(false);
  });
});
