import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { call, scriptedModel } from "@mini-hermes/scripted-model";
import { describe, expect, it } from "vitest";
import { findDemo, findDemos } from "../kit/catalogue.ts";
import { readCommandLine } from "../kit/command-line.ts";
import { configured, scratch, tour } from "./run.ts";

describe("the tour", { timeout: 180_000 }, () => {
  it("runs every step in order, without waiting or colours when there is no terminal", async () => {
    const DEMO_RECORD = join(scratch(), "tour.json");
    const { code, stdout, stderr } = await tour([], { DEMO_RECORD, FORCE_COLOR: "1" });
    expect({ code, stderr }).toEqual({ code: 0, stderr: "" });

    const steps = findDemos().filter(({ step }) => step);
    const { demos } = JSON.parse(readFileSync(DEMO_RECORD, "utf8"));
    expect(demos.map(({ name }) => name)).toEqual(steps.map(({ folder }) => folder));
    expect(stdout).toContain("pnpm demo 1 --live");
    expect(stdout).not.toContain("\x1b");
  });

  it.each(["1", "01", "core-loop", "01-Core-Loop", "examples/01-core-loop/"])("finds a demo as %s", (typed) => {
    expect(findDemo(typed)?.folder).toBe("01-core-loop");
  });

  it.each([
    [["99"], /no demo named "99".*01-core-loop/s],
    [[""], /no demo named/],
    [["1", "--lve"], /no option "lve"/],
    [["1", "--live=false"], /takes no value/],
    [["--live"], /Say which/],
    [["1", ""], /empty/],
    [["1", "2"], /one demo at a time/],
    [["1", "list", "files"], /in quotes/],
  ])("takes %j for a mistake, not for a prompt", (args, message) => {
    expect(() => readCommandLine(args)).toThrow(message);
  });

  it("reads flags after the -- that pnpm passes on", () => {
    expect(readCommandLine(["--", "1", "--live"])).toMatchObject({ live: true, prompt: undefined });
  });
});

describe.each(process.env.TEST_SLOW ? ["1", "2"] : ["2"])("a live run of step %s", (step) => {
  it("says which key to set", async () => {
    expect(await tour([step, "--live"])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("DEEPSEEK_API_KEY"),
    });
  });

  it("stops a model that never does", async () => {
    const model = await scriptedModel(({ messages }) =>
      call("write", { path: `${messages.length}.txt`, content: "x" }),
    );
    const { code, stdout, stderr } = await tour([step, "my own task"], configured(model));

    expect(model.requests[0].messages.at(-1).content).toBe("my own task");
    expect(model.requests).toHaveLength(12);
    expect([code, stdout, stderr]).toEqual([
      1,
      expect.stringContaining("12 model calls"),
      expect.stringContaining("cap"),
    ]);
  });

  it("writes inside its folder, and nowhere else without a yes", async () => {
    const outside = join(scratch(), "outside.txt");
    const writes = ["inside.txt", outside].map((path) => call("write", { path, content: "x" }));
    const model = await scriptedModel([writes, "Done."]);
    await tour([step, "--live"], configured(model));

    const results = model.requests[1].messages.slice(-2).map(({ content }) => content);
    expect(results).toEqual([expect.stringMatching(/^Wrote/), expect.stringMatching(/^DENIED/)]);
    expect(existsSync(outside)).toBe(false);
  });

  it("prints no control character and no key that the model sends", async () => {
    const model = await scriptedModel([() => `\x1b[2J\x9b\r\u202e and ${model.apiKey}`]);
    const { stdout } = await tour([step, "--live"], configured(model));

    expect(stdout).toContain("\\u001b[2J\\u009b\\u000d\\u202e and ");
    expect(stdout).not.toContain(model.apiKey);
  });
});
