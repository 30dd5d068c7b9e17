import { afterEach, describe, expect, it, vi } from "vitest";
import { readTask, STAGES } from "../src/index.ts";
import { wrapMarkdown, wrapText } from "../src/wrap.ts";
import { ONE_CALL, readerFolder } from "./programs.ts";

afterEach(() => vi.unstubAllEnvs());

it.each([
  [{}, "The loop"],
  [{ LANG: "zh_CN.UTF-8" }, "循环"],
  [{ LANG: "fr_FR.UTF-8" }, "The loop"],
  [{ LANG: "en_US.UTF-8", LC_MESSAGES: "zh_CN" }, "循环"],
  [{ LC_MESSAGES: "zh_CN", LC_ALL: "C" }, "The loop"],
  [{ LC_ALL: "zh_CN.UTF-8", MINI_HERMES_LANG: "en" }, "The loop"],
  [{ LC_ALL: "C", MINI_HERMES_LANG: "zh" }, "循环"],
])("with %j, the third task is called %s", (env, title) => {
  for (const name of ["MINI_HERMES_LANG", "LC_ALL", "LC_MESSAGES", "LANG"]) vi.stubEnv(name, env[name] ?? "");
  expect(readTask(STAGES[2]).title).toBe(title);
});

it.each(STAGES)("the Chinese task $id has the same code and link as the English, and no stamp", (stage) => {
  const [english, chinese] = [readTask(stage, "en"), readTask(stage, "zh")];
  const inlineCode = (text) => new Set(text.replace(/^```.*?^```/gms, "").match(/`[^`]+`/g));

  expect(inlineCode(chinese.text)).toEqual(inlineCode(english.text));
  expect(chinese.text).toContain(`(../../../${stage.fullVersion})`);
  expect(chinese.text).toContain(`(../../../docs/zh/book/${stage.chapter}.md)`);
  expect(chinese.hints).toHaveLength(2);
  expect(chinese.hints.join("")).not.toContain("<!--");
});

it("reports a pass and a failure in Chinese, with the same JSON", async () => {
  // The messages are chosen when they are imported.
  vi.stubEnv("MINI_HERMES_LANG", "zh").resetModules();
  const { runCommand } = await import("../src/commands.ts");
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  await runCommand(["check", readerFolder(ONE_CALL), "--json"]);
  const stdout = log.mock.calls.join("\n");
  log.mockRestore();

  expect(stdout).toMatch(/✓.*一次模型调用\n✗.*一次工具调用.*所有请求都没有提供工具。.*已通过 1 关/s);
  expect(stdout).toContain('{"id":"model-call","step":1,"passed":true},{"id":"tool-call","step":1,"passed":false}');
}, 180_000);

describe("wrapping", () => {
  it("counts two columns for a Chinese character, and starts no line with punctuation", () => {
    expect(wrapText("- 一二三四，五六 read 七", 10)).toBe("- 一二三\n  四，五六\n  read 七");
  });

  it("wraps a paragraph afresh, and leaves code alone", () => {
    const code = "```\none two three four\nfive\n```";
    expect(wrapMarkdown(`one two three\nfour\n\n- a\n  b\n- c\n\n${code}`, 10)).toBe(
      `one two\nthree four\n\n- a b\n- c\n\n${code}`,
    );
  });

  it("lines up the columns of a table", () => {
    expect(wrapMarkdown("| 类别 | 层级 |\n|---|---|\n| task | 临时 |\n", 80)).toBe("  类别  层级\n  task  临时\n");
  });

  it("keeps a command and a path in one piece", () => {
    for (const text of ["run: pnpm learn hint 'my agent'", "/home/小明/我的项目/agent.py"]) {
      expect(wrapText(text, 10)).toBe(text);
    }
  });
});
