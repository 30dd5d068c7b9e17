import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdtempSync, readFileSync, renameSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { checkpoints } from "@mini-hermes/coding-tools";
import { protectFile } from "@mini-hermes/five-module/layer";
import { call } from "@mini-hermes/scripted-model";
import fc from "fast-check";
import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { filesUnder, project } from "./project.ts";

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
const IGNORED = { ".gitignore": "data/\n", "data/a.csv": "only copy" };

describe("the user's own work", () => {
  it("stays, and a file that both changed is left and named", async () => {
    const p = await project({ "a.js": "0", "both.js": "0", "README.md": "0" }, [checkpoints()]);
    await p.turn("go", write("a.js", "1"), bash("echo 2 > both.js; echo 3 > new.js"));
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
  ])("stays: %s", async (_, commands, kept) => {
    const p = await project(
      { ...IGNORED, "a.js": "0", "old.js": "old text", ".env": "A=only copy", "../download.csv": "only copy!" },
      [checkpoints()],
    );
    utimesSync(p.path("../download.csv"), 1, 1);
    await p.turn("go", bash("echo 1 > a.js"), ...commands.map(bash));
    expect(await p.command("/undo --yes")).toContain(`${kept} (it may be the only copy`);
    expect([p.read(kept), p.read("a.js")]).toEqual([expect.stringContaining("only copy"), "0"]);
  });

  it("stays when the user has deleted the original since", async () => {
    const p = await project({ ...IGNORED, notes: "my notes" }, [checkpoints()]);
    await p.turn("go", bash("cp data/a.csv a.csv; cp notes notes.bak"));
    for (const name of ["data", "notes"]) rmSync(p.path(name), { recursive: true });
    expect(await p.command("/undo --yes")).toMatch(/cannot be undone/);
    expect(Object.keys(contents(p))).toEqual([".gitignore", "a.csv", "notes.bak"]);
  });

  it("stays in a rollback too, while a mere copy goes", async () => {
    const p = await project({ ...IGNORED, "data/b.csv": "copied" }, [checkpoints()]);
    await p.turn("go", bash("mv data/a.csv moved; cp data/b.csv copy"));
    await p.command("/rollback 1 --yes");
    expect([p.exists("moved"), p.exists("copy")]).toEqual([true, false]);
  });
});

