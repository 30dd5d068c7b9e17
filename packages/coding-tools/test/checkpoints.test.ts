import {
  chmodSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join, relative } from "node:path";
import { gunzipSync } from "node:zlib";
import { checkpoints, jobs } from "@mini-hermes/coding-tools";
import { sessionStore } from "@mini-hermes/five-module";
import { tool } from "@mini-hermes/five-module/layer";
import { call } from "@mini-hermes/scripted-model";
import fc from "fast-check";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { z } from "zod";
import { filesUnder, project, TAKES_ALL } from "./project.ts";

const write = (path, content) => call("write", { path, content });
const contents = (folder) =>
  Object.fromEntries(filesUnder(folder).map((file) => [relative(folder, file), readFileSync(file, "latin1")]));
const stored = (p) => filesUnder(join(p.home, "checkpoints"));
const unpack = (file) => (file.endsWith(".json") ? readFileSync(file) : gunzipSync(readFileSync(file))).toString();
const storedText = (p) => stored(p).map(unpack).join("\n").replaceAll("\0", "");
const ids = async (p) => [...(await p.command("/rollback")).matchAll(/^ +(\d+) /gm)].map(([, id]) => Number(id));

describe("going back", () => {
  it("undoes a shell command byte for byte, with modes, links and folders", async () => {
    const files = { a: "\uFEFFa\r\n", "d/b": Buffer.from([0, 255]), "run.sh": "x", swap: "file" };
    const p = await project(files, [checkpoints(TAKES_ALL)]);
    chmodSync(p.path("run.sh"), 0o750);
    symlinkSync("a", p.path("link"));
    mkdirSync(p.path("empty"));
    const before = contents(p.cwd);
    const command = "echo z >a; rm -r d link swap empty; chmod 600 run.sh; mkdir -p swap/x new; touch swap/x/y link d";
    await p.use("bash", { command });

    expect(await p.command("/undo")).toMatch(/^Rolled back/);
    expect(contents(p.cwd)).toEqual(before);
    expect(readdirSync(p.cwd)).toEqual(["a", "d", "empty", "link", "run.sh", "swap"]);
    expect(readlinkSync(p.path("link"))).toBe("a");
    expect(statSync(p.path("run.sh")).mode & 0o777).toBe(0o750);
  });

  it("takes one checkpoint for a turn that may change files, and none for the others", async () => {
    const p = await project({ a: "0" }, [checkpoints()]);
    await p.turn("look", call("read", { path: "a" }), write("../outside", ""));
    await p.turn("change it", write("a", "1"), write("a", "2"));
    expect(await p.command("/rollback")).toMatch(/^ +1 {2}just now +before "change it"\n\/rollback/);
  });

  it("steps back a turn at a time, past turns that changed nothing", async () => {
    const p = await project({ a: "0" }, [checkpoints({ confirm: () => true })]);
    await p.turn("one", write("a", "1"));
    await p.turn("two", write("a", "2"));
    await p.use("bash", { command: "true" });
    await p.command("/undo");
    expect(p.read("a")).toBe("1");
    await p.command("/undo");
    expect(p.read("a")).toBe("0");
    expect(await p.command("/undo")).toMatch(/^Nothing to undo/);
  });

  it("previews first, tells the model, and can itself be undone", async () => {
    const p = await project({ a: "0", gone: "" }, [checkpoints()]);
    await p.command("/checkpoint clean");
    await p.use("bash", { command: "echo 1 >a; rm gone" });
    p.write("mine", "by hand");
    const changed = contents(p.cwd);
    expect(await p.command("/rollback 1")).toMatch(/delete +mine\n +revert +a\n +recreate gone\n.*\/rollback 1 --yes/s);
    expect(contents(p.cwd)).toEqual(changed);

    await p.command("/rollback 1 --yes");
    expect(contents(p.cwd)).toEqual({ a: "0", gone: "" });
    await p.turn("hello");
    expect(p.texts("note")).toEqual([expect.stringMatching(/rolled these files back/)]);
    await p.command("/undo --yes");
    expect(contents(p.cwd)).toEqual(changed);
    await expect(p.command("/rollback 99")).rejects.toThrow(/no checkpoint "99"/);
  });

  it("changes nothing on a no, or when files change after the preview", async () => {
    const confirm = vi.fn(() => false);
    const p = await project({ a: "0" }, [checkpoints({ confirm })]);
    await p.turn("go", write("a", "1"));
    expect(await p.command("/undo")).toBe("Nothing was changed.");
    confirm.mockImplementation(() => !p.write("late", ""));
    await expect(p.command("/undo")).rejects.toThrow(/changed after the preview/);
    expect(contents(p.cwd)).toEqual({ a: "1", late: "" });
  });

  it("covers the changes of children and of jobs", async () => {
    const run = (_, { session }) => session.spawn("task");
    const child = tool({ name: "child", description: "", parameters: z.object({}), effects: () => [], run });
    const p = await project({}, [checkpoints(TAKES_ALL), jobs(), { name: "child", tools: [child] }]);
    await p.turn("one", call("child"), write("a", ""));
    await p.turn("two", call("job_start", { command: "touch b" }), call("job", { action: "wait" }));
    expect(await p.command("/undo")).toMatch(/:\n +delete +b\n\//);
    expect(await p.command("/undo --yes")).toMatch(/:\n +delete +a\n\//);
  });

  it("leaves the user's git state alone", async () => {
    const p = await project({ a: "0" }, [checkpoints()]);
    p.git("init");
    p.git("add", "a");
    const before = contents(p.path(".git"));
    await p.turn("go", write("a", "1"));
    await p.command("/undo --yes");
    expect([p.read("a"), contents(p.path(".git"))]).toEqual(["0", before]);
  });

  it("goes from any tree to any other, and back", async () => {
    const p = await project({}, [checkpoints({ keep: 4 })]);
    const path = fc.array(fc.constantFrom("a", "b c", "__proto__"), { minLength: 1, maxLength: 3 });
    const tree = fc.array(fc.tuple(path, fc.string()), { maxLength: 5 });
    function plant(files) {
      for (const name of readdirSync(p.cwd)) rmSync(p.path(name), { recursive: true });
      const names = files.map(([steps]) => steps.join("/"));
      for (const [at, name] of names.entries()) {
        if (!names.some((other) => other.startsWith(`${name}/`))) p.write(name, files[at][1]);
      }
      return contents(p.cwd);
    }
    const property = fc.asyncProperty(tree, tree, async (first, second) => {
      const before = plant(first);
      const [id] = (await p.command("/checkpoint")).match(/\d+/);
      const after = plant([...second, [["marker"], ""]]);
      const [, back] = (await p.command(`/rollback ${id} --yes`)).match(/(\d+) takes this back/);
      expect(contents(p.cwd)).toEqual(before);
      await p.command(`/rollback ${back} --yes`);
      expect(contents(p.cwd)).toEqual(after);
    });
    await fc.assert(property, { numRuns: process.env.TEST_SLOW ? 15 : 5 });
  });
});

describe("what is not covered", () => {
  const KEY = "sk-CANARY-0123456789";

  it("stores no key, sensitive or hidden file, and keeps its store private", async () => {
    const files = {
      ...{ ".env": "CANARY", "code.js": `key = "${KEY}"`, wide: Buffer.from(KEY, "utf16le"), hidden: "CANARY" },
      ...{ deploy: "-----BEGIN RSA PRIVATE KEY-----\nCANARY", a: "covered" },
    };
    const hiding = { name: "hiding", visible: (path) => !path.endsWith("hidden") };
    const p = await project(files, [checkpoints(), hiding], { secrets: [KEY] });
    await p.command(`/checkpoint ${KEY}`);
    await p.turn(`use ${KEY}`, write("a", ""));
    expect(storedText(p)).toContain("covered");
    expect(storedText(p)).not.toContain("CANARY");
    for (const path of [...stored(p), join(p.home, "checkpoints")]) expect(statSync(path).mode & 0o077).toBe(0);
  });

  it("never deletes or overwrites a file that it has no copy of", async () => {
    const files = { ".gitignore": "out/", "out/old": "0", grows: "0", keyed: "0", shrinks: "x".repeat(99), slot: "0" };
    const p = await project(files, [checkpoints({ maxFileBytes: 50 })], { secrets: [KEY] });
    await p.command("/checkpoint");
    rmSync(p.path("slot"));
    const kept = { keyed: KEY, shrinks: "1", "slot/.env": "1", "new/.env": "1", "out/new": "1" };
    for (const [name, text] of Object.entries({ ...kept, grows: "x".repeat(99), ".gitignore": "" }))
      p.write(name, text);

    expect(await p.command("/rollback 1 --yes")).toMatch(/leave +keyed.*\nNot covered: /s);
    expect(contents(p.cwd)).toEqual({ ...kept, grows: "0", ".gitignore": "out/", "out/old": "0" });
  });

  it("does not write through a folder that became a link", async () => {
    const p = await project({ "d/a": "0", "../elsewhere/a": "theirs" }, [checkpoints(TAKES_ALL)]);
    await p.use("bash", { command: "rm -r d; ln -s ../elsewhere d" });
    await p.command("/undo");
    expect([p.read("d/a"), p.read("../elsewhere/a")]).toEqual(["0", "theirs"]);
  });

  it("changes nothing when a stored copy is damaged", async () => {
    const p = await project({ a: "old a", b: "old b" }, [checkpoints()]);
    await p.turn("go", write("a", "1"), write("b", "1"));
    writeFileSync(
      stored(p).find((file) => unpack(file) === "old b"),
      "junk",
    );
    await expect(p.command("/undo --yes")).rejects.toThrow(/Nothing was changed.*damaged/);
    expect(contents(p.cwd)).toEqual({ a: "1", b: "1" });
  });
});

describe("limits", () => {
  it("says once that a folder is too large, and lets the work go on", async () => {
    const p = await project({ a: "", b: "", c: "" }, [checkpoints({ maxFiles: 2 })]);
    await p.turn("one", write("a", "1"));
    await p.turn("two", write("a", "2"));
    expect(p.read("a")).toBe("2");
    expect(p.texts("notice")).toEqual([expect.stringMatching(/^No checkpoint.*more than 2 files/)]);
  });

  it("refuses a home folder", async () => {
    const p = await project({}, [checkpoints()], { cwd: homedir() });
    await expect(p.command("/checkpoint")).rejects.toThrow(/whole home folder/);
  });

  it.each([
    ["number", { keep: 2 }, 0],
    ["size", { maxBytes: 10 }, 0],
    ["age", { maxAgeDays: 3 }, 2],
  ])("drops the oldest by %s, and their copies", async (_, limits, days) => {
    vi.useFakeTimers({ toFake: ["Date"] });
    onTestFinished(() => vi.useRealTimers());
    const p = await project({}, [checkpoints(limits)]);
    for (const n of [1, 2, 3]) {
      vi.setSystemTime(Date.now() + days * 86_400_000);
      p.write("a", `version ${n}`);
      await p.command("/checkpoint");
    }
    expect(await ids(p)).toEqual([3, 2]);
    expect(
      storedText(p)
        .match(/version \d/g)
        .sort(),
    ).toEqual(["version 2", "version 3"]);
  });

  it("keeps each user's checkpoints apart, and /undo within its session", async () => {
    const layers = [checkpoints()];
    const first = await project({}, layers);
    await first.turn("go", write("a", ""));
    const later = await project({}, layers, { top: first.top });
    expect(await later.command("/undo")).toMatch(/^Nothing to undo/);
    expect(await ids(later)).toEqual([1]);
    expect(await ids(await project({}, layers, { top: first.top, userId: "other" }))).toEqual([]);
  });

  it("deletes a deleted session's copies, and no others", async () => {
    const sessions = sessionStore(mkdtempSync(join(tmpdir(), "sessions-")));
    const p = await project({ a: "first draft" }, [checkpoints()], { sessions, sessionId: "one" });
    await p.turn("go", write("a", "second draft"));
    await p.agent.open("two");
    await p.turn("go", write("a", ""));
    await p.agent.deleteSession("one");
    expect(storedText(p).match(/\w+ draft/g)).toEqual(["second draft"]);
  });

  it("refuses a newer format by name", async () => {
    const p = await project({}, [checkpoints()]);
    await p.command("/checkpoint");
    writeFileSync(
      stored(p).find((file) => file.endsWith("1.json")),
      '{"version":2}',
    );
    await expect(p.command("/rollback")).rejects.toThrow(/1\.json has format 2/);
  });
});
