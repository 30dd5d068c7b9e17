import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { call, scriptedModel } from "@mini-hermes/scripted-model";
import { afterEach, describe, expect, it, vi } from "vitest";
import { findDemos } from "../kit/catalogue.ts";
import { readCommandLine } from "../kit/command-line.ts";
import { chooseLanguage } from "../kit/language.ts";
import { translateSource } from "../kit/translate-demo.ts";
import { configured, root, scratch, tour } from "./run.ts";
import { literalsIn } from "./sentences.ts";

const CHINESE = { MINI_HERMES_LANG: "zh" };
const HAN = /\p{Script=Han}/u;
const inExamples = (...path) => join(root, "examples", ...path);
const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));
const placeholders = (text) => (text.match(/\{\d+\}/g) ?? []).sort();

const kitFiles = ["tour.ts", ...readdirSync(inExamples("kit")).map((name) => `kit/${name}`)];
const kitLiterals = kitFiles.filter((file) => file.endsWith(".ts")).flatMap((file) => literalsIn(inExamples(file)));
const demoLiterals = (folder) => literalsIn(inExamples(folder, "demo.ts"));
const labels = readJson(inExamples("kit/labels.zh.json"));

afterEach(() => vi.unstubAllEnvs());

describe("the language", () => {
  it.each([
    [{}, "en"],
    [{ LANG: "zh_CN.UTF-8" }, "zh"],
    [{ LANG: "zh_CN.UTF-8", LC_MESSAGES: "C" }, "en"],
    [{ LANG: "en_US.UTF-8", LC_MESSAGES: "de_DE", LC_ALL: "zh_TW" }, "zh"],
    [{ LC_ALL: "zh_CN.UTF-8", MINI_HERMES_LANG: "en" }, "en"],
    [{ LC_ALL: "C", MINI_HERMES_LANG: "ZH-cn" }, "zh"],
    [{ LANG: "zh_CN.UTF-8", MINI_HERMES_LANG: "fr" }, "en"],
  ])("for %j is %s", (env, language) => {
    for (const name of ["MINI_HERMES_LANG", "LC_ALL", "LC_MESSAGES", "LANG"]) vi.stubEnv(name, env[name] ?? "");
    expect(chooseLanguage()).toBe(language);
  });

  it.runIf(process.env.TEST_SLOW)("follows the locale for the whole tour", { timeout: 180_000 }, async () => {
    const { code, stdout } = await tour([], { MINI_HERMES_LANG: "", LC_ALL: "", LC_MESSAGES: "", LANG: "zh_CN.UTF-8" });
    expect(code).toBe(0);
    expect(stdout.match(/^━━ 第 \d 步/gm)).toHaveLength(7);
    expect(stdout).toMatch(/学习路线之外.*pnpm demo faults\n {2}一轮对话/s);
  });

  it("is used for a mistake on the command line", () => {
    vi.stubEnv("MINI_HERMES_LANG", "zh");
    expect(() => readCommandLine(["99"])).toThrow(/没有名为“99”的演示.*全部演示/s);
  });
});

const kitSentences = kitLiterals.filter(({ calledWith }) => calledWith === "translate");

describe.each([
  { folder: "kit", literals: kitSentences.map((literal) => ({ ...literal, needsEntry: true })) },
  ...findDemos().map(({ folder }) => ({ folder, literals: demoLiterals(folder) })),
])("$folder/zh.json", ({ folder, literals }) => {
  const entries = () => Object.entries(readJson(inExamples(folder, "zh.json")));

  it("has an entry for each English sentence, and for each text that a check looks for", () => {
    const known = new Map(entries());
    const missing = literals.filter(({ text, needsEntry }) => needsEntry && !known.has(text));
    expect(missing.map(({ text }) => text)).toEqual([]);
  });

  it("has no unused entry", () => {
    const used = new Set(literals.map(({ text }) => text));
    expect(entries().filter(([english]) => !used.has(english))).toEqual([]);
  });

  it("keeps every placeholder", () => {
    for (const [english, chinese] of entries()) {
      expect(placeholders(chinese ?? english), english).toEqual(placeholders(english));
    }
  });
});

