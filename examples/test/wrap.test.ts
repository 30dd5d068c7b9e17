import fc from "fast-check";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { Screen } from "../kit/screen.ts";
import { wrap } from "../kit/wrap.ts";

const SEEDED = { seed: 17, numRuns: 500 };

/** Measured without the kit's library: each character in these tests from U+3000 on is wide. */
const columns = (line) => [...line].reduce((sum, character) => sum + (character >= "\u3000" ? 2 : 1), 0);

const word = fc.oneof(
  fc.string({ unit: fc.constantFrom(..."模型调用工具𠮷"), minLength: 1, maxLength: 50 }),
  fc.constantFrom(" Agent ", " 8443", "token", " examples/06-memory-rules/demo.ts ", "x".repeat(90)),
);
const brackets = fc.constantFrom(["", ""], ["", ""], ["“", "”"], ["（", "）"], ["《", "》"]);
const stop = fc.constantFrom("", "，", "。", "、", "；", "：", "？！", " 。");
const clause = fc.tuple(brackets, word, stop).map(([[open, close], text, end]) => open + text + close + end);
const chinese = fc.array(clause, { minLength: 1 }).map((clauses) => clauses.join(""));

describe.each([80, 50])("Chinese in a terminal of %i columns", (width) => {
  beforeEach(() => vi.stubEnv("MINI_HERMES_LANG", "zh"));
  afterEach(() => vi.unstubAllEnvs());

  function linesOf(print) {
    let written = "";
    const write = (text) => (written += text);
    print(new Screen({ write, isTTY: true, columns: width, hasColors: () => false }));
    return written.split("\n").filter(Boolean);
  }

  it.each([
    ["a title", (screen, text) => screen.title(text), /^━*|━*$/g],
    ["narration", (screen, text) => screen.text(text), /^/],
    ["a verdict", (screen, text) => screen.verdict(true, text), /^✓/],
    ["a row", (screen, text) => screen.row("scripted", text, "red"), /^.*│/],
    ["a child's row", (screen, text) => screen.row("you", text, "red", { depth: 1 }), /^.*│/],
  ])("fits %s, loses nothing, and keeps punctuation with its text", (_name, print, frame) => {
    const property = fc.property(chinese, (text) => {
      const lines = linesOf((screen) => print(screen, text));
      const bodies = lines.map((line) => line.replace(frame, "").trim());
      expect(lines.filter((line) => columns(line) > width || !line.isWellFormed())).toEqual([]);
      expect(bodies.join("").replaceAll(" ", "")).toBe(text.replaceAll(" ", ""));
      expect(bodies.filter((body) => /^[，。、；：？！”）》]|[“（《]$/.test(body))).toEqual([]);
    });
    fc.assert(property, SEEDED);
  });

  it("lines up the bars, and ends each rule at the edge", () => {
    const rows = linesOf((screen) => {
      for (const label of ["you", "scripted", "denied", "stdout"]) screen.row(label, "文字".repeat(40), "red");
    });
    expect(new Set(rows.map((line) => columns(line.split("│")[0])))).toEqual(new Set([10]));
    expect(linesOf((screen) => screen.heading("1. 只调用一次模型")).map(columns)).toEqual([width]);
  });
});

it("fills a line of Chinese, and keeps a Latin word whole", () => {
  expect(wrap("模型调用Agent的工具。", 10)).toEqual(["模型调用", "Agent的工", "具。"]);
  expect(wrap("模型调用了。", 10)).toEqual(["模型调用", "了。"]);
});

it("breaks English at the last space that fits, or else at the edge", () => {
  const english = fc.string({ unit: fc.constantFrom(...'abcdefgh  .,("'), maxLength: 200, size: "max" });
  const property = fc.property(english, fc.integer({ min: 1, max: 80 }), (text, width) => {
    const pieces = text.match(new RegExp(`.{1,${width}}(?: +|$)|.{${width}}`, "g")) ?? [""];
    expect(wrap(text, width)).toEqual(pieces.map((piece) => piece.trimEnd()));
  });
  fc.assert(property, SEEDED);
});
