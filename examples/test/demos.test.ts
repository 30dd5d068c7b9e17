import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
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

const longerTmp = scratch("longer-");
// tsx keeps its cache in the temporary folder, so this one gets a link to the cache that all tests share.
const cache = `tsx-${process.geteuid()}`;
symlinkSync(join(tmpdir(), cache), join(longerTmp, cache));

// TEST_SLOW adds the runs that repeat others. The tour's test runs the demos of the
// steps, and these four start more programs to show what their packages' tests have shown.
const { TEST_SLOW } = process.env;
const START_PROGRAMS = ["cli", "mcp", "other-loops", "waiting"];

describe.each(findDemos())("$folder", { timeout: 180_000 }, ({ folder, name, step, load }) => {
  const runsByDefault = !step && !START_PROGRAMS.includes(folder);
  const record = join(scratch(), "record.json");
  let printed;

  it.runIf(TEST_SLOW || runsByDefault)("proves its claims, with nothing of the reader's", async () => {
    const paid = await scriptedModel([]);
    const home = readerHome();
    const before = list(home.HOME);
    const elsewhere = { ...home, ...configured(paid), TMPDIR: longerTmp, TZ: "Pacific/Kiritimati" };
    printed = await tour([folder], { DEMO_RECORD: record, ...elsewhere });

    expect(printed).toMatchObject({ code: 0, stderr: "", stdout: expect.stringMatching(/scripted.*✓/s) });
    const { demos } = JSON.parse(readFileSync(record, "utf8"));
    expect(demos[0].scenes.flatMap(({ requests }) => requests)).not.toEqual([]);
    expect(paid.requests).toEqual([]);
    expect(list(home.HOME)).toEqual(before);
    expect(readdirSync(elsewhere.TMPDIR).filter((entry) => entry.startsWith("demo-"))).toEqual([]);
  });

  it.runIf(TEST_SLOW)("does the same again, in another home, folder and time zone", async () => {
    const DEMO_RECORD = join(scratch(), "again.json");
    expect(await tour([name], { DEMO_RECORD })).toEqual(printed);
    expect(readFileSync(DEMO_RECORD, "utf8")).toBe(readFileSync(record, "utf8"));
  });

  // Step 7 has the layers of all the steps before it.
  it.runIf(TEST_SLOW || step === 7)("runs live, under the question before bash", async () => {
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