it("has a Chinese label for each English one, and no other", () => {
  const literals = [...kitLiterals, ...findDemos().flatMap(({ folder }) => demoLiterals(folder))];
  const shown = literals.filter(({ calledWith }) => /\b(row|show)$/.test(calledWith)).map(({ text }) => text);
  expect(shown.filter((label) => !Object.hasOwn(labels, label))).toEqual([]);

  // The outcomes of a tool call are labels too, and they come from the event.
  const used = new Set([...literals.map(({ text }) => text), "waiting", "interrupted"]);
  expect(Object.keys(labels).filter((label) => !used.has(label))).toEqual([]);
});

describe("translating a demo's source", () => {
  const evaluate = (source, translations) => new Function(`${translateSource(source, translations)}; return x`)();
  const template = (text) => `const x = \`${text.replaceAll("{", "${")}\``;

  it("replaces strings and regular expressions, and leaves the rest", () => {
    const source = 'const x: unknown[] = ["Oslo", /Oslo/.test("杭州"), "Lima", "toString", "kept"]';
    const translations = { Oslo: '"杭州"\n', "/Oslo/": "/杭州/", kept: null };
    expect(evaluate(source, translations)).toEqual(['"杭州"\n', true, "Lima", "toString", "kept"]);
  });

  it("reorders a template's values, and translates inside them", () => {
    const translations = { "{0} of {1}, {2}": "{1}{0}：{2}", done: "完成" };
    expect(evaluate(template('{1 + 1} of {7}, {"done"}'), translations)).toBe("72：完成");
  });

  it("names a translation that uses a value which does not exist", () => {
    expect(() => evaluate(template("Day {1}"), { "Day {0}": "第 {1} 天" })).toThrow(/第 \{1\} 天.*no such value/);
  });
});

// These start thirty processes, so they run only on request, as in `.ci/run`. The tour in Chinese, above, always runs.
const skip = !process.env.TEST_CHINESE_DEMOS;

describe.each(findDemos())("$folder in Chinese", { timeout: 180_000, skip }, ({ name }) => {
  it("sends Chinese to the model, and proves its claims", async () => {
    const DEMO_RECORD = join(scratch(), "record.json");
    const { code, stdout, stderr } = await tour([name], { ...CHINESE, DEMO_RECORD });
    expect({ code, stderr }).toEqual({ code: 0, stderr: "" });

    const [{ question, scenes }] = readJson(DEMO_RECORD).demos;
    const said = scenes.flatMap(({ title, claims, events, requests }) => [
      title,
      JSON.stringify(requests),
      ...claims.map(({ text }) => text),
      ...events.filter(({ type }) => type === "turn_start").map(({ input }) => input),
    ]);
    expect([question, ...said].filter((text) => !HAN.test(text))).toEqual([]);

    const englishLabels = stdout.match(/(?<=^[ │]+)[a-z?]+(?= │)/gm) ?? [];
    expect(englishLabels.filter((label) => labels[label] !== null)).toEqual([]);
  });

  it("runs live with a Chinese prompt", async () => {
    const model = await scriptedModel(() => "做完了。");
    const { code, stdout, stderr } = await tour([name, "--live"], { ...CHINESE, ...configured(model) });

    expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
    expect(JSON.stringify(model.requests[0].messages.filter(({ role }) => role === "user"))).toMatch(HAN);
    expect(stdout).toMatch(/ 模型 │ 做完了。.*stand-in：模型调用 \d+ 次，输入 [1-9]/s);
  });
});

it("says in Chinese that a live run has reached its limit", async () => {
  const model = await scriptedModel(({ messages }) => call("write", { path: `${messages.length}.txt`, content: "x" }));
  const { code, stderr } = await tour(["2", "我的任务 {0}"], { ...CHINESE, ...configured(model) });

  expect(model.requests[0].messages.at(-1).content).toBe("我的任务 {0}");
  expect([code, stderr]).toEqual([1, expect.stringContaining("已调用模型 12 次")]);
});
