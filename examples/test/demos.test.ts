import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { scriptedModel } from "@mini-hermes/scripted-model";
import { describe, expect, it } from "vitest";
import { findDemos } from "../kit/catalogue.ts";
import { configured, root, scratch, tour } from "./run.ts";

/** A reader with a persona and a skill of their own, which no demo may pick up. */
function readerHome() {
  const HOME = scratch();
  for (const file of [".mini-hermes/SOUL.md", ".agents/skills/mine/SKILL.md"]) {
    mkdirSync(dirname(join(HOME, file)), { recursive: true });
    writeFileSync(join(HOME, file), "---\nname: mine\ndescription: THE READER'S OWN\n---\n");
  }
  return { HOME, MINI_HERMES_HOME: join(HOME, ".mini-hermes") };
}
const list = (folder) => readdirSync(folder, { recursive: true }).sort();

// One for all demos, since tsx keeps its cache there.
const longerTmp = scratch("longer-");

describe.each(findDemos())("$folder", { timeout: 180_000 }, ({ folder, name, load }) => {
  it("proves its claims, the same way twice, with nothing of the reader's", async () => {
    const paid = await scriptedModel([]);
    const home = readerHome();
    const before = list(home.HOME);
    const records = [join(scratch(), "a.json"), join(scratch(), "b.json")];

    const first = await tour([name], { DEMO_RECORD: records[0] });
    const elsewhere = { ...home, ...configured(paid), TMPDIR: longerTmp, TZ: "Pacific/Kiritimati" };
    const second = await tour([folder], { DEMO_RECORD: records[1], ...elsewhere });

    expect(first).toMatchObject({ code: 0, stderr: "", stdout: expect.stringMatching(/scripted.*✓/s) });
    expect(second).toEqual(first);
    const [a, b] = records.map((file) => readFileSync(file, "utf8"));
    expect(b).toBe(a);
    expect(JSON.parse(a).demos[0].scenes.flatMap(({ requests }) => requests)).not.toEqual([]);
    expect(paid.requests).toEqual([]);
    expect(list(home.HOME)).toEqual(before);
    expect(readdirSync(elsewhere.TMPDIR).filter((entry) => entry.startsWith("demo-"))).toEqual([]);
  });

  it("runs live, under the question before bash", async () => {
    const proof = join(scratch(), "ran");
    const bash = {
      type: "function",
      function: { name: "bash", arguments: JSON.stringify({ command: `touch ${proof}` }) },
    };
    const model = await scriptedModel(({ messages, tools }) =>
      tools && !messages.some(({ role }) => role === "tool") ? bash : "All done.",
    );
    const { code, stdout, stderr } = await tour([name, "--live"], { ...readerHome(), ...configured(model) });

    expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
    expect(stdout).toMatch(/model │ All done\..*stand-in: \d+ model calls, [1-9]\d* tokens in/s);
    expect(existsSync(proof)).toBe(false);
    expect(JSON.stringify(model.requests)).not.toContain("THE READER'S OWN");
  });

  it("has a README, and points to files that exist", async () => {
    const files = [`examples/${folder}/README.md`, ...(await load()).next];
    expect(files.filter((file) => !existsSync(join(root, file)))).toEqual([]);
  });
});
