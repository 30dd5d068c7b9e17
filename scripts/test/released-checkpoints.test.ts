import { createHash } from "node:crypto";
import { cpSync, mkdtempSync, readdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { checkpoints } from "../../packages/coding-tools/src/index.ts";
import { project } from "../../packages/coding-tools/test/project.ts";

const contents = (p) => Object.fromEntries(readdirSync(p.cwd).map((name) => [name, p.read(name)]));

/** The fixtures were written in /home/user/project, and the store's folder is named after that path. */
function openCopy(release) {
  const top = mkdtempSync(join(tmpdir(), "released-"));
  const source = join(import.meta.dirname, "released", release);
  const hashOf = (cwd) =>
    createHash("sha256")
      .update(JSON.stringify([cwd, null]))
      .digest("hex");
  const storeOf = (cwd) => join("home/checkpoints", hashOf(cwd).slice(0, 16));
  cpSync(join(source, "project"), join(top, "project"), { recursive: true });
  cpSync(join(source, storeOf("/home/user/project")), join(top, storeOf(join(top, "project"))), { recursive: true });
  return project({}, [checkpoints({ maxAgeDays: Infinity })], { top, sessionId: "tea-shop" });
}

describe("stored checkpoints", () => {
  it("of format 1 are undone whole, after a preview that says so and a checkpoint of the present", async () => {
    const p = await openCopy("0.1.0");
    p.write("mine", "later work");
    expect(await p.command("/undo")).toMatch(/delete +mine.*older version.*whole project/s);
    await p.command("/undo --yes");
    expect([p.read("menu.txt"), p.exists("mine")]).toEqual(["Green tea, 绿茶\n", false]);
    await p.command("/rollback 2 --yes");
    expect(p.read("mine")).toBe("later work");
  });

  it("of format 2 know what their turn changed", async () => {
    const p = await openCopy("0.2.0/coding-tools");
    p.write("mine", "later work");
    const before = contents(p);
    expect(await p.command("/diff")).toContain("-Green tea\n+Oolong");
    await p.command("/undo --yes");
    expect(contents(p)).toEqual({ "menu.txt": "Green tea\n", mine: "later work", "sales.csv": "tea,3\n" });
    await p.command("/redo --yes");
    expect(contents(p)).toEqual(before);
  });

  it("of format 3 also know what their undo changed", async () => {
    const p = await openCopy("0.3.0/checkpoints");
    await p.command("/redo --yes");
    expect(p.read("hours.txt")).toBe("Closed\n");
    for (const _ of [1, 2]) await p.command("/undo --yes");
    expect(contents(p)).toEqual({ "hours.txt": "Nine to five\n", "menu.txt": "Green tea\n", "sales.csv": "tea,3\n" });
  });
});
