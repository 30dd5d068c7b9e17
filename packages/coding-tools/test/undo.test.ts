import { chmodSync, chownSync, existsSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { checkpoints, jobs } from "@mini-hermes/coding-tools";
import { mountLayers, protectFile, tool, writeAtomicSync } from "@mini-hermes/five-module/layer";
import { call } from "@mini-hermes/scripted-model";
import fc from "fast-check";
import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { z } from "zod";
import { filesUnder, project, TAKES_ALL } from "./project.ts";

/** Lets a test fill the disk, or stop the program, at the n-th write. All other writes are real. */
const disk = vi.hoisted(() => ({ beforeWrite: undefined }));
vi.mock("@mini-hermes/five-module/layer", async (original) => {
  const real = await original();
  async function writeAtomic(path, ...rest) {
    await disk.beforeWrite?.(path);
    return real.writeAtomic(path, ...rest);
  }
  return { ...real, writeAtomic };
});
afterEach(() => {
  disk.beforeWrite = undefined;
});

/** Runs a command that stops for ever at its n-th write, as a killed process does. Returns whether it got that far. */
function killedAt(p, n, line = "/undo --yes") {
  return new Promise((resolve, reject) => {
    let writes = 0;
    disk.beforeWrite = () => (++writes === n ? new Promise(() => resolve(true)) : undefined);
    p.command(line).then(() => resolve(false), reject);
  }).finally(() => {
    disk.beforeWrite = undefined;
  });
}

const write = (path, content) => call("write", { path, content });
const bash = (command) => call("bash", { command });
const contents = (p) =>
  Object.fromEntries(filesUnder(p.cwd).map((file) => [relative(p.cwd, file), readFileSync(file, "utf8")]));
/** A tool that declares no effects, as a command does. While it runs, the test does whatever it has queued. */
function slowCommand() {
  const queue = [];
  const run = async () => String(await queue.shift()());
  /** A file tool like `write`, which also replaces a file that the model has not read. */
  const overwrite = tool({
    name: "overwrite",
    description: "",
    parameters: z.object({ path: z.string(), content: z.string().default("theirs") }),
    effects: ({ path }) => [{ path, access: "W" }],
    run: ({ path, content }, { cwd }) => String(writeAtomicSync(join(cwd, path), content)),
  });
  const layer = {
    name: "slow",
    tools: [tool({ name: "slow", description: "", parameters: z.object({}), run }), overwrite],
  };
  return { layer, during: (work) => queue.push(work) && call("slow") };
}
const IGNORED = { ".gitignore": "data/\n", "data/a.csv": "only copy" };

describe("the user's own work", () => {
  it("stays, and a file that both changed is left and named", async () => {
    const p = await project({ "a.js": "0", "both.js": "0", "README.md": "0" }, [checkpoints()]);
    await p.turn("go", write("a.js", "1"), bash("echo 2 > both.js"), write("new.js", "3"));
    for (const name of ["README.md", "NOTES.md", "both.js"]) p.write(name, "mine");
    expect(await p.command("/undo")).toMatch(
      /delete +new.js\n +revert +a.js\n +leave +both.js \(you have changed it too\)/,
    );
    expect(await p.command("/undo --yes")).toMatch(/leave +both.js/);
    expect(contents(p)).toEqual({ "a.js": "0", "both.js": "mine", "README.md": "mine", "NOTES.md": "mine" });
  });

  it("stays when it was saved during the turn, between two calls", async () => {
    const user = {
      name: "user",
      beforeTool: ({ command }) => void (command === "echo 2 >> b" && [p.write("mine", "x"), p.write("b", "mine\n")]),
    };
    const p = await project({ a: "0", b: "0" }, [user, checkpoints()]);
    await p.turn("go", bash("echo 1 > a; echo 1 > b"), bash("echo 2 >> b"));
    await p.command("/undo --yes");
    expect(contents(p)).toEqual({ a: "0", b: "mine\n2\n", mine: "x" });
  });

  it("includes what a command changed that the user typed", async () => {
    const p = await project({ a: "0" }, [checkpoints()]);
    await p.turn("go", write("a", "1"));
    await p.agent.callTool("bash", { command: "echo x > mine" }, { approvedByUser: true });
    await p.command("/undo --yes");
    expect(contents(p)).toEqual({ a: "0", mine: "x\n" });
  });

  it("is not replaced by a file or a folder that comes back", async () => {
    const p = await project({ "d/a": "in d", f: "file", other: "0" }, [checkpoints()]);
    await p.turn("go", bash("rm -r d f"), write("other", "1"));
    p.write("d", "mine");
    p.write("f/x", "mine");
    expect(await p.command("/undo --yes")).toMatch(/leave +d\/a.*\n +leave +f /);
    expect(contents(p)).toEqual({ d: "mine", "f/x": "mine", other: "0" });
  });
});

describe("what may be the only copy", () => {
  it.each([
    ["a moved folder", ["mv data fixtures"], "fixtures/a.csv"],
    ["a file moved over another", ["mv data/a.csv old.js"], "old.js"],
    ["a copy whose original was deleted", ["cp -r data fixtures", "rm -r data"], "fixtures/a.csv"],
    ["a copy whose original was overwritten", ["cp data/a.csv b.csv; echo > data/a.csv"], "b.csv"],
    [
      "a copy over a longer file, which was then changed",
      ["cp data/a.csv old.js; rm -r data; echo >> old.js"],
      "old.js",
    ],
    ["a changed copy whose original was overwritten", ["cp data/a.csv b; echo more >> b; echo > data/a.csv"], "b"],
    ["an archive", ["tar cf data.tar data; rm -r data"], "data.tar"],
    ["text that was appended", ["cat data/a.csv >> old.js; rm -r data"], "old.js"],
    ["a file that was moved, and then changed", ["mv data/a.csv b", "mv b c; echo more >> c"], "c"],
    ["a private file", ["mv .env settings.txt"], "settings.txt"],
    ["a file from outside the project", ["mv ../download.csv in.csv"], "in.csv"],
  ])("is not lost: %s", async (_, commands, kept) => {
    const p = await project(
      { ...IGNORED, "a.js": "0", "old.js": "old text", ".env": "A=only copy", "../download.csv": "only copy!" },
      [checkpoints()],
    );
    await p.turn("go", bash("echo 1 > a.js"), ...commands.map(bash));
    const result = await p.command("/undo --yes");
    expect(p.read("a.js")).toBe("0");
    // A file that existed before is restored, and /redo brings it back. A new one stays.
    if (kept === "old.js") await p.command("/redo --yes");
    else expect(result).toContain(`${kept} (new during a command`);
    expect(p.read(kept)).toContain("only copy");
  });

  it("stays when the user has deleted the original since", async () => {
    const p = await project({ ...IGNORED, notes: "my notes" }, [checkpoints()]);
    await p.turn("go", bash("cp data/a.csv a.csv; cp notes notes.bak"));
    for (const name of ["data", "notes"]) rmSync(p.path(name), { recursive: true });
    expect(await p.command("/undo --yes")).toMatch(/No file was changed.*leave +a.csv.*leave +notes.bak/s);
    expect(Object.keys(contents(p))).toEqual([".gitignore", "a.csv", "notes.bak"]);
  });

  it("stays in a rollback too", async () => {
    const p = await project({ ...IGNORED, "data/b.csv": "copied" }, [checkpoints()]);
    await p.turn("go", bash("mv data/a.csv moved"), write("copy", "copied"));
    await p.command("/rollback 1 --yes");
    expect([p.exists("moved"), p.exists("copy")]).toEqual([true, false]);
  });
});

describe("a turn that cannot be undone", () => {
  it.each([
    ["a write to an ignored file", write("data/a.csv", "x")],
    ["a command that changes an ignored file", bash("echo x >> data/a.csv")],
    ["a change to a folder's mode", bash("chmod 700 src")],
    ["a write to a private file", write(".env", "x")],
    ["a write outside the project", write("../outside", "x")],
    ["a commit", bash("git -c user.name=t -c user.email=t@example.com commit --allow-empty -m x")],
    ["a project that grew too large", bash("touch 1 2 3 4 5 6")],
  ])("stops /undo: %s", async (name, step) => {
    const p = await project({ ...IGNORED, "a.js": "0", "src/b.js": "" }, [checkpoints({ maxFiles: 6 })]);
    if (name === "a commit") p.git("init");
    await p.turn("one", write("a.js", "1"));
    await p.turn("two", step);
    const before = contents(p);
    for (const _ of [1, 2]) expect(await p.command("/undo --yes")).toMatch(/^The last turn cannot be undone.*"two"/);
    expect(contents(p)).toEqual(before);
  });

  it("stops /undo when its checkpoint failed, until the user skips it", async () => {
    const p = await project({ a: "0", b: "0" }, [checkpoints()]);
    await p.turn("one", write("a", "1"));
    disk.beforeWrite = () => Promise.reject(new Error("The disk is full."));
    await p.turn("two", write("b", "2"));
    disk.beforeWrite = undefined;
    expect(await p.command("/undo --yes")).toMatch(/cannot be undone.*\n.*The disk is full/);
    expect(await p.command("/undo --skip")).toMatch(/^Skipped the turn "two"/);
    await p.command("/undo --yes");
    expect(contents(p)).toEqual({ a: "0", b: "2" });
  });

  it("is not one that only looked, and /undo says that it passed it", async () => {
    const p = await project({ a: "0" }, [checkpoints()]);
    p.git("init");
    p.git("add", "a");
    await p.turn("one", write("a", "1"));
    await p.turn("two", bash("git status; mkdir __pycache__; touch __pycache__/a.pyc"));
    expect(await p.command("/undo --yes")).toMatch(/^Rolled back the turn "one".*One later turn changed no files/s);
  });
});

describe("an undo that stops half-way", () => {
  async function twoTurns() {
    const p = await project({ a: "0", b: "0", c: "0", first: "0" }, [checkpoints(TAKES_ALL)]);
    await p.turn("one", write("first", "1"));
    await p.turn("two", bash("echo 2 | tee a b; mv c d"));
    return p;
  }
  const AFTER_ONE = { a: "0", b: "0", c: "0", first: "1" };

  it("fails loudly on a full disk, deletes nothing, and is finished by the next", async () => {
    const p = await twoTurns();
    disk.beforeWrite = (path) => path.endsWith("/c") && Promise.reject(new Error("The disk is full."));
    await expect(p.command("/undo")).rejects.toThrow(
      /FAILED +c: The disk is full.\nFix the cause, and run \/undo again/,
    );
    expect(p.read("d")).toBe("0");
    disk.beforeWrite = undefined;
    expect(await p.command("/undo --yes")).toContain("This finishes an undo");
    expect(contents(p)).toEqual({ ...AFTER_ONE, d: "0" });
    await p.command("/redo");
    expect(contents(p)).toEqual({ a: "2\n", b: "2\n", d: "0", first: "1" });
  });

  it.each([3, 5, 6])("is finished after a kill at write %i, even from a new session", async (n) => {
    const p = await twoTurns();
    expect(await killedAt(p, n, "/undo")).toBe(true);
    p.write(".00000000-0000-4000-8000-000000000000.tmp", "half written");
    await (await project({}, [checkpoints(TAKES_ALL)], { top: p.top })).command("/undo");
    expect(contents(p)).toEqual(AFTER_ONE);
  });
});

it("takes back what an interrupted command had done", async () => {
  const p = await project({ a: "0" }, [checkpoints()]);
  const interrupt = new AbortController();
  p.script.push(bash("echo 1 > a; sleep 60"));
  const turn = p.agent.run("go", { signal: interrupt.signal });
  await vi.waitFor(() => expect(p.read("a")).toBe("1\n"), { timeout: 30_000 });
  interrupt.abort();
  await turn;
  await p.command("/undo --yes");
  expect(p.read("a")).toBe("0");
});

it("stops watching a call that another loop checked first and ran later", async () => {
  const p = await project({ a: "0", mine: "0" }, []);
  const mounted = await mountLayers([checkpoints()], { cwd: p.cwd, home: p.home });
  const command = tool({ name: "sh", description: "", parameters: z.object({}), run: () => String(p.write("a", "1")) });
  await mounted.beforeTurn("go");
  await mounted.check(command, {}, { id: "1" });
  await mounted.run(command, {}, { id: "1", checked: true });
  p.write("mine", "saved while the model was thinking");
  await mounted.afterTurn("done");
  const undo = mounted.commands.find(({ name }) => name === "undo");
  await undo.run("--yes", { session: mounted.session, signal: new AbortController().signal });
  await mounted.close();
  expect(contents(p)).toEqual({ a: "0", mine: "saved while the model was thinking" });
});

it("tells other layers which work was taken back", async () => {
  const afterUndo = vi.fn();
  const p = await project({}, [checkpoints(), { name: "memory", afterUndo }], { sessionId: "s" });
  await p.turn("one", write("a", "1"));
  const between = Date.now();
  await p.turn("two", write("b", "2"));
  await p.command("/undo");
  expect(afterUndo).not.toHaveBeenCalled();
  await p.command("/undo --yes");
  await p.command("/rollback 1 --yes");
  const [undone, rolledBack] = afterUndo.mock.calls.map(([work]) => work);
  expect([undone.sessionId, undone.since >= between, rolledBack.since < between]).toEqual(["s", true, true]);
});

it("never copies a database that the program has open, or counts its changes", async () => {
  const p = await project({ a: "0", "memory.db": "0" }, [checkpoints()]);
  onTestFinished(protectFile(p.path("memory.db")));
  expect(await p.command("/checkpoint")).toContain("(files: 1)");
  await p.turn("go", bash("echo 1 | tee a memory.db"));
  expect(await p.command("/undo --yes")).not.toContain("memory.db");
  expect(contents(p)).toEqual({ a: "0", "memory.db": "1\n" });
});

it("refuses a change log of a newer format by name", async () => {
  const p = await project({}, [checkpoints()]);
  await p.turn("go", write("a", "1"));
  writeFileSync(
    filesUnder(p.home).find((file) => file.endsWith("1.changes.json")),
    '{"version":4}',
  );
  await expect(p.command("/undo")).rejects.toThrow(/1\.changes\.json has format 4/);
});

describe("files that changed while a command ran", () => {
  /** The agent writes a.js. While its command runs, the user saves mine.js and creates new.md. */
  async function savedDuringCommand(...answers) {
    const { layer, during } = slowCommand();
    const questions = [];
    const confirm = (body) => questions.push({ body }) > 0;
    const choose = (question) => questions.push(question) && answers.shift();
    const p = await project({ "a.js": "0", "mine.js": "old\n" }, [checkpoints({ confirm, choose }), layer]);
    await p.turn(
      "go",
      write("a.js", "1"),
      during(() => [p.write("mine.js", "mine\n"), p.write("new.md", "notes\n")]),
    );
    return { ...p, questions };
  }
  const AFTER = { "a.js": "1", "mine.js": "mine\n", "new.md": "notes\n" };

  it.each([
    [["none"], { ...AFTER, "a.js": "0" }],
    [["all"], { "a.js": "0", "mine.js": "old\n" }],
    [["each", "no", "yes"], { "a.js": "0", "mine.js": "mine\n" }],
    [["each", "yes", undefined], AFTER],
    [["something else"], AFTER],
  ])("follow the answers %j, and /redo brings back what was there", async (answers, expected) => {
    const p = await savedDuringCommand(...answers);
    await p.command("/undo");
    expect(p.questions[0].body).toMatch(
      /revert +a.js\nThese changed while a command.*\n +delete +new.md\n +revert +mine.js/,
    );
    expect(contents(p)).toEqual(expected);
    await p.command("/redo");
    expect(contents(p)).toEqual(AFTER);
  });

  it("are shown as a diff on request", async () => {
    const p = await savedDuringCommand("diff", "each", "diff", "no", "no");
    await p.command("/undo");
    const [all, one] = p.questions.flatMap(({ diff }) => diff ?? []);
    expect(all).toMatch(/-mine\n\+old\n--- new.md\n\+\+\+ \/dev\/null\n.*\n-notes$/);
    expect(one).toMatch(/-mine\n\+old$/);
  });

  it("are restored by --yes, which leaves and lists the new ones", async () => {
    const p = await savedDuringCommand();
    expect(await p.command("/undo --yes")).toMatch(/ran.*\n +revert +mine.js\n.*leave +new.md \(new during a command/s);
    expect([contents(p), p.questions]).toEqual([{ "a.js": "0", "mine.js": "old\n", "new.md": "notes\n" }, []]);
  });

  it("can be picked differently after /redo", async () => {
    const p = await savedDuringCommand("all", "none");
    for (const line of ["/undo", "/redo", "/undo"]) await p.command(line);
    expect(contents(p)).toEqual({ ...AFTER, "a.js": "0" });
  });

  const otherSessions = [{}, { userId: "other" }, { userId: "other", sessionId: "s" }];
  it.each(otherSessions)("never include what another session's file tools wrote: %j", async (options) => {
    const { layer, during } = slowCommand();
    const p = await project({ a: "0", b: "0" }, [checkpoints(TAKES_ALL), layer], { sessionId: "s" });
    const second = await project({}, [checkpoints(), slowCommand().layer], { top: p.top, ...options });
    const theirs = (path) => second.use("overwrite", { path });
    await p.turn(
      "go",
      during(async () => [p.write("a", "1"), await theirs("b"), await theirs("c")]),
    );
    expect(await p.command("/diff")).not.toContain("theirs");
    expect(await p.command("/undo")).toMatch(/leave +b \(another session wrote it\)/);
    expect(contents(p)).toEqual({ a: "0", b: "theirs", c: "theirs" });
  });

  it("do not include what a file tool wrote while a job ran", async () => {
    const p = await project({}, [checkpoints(), jobs()]);
    const job = call("job_start", { command: "until [ -e ../go ]; do sleep 0.02; done; touch log" });
    await p.turn("go", job, write("new.js", "1"), write("../go", ""), call("job", { action: "wait" }));
    await p.command("/undo --yes");
    expect(contents(p)).toEqual({ log: "" });
  });

  it.each([
    ["a backup of an ignored file that then grew", [bash("tar czf a.txt data; echo more >> data/a.csv")]],
    ["what was made from an outside file", [bash("tr a-z A-Z < ../in.csv > a.txt"), bash("rm ../in.csv")]],
    ["a file that a tool made and a command replaced", [write("a.txt", ""), bash("mv data/a.csv a.txt")]],
  ])("are not deleted by --yes: %s", async (_, steps) => {
    const p = await project({ ...IGNORED, "../in.csv": "rows", "b.js": "0" }, [checkpoints()]);
    await p.turn("go", ...steps, write("b.js", "1"));
    await p.command("/undo --yes");
    expect([p.exists("a.txt"), p.read("b.js")]).toEqual([true, "0"]);
  });
});

describe("what an undo saves and restores", () => {
  it("includes a file that has become large, however small the store is", async () => {
    const p = await project({ a: "small" }, [checkpoints({ maxBytes: 1000 })]);
    await p.turn("go", bash("head -c 500000 /dev/urandom > a; yes 0123456789 | head -c 5500000 >> a"));
    const large = p.read("a", null);
    await p.command("/undo --yes");
    expect(p.read("a")).toBe("small");
    await p.turn("next", write("b", "1"));
    await p.command("/redo --yes");
    expect(p.read("a", null).equals(large)).toBe(true);
  });

  it("includes files that were ignored, and then rewritten or deleted", async () => {
    const p = await project({ ".gitignore": "", a: "0", "d/b": "0" }, [checkpoints()]);
    await p.turn("go", write(".gitignore", "a\nd/\n"), write("a", "1"), bash("rm d/b"));
    expect(await p.command("/undo --yes")).not.toContain("leave");
    expect(contents(p)).toEqual({ ".gitignore": "", a: "0", "d/b": "0" });
    await p.command("/redo --yes");
    expect(contents(p)).toEqual({ ".gitignore": "a\nd/\n", a: "1" });
  });

  it("does not include a large file that holds a key", async () => {
    const key = "sk-CANARY-0123456789";
    const p = await project({ a: "small" }, [checkpoints()], { secrets: [key] });
    await p.turn("go", bash("yes | head -c 4999990 > a; printf sk-CANARY-01234 >> a; echo 56789 >> a"));
    expect(await p.command("/undo --yes")).toMatch(/leave +a \(checkpoints do not cover it/);
  });

  it("includes the modes of files and folders, and their owners if root undoes", async () => {
    const p = await project({ "d/a": "0", b: "0" }, [checkpoints()]);
    const names = ["d", "d/a", "b"];
    for (const name of names) {
      if (process.getuid() === 0) chownSync(p.path(name), 1234, 5678);
      chmodSync(p.path(name), 0o2750);
    }
    const access = () => names.map((name) => statSync(p.path(name))).map(({ uid, gid, mode }) => [uid, gid, mode]);
    const before = access();
    await p.turn("go", bash("rm -r d b; echo 1 > b"));
    await p.command("/undo --yes");
    expect(access()).toEqual(before);
  });

  it.runIf(process.platform === "linux")("names a deleted file whose name is not UTF-8", async () => {
    const p = await project({ a: "0" }, [checkpoints()]);
    writeFileSync(Buffer.concat([Buffer.from(p.path("caf")), Buffer.from([0xe9])]), "x");
    await p.turn("go", bash("rm caf*; echo 1 > a"));
    expect(await p.command("/undo --yes")).toContain("caf\uFFFD (checkpoints do not cover it)");
  });
});

describe("/redo", () => {
  it("goes forward one undo at a time, and /undo goes back again", async () => {
    const p = await project({ a: "0" }, [checkpoints({ confirm: () => true })]);
    expect(await p.command("/redo")).toMatch(/^Nothing to redo/);
    await p.turn("one", write("a", "1"));
    await p.turn("two", write("a", "2"));
    const seen = [];
    for (const name of ["undo", "undo", "redo", "redo", "redo", "undo", "undo"]) {
      await p.command(`/${name}`);
      seen.push(p.read("a"));
    }
    expect(seen.join("")).toBe("1012210");
  });

  it("is what the next /undo takes back, even after a newer turn", async () => {
    const p = await project({}, [checkpoints({ confirm: () => true })]);
    await p.turn("one", write("a", "1"));
    await p.command("/undo");
    await p.turn("two", write("b", "2"));
    for (const line of ["/redo", "/undo"]) await p.command(line);
    expect(contents(p)).toEqual({ b: "2" });
  });

  it("leaves a file that the user has changed since the undo", async () => {
    const p = await project({ a: "0", b: "0" }, [checkpoints()]);
    await p.turn("go", write("a", "1"), write("b", "1"));
    await p.command("/undo --yes");
    p.write("a", "mine");
    expect(await p.command("/redo --yes")).toMatch(/leave +a \(you have changed it too\)\nCheckpoint 2 holds/);
    expect(contents(p)).toEqual({ a: "mine", b: "1" });
  });
});

it("/diff shows what this session has changed over all its turns, and not the user's work", async () => {
  const p = await project({ ...IGNORED, a: "0\n", mine: "0\n", gone: "bye\n" }, [checkpoints()]);
  expect(await p.command("/diff")).toBe("This session has changed no files.");
  await p.turn("one", write("a", "1\n"), write("src/new", "hi \u001b[2J\n"));
  p.write("mine", "mine\n");
  await p.turn("two", write("a", "2\n"), bash("rm gone; echo x > data/a.csv"));
  await p.turn("three", write("undone", "x"));
  await p.command("/undo --yes");

  const diff = await p.command("/diff");
  for (const part of ["-0\n+2", "+++ src/new", "gone changed while a command", "-bye", "not covered: data"]) {
    expect(diff).toContain(part);
  }
  expect(diff).not.toMatch(/mine|undone/);
  expect(await p.command("/diff src")).toMatch(/^--- \/dev\/null\n\+\+\+ src\/new\n@@.*\n\+hi ?$/);
});

it("loses nothing in any series of edits, commands, second agents, kills, undos and redos", async () => {
  const name = fc.constantFrom("a", "b", "d/c", "e", "data/x");
  const action = (...kinds) => fc.record({ kind: fc.constantFrom(...kinds), name, other: name });
  const inCommand = action("agent appends", "agent moves", "user writes", "user appends", "second agent writes");
  const calls = fc.array(fc.oneof(name, fc.array(inCommand, { minLength: 1, maxLength: 3 })), {
    minLength: 1,
    maxLength: 3,
  });
  const undo = fc.record({
    answer: fc.constantFrom("--yes", "none", "all", "each"),
    killAt: fc.integer({ min: 1, max: 12 }),
    redo: fc.boolean(),
  });
  const round = fc.record({
    calls,
    between: fc.array(action("user writes", "user appends", "user moves"), { maxLength: 2 }),
    undo,
  });

  const property = fc.asyncProperty(fc.array(round, { minLength: 2, maxLength: 4 }), async (rounds) => {
    let [count, answer] = [0, ""];
    const text = (author) => `<${author} ${++count}>\n`;
    const choose = ({ title }) => (title.startsWith("File") ? ["yes", "no"][count++ % 2] : answer);
    const { layer, during } = slowCommand();
    const files = { ".gitignore": "data/\n", a: text("user"), "d/c": text("user"), "data/x": text("user") };
    const p = await project(files, [checkpoints({ confirm: () => true, choose }), layer]);
    const second = await project({}, [checkpoints(), slowCommand().layer], { top: p.top });
    const by = (author) =>
      Object.values(contents(p))
        .join("")
        .match(new RegExp(`<${author} \\d+>`, "g")) ?? [];

    async function act({ kind, name, other }) {
      const old = kind.endsWith("appends") && p.exists(name) ? p.read(name) : "";
      if (kind === "second agent writes") await second.use("overwrite", { path: name, content: text("second") });
      else if (!kind.endsWith("moves")) p.write(name, old + text(kind.split(" ")[0]));
      else if (p.exists(name) && existsSync(join(p.path(other), ".."))) renameSync(p.path(name), p.path(other));
    }
    async function inOrder(actions) {
      for (const each of actions) await act(each);
    }
    const toCall = (each) =>
      Array.isArray(each) ? during(() => inOrder(each)) : call("overwrite", { path: each, content: text("agent") });

    for (const { calls, between, undo } of rounds) {
      await p.turn("go", ...calls.map(toCall));
      const turnEnd = contents(p);
      await inOrder(between);
      const [before, owned] = [contents(p), by("user")];
      const inCommands = calls.filter(Array.isArray).flat();
      const theirs = inCommands.filter(({ kind }) => kind === "second agent writes").map(({ name }) => name);

      answer = undo.answer;
      const line = answer === "--yes" ? "/undo --yes" : "/undo";
      if (await killedAt(p, undo.killAt, line)) await p.command(line);
      const after = contents(p);
      const wasUndone = JSON.stringify(after) !== JSON.stringify(before);

      // The user's later edits and the second agent's writes stay, whatever the answer.
      for (const name of Object.keys(before)) {
        if (before[name] !== turnEnd[name] || theirs.includes(name)) expect(after[name], name).toBe(before[name]);
      }
      if (answer === "none") expect(by("user")).toEqual(expect.arrayContaining(owned));
      if (wasUndone && undo.redo) {
        await p.command("/redo");
        expect(contents(p)).toEqual(before);
      }
    }
  });
  await fc.assert(property, { numRuns: Number(process.env.TEST_UNDO_RUNS ?? 3), seed: 1 });
}, 600_000);