describe("a turn that cannot be undone", () => {
  it.each([
    ["a write to an ignored file", write("data/a.csv", "x")],
    ["a command that changes an ignored file", bash("echo x >> data/a.csv")],
    ["a move of an ignored folder", bash("mv data fixtures")],
    ["a write to a private file", write(".env", "x")],
    ["a write outside the project", write("../outside", "x")],
    ["a commit", bash("git -c user.name=t -c user.email=t@example.com commit --allow-empty -m x")],
    ["a project that grew too large", bash("touch 1 2 3 4 5 6")],
  ])("stops /undo: %s", async (_, step) => {
    const p = await project({ ...IGNORED, "a.js": "0" }, [checkpoints({ maxFiles: 6 })]);
    p.git("init");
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
    const p = await project({ a: "0", b: "0", c: "0", first: "0" }, [checkpoints()]);
    await p.turn("one", write("first", "1"));
    await p.turn("two", bash("echo 2 | tee a b; mv c d"));
    return p;
  }
  const AFTER_ONE = { a: "0", b: "0", c: "0", first: "1" };

  it("fails loudly on a full disk, deletes nothing, and is finished by the next", async () => {
    const p = await twoTurns();
    disk.beforeWrite = (path) => path.endsWith("/c") && Promise.reject(new Error("The disk is full."));
    await expect(p.command("/undo --yes")).rejects.toThrow(
      /FAILED +c: The disk is full.\nFix the cause, and run \/undo again/,
    );
    expect(p.read("d")).toBe("0");
    disk.beforeWrite = undefined;
    expect(await p.command("/undo --yes")).toContain("This finishes an undo");
    expect(contents(p)).toEqual(AFTER_ONE);
  });

  it.each([2, 4, 5])("is finished after a kill at write %i, even from a new session", async (n) => {
    const p = await twoTurns();
    expect(await killedAt(p, n)).toBe(true);
    p.write(".00000000-0000-4000-8000-000000000000.tmp", "half written");
    await (await project({}, [checkpoints()], { top: p.top })).command("/undo --yes");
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

describe("stored checkpoints", () => {
  /** The fixtures were written in /home/user/project, and the store's folder is named after that path. */
  function openCopy(release, sessionId) {
    const top = mkdtempSync(join(tmpdir(), "released-"));
    const source = join(import.meta.dirname, "../../../scripts/test/released", release);
    const storeOf = (cwd) =>
      join(
        "home/checkpoints",
        createHash("sha256")
          .update(JSON.stringify([cwd, null]))
          .digest("hex")
          .slice(0, 16),
      );
    cpSync(join(source, "project"), join(top, "project"), { recursive: true });
    cpSync(join(source, storeOf("/home/user/project")), join(top, storeOf(join(top, "project"))), { recursive: true });
    return project({}, [checkpoints({ maxAgeDays: Infinity })], { top, sessionId });
  }

  it("of format 1 are undone whole, after a preview that says so and a checkpoint of the present", async () => {
    const p = await openCopy("0.1.0", "tea-shop");
    p.write("mine", "later work");
    expect(await p.command("/undo")).toMatch(/delete +mine.*older version.*whole project/s);
    await p.command("/undo --yes");
    expect([p.read("menu.txt"), p.exists("mine")]).toEqual(["Green tea, 绿茶\n", false]);
    await p.command("/rollback 2 --yes");
    expect(p.read("mine")).toBe("later work");
  });

  it("of format 2 know what their turn changed", async () => {
    const p = await openCopy("0.2.0/coding-tools", "tea-shop");
    p.write("mine", "later work");
    await p.command("/undo --yes");
    expect(contents(p)).toEqual({ "menu.txt": "Green tea\n", mine: "later work", "sales.csv": "tea,3\n" });
  });

  it("of a newer format are refused by name", async () => {
    const p = await project({}, [checkpoints()]);
    await p.turn("go", write("a", "1"));
    writeFileSync(
      filesUnder(p.home).find((file) => file.endsWith("1.changes.json")),
      '{"version":3}',
    );
    await expect(p.command("/undo")).rejects.toThrow(/1\.changes\.json has format 3/);
  });
});

it("loses none of the user's content in any series of edits, moves, kills and undos", async () => {
  const name = fc.constantFrom("a", "b", "d/c", "data/x", "data/y");
  const agentCall = fc.record({
    kind: fc.constantFrom("write", "append", "move", "move", "copy and delete"),
    name,
    other: name,
  });
  const step = fc.oneof(
    fc.record({ kind: fc.constant("turn"), calls: fc.array(agentCall, { minLength: 1, maxLength: 3 }) }),
    fc.record({ kind: fc.constantFrom("user writes", "user appends", "user moves"), name, other: name }),
    fc.record({ kind: fc.constant("undo"), killAt: fc.integer({ min: 1, max: 6 }) }),
  );
  const quote = ({ kind, name, other }, text) =>
    ({
      append: `echo ${text} >> ${name}`,
      move: `mv ${name} ${other}`,
      "copy and delete": `cp ${name} ${other} && rm ${name}`,
    })[kind];

  const property = fc.asyncProperty(fc.array(step, { minLength: 4, maxLength: 10, size: "max" }), async (steps) => {
    let count = 0;
    const mine = () => `<user ${++count}>\n`;
    const p = await project({ ".gitignore": "data/\n", a: mine(), "d/c": mine(), "data/x": mine() }, [checkpoints()]);
    const owned = () =>
      Object.values(contents(p))
        .join("")
        .match(/<user \d+>/g) ?? [];

    for (const each of [...steps, ...Array(3).fill({ kind: "undo" })]) {
      if (each.kind === "turn") {
        await p.turn(
          "go",
          ...each.calls.map((one) =>
            one.kind === "write" ? write(one.name, `agent ${++count}`) : bash(quote(one, ++count)),
          ),
        );
      } else if (each.kind === "undo") {
        const before = owned();
        const wasKilled = await killedAt(p, each.killAt);
        if (wasKilled) await p.command("/undo --yes");
        expect(owned()).toEqual(expect.arrayContaining(before));
        if ((await p.command("/undo")).includes("cannot be undone")) await p.command("/undo --skip");
      } else if (each.kind !== "user moves") {
        p.write(each.name, (each.kind === "user appends" && p.exists(each.name) ? p.read(each.name) : "") + mine());
      } else if (p.exists(each.name) && existsSync(join(p.path(each.other), ".."))) {
        renameSync(p.path(each.name), p.path(each.other));
      }
    }
  });
  await fc.assert(property, { numRuns: 8, seed: 1 });
});

describe("a command that uses up its source", () => {
  it("leaves the files of a stash that was popped, but not those of one that was applied", async () => {
    const p = await project({ "a.js": "0" }, [checkpoints()]);
    for (const line of ["init", "add -A", "commit -m first"]) p.git(...line.split(" "));
    p.write("a.js", "mine");
    p.write("new.js", "mine too");
    p.git("stash", "-u");
    await p.turn("apply", bash("git stash apply"));
    await p.command("/undo --yes");
    expect([p.read("a.js"), p.exists("new.js")]).toEqual(["0", false]);

    await p.turn("pop", bash("git stash pop"), write("other.js", "the model's"));
    expect(await p.command("/undo --yes")).toMatch(/a\.js \(it may be the only copy/);
    expect([p.read("a.js"), p.read("new.js"), p.exists("other.js")]).toEqual(["mine", "mine too", false]);
  });

  it("still undoes a turn that used a stash and a temporary file of its own", async () => {
    const p = await project({ "a.js": "0", "b.js": "0" }, [checkpoints()]);
    const setup = ["init", "config user.name t", "config user.email t@example.com", "add -A", "commit -m first"];
    for (const line of setup) p.git(...line.split(" "));
    const commands = ["git stash", "git stash pop", "echo 1 > ../tmp", "cat ../tmp > b.js; rm ../tmp"];
    await p.turn("go", write("a.js", "1"), ...commands.map(bash));
    expect([p.read("a.js"), p.read("b.js")]).toEqual(["1", "1\n"]);
    await p.command("/undo --yes");
    expect([p.read("a.js"), p.read("b.js")]).toEqual(["0", "0"]);
  });

  it("leaves what was made from an outside file that is now gone", async () => {
    const p = await project({ "../download.txt": "mine" }, [checkpoints()]);
    await p.turn("convert", bash("sed s/m/M/ < ../download.txt > a.txt"), bash("rm ../download.txt"));
    await p.command("/undo --yes");
    expect(p.read("a.txt")).toBe("Mine");
  });

  const sources = { ".gitignore": "data/", "data/a.csv": "my,own,rows", "../in/a.csv": "my,own,rows", "b.js": "0" };
  const read = (path: string) => call("read", { path });

  it.each([
    ["an ignored file that is then emptied", [bash("tr a-z A-Z < data/a.csv > a.txt; : > data/a.csv")]],
    ["outside files named by a pattern", [bash("cat ../in/*.csv | tr a-z A-Z > a.txt && rm ../in/*.csv")]],
    ["an ignored file that the model read", [read("data/a.csv"), write("a.txt", "MY,OWN,ROWS"), bash("rm -r data")]],
    ["an outside file that it printed", [bash("cat ../in/a.csv"), write("a.txt", "MY,OWN,ROWS"), bash("rm -r ../in")]],
  ])("leaves what was made from %s", async (_, steps) => {
    const p = await project(sources, [checkpoints()]);
    await p.turn("convert", ...steps, read("b.js"), write("b.js", "1"));
    expect(await p.command("/undo --yes")).toMatch(/a\.txt \(it may be the only copy/);
    expect([p.read("a.txt"), p.read("b.js")]).toEqual(["MY,OWN,ROWS", "0"]);
  });

  it("undoes a command that only deletes an ignored file on its way", async () => {
    const p = await project(sources, [checkpoints()]);
    await p.turn("format", bash("rm data/a.csv && echo 1 > b.js"));
    await p.command("/undo --yes");
    expect(p.read("b.js")).toBe("0");
  });

  it("remembers a read from an earlier turn, and undoes a copy whose original is still whole", async () => {
    const p = await project(sources, [checkpoints()]);
    await p.turn("copy", read("data/a.csv"), write("copy.txt", "rows"), bash("echo more >> data/a.csv"));
    await p.command("/undo --yes");
    await p.turn("move", write("moved.txt", "rows"), bash("rm data/a.csv"));
    await p.command("/undo --yes");
    expect([p.exists("copy.txt"), p.exists("moved.txt")]).toEqual([false, true]);
  });
});
