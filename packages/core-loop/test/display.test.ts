import { clip, escapeControls, oneLine, printable } from "@mini-hermes/core-loop/parts";
import fc from "fast-check";
import { expect, it } from "vitest";

it("printable removes whole escape sequences and hidden characters, and keeps lines", () => {
  expect(printable("\x1b[31mred\x1b[0m\n\t\x1b]52;c;eA==\x07a\u202eb\u{e0041}\r")).toBe("red\n\tab");
});

it("escapeControls shows what printable would remove", () => {
  expect(escapeControls("a\n\u202e")).toBe("a\\u{a}\\u{202e}");
});

it("clip keeps both ends", () => {
  expect(clip("abcdefgh", 4, "Ask for less.")).toBe("ab\n[4 characters left out. Ask for less.]\ngh");
});

it("oneLine gives one well-formed line within its limit", () => {
  const text = fc.string({ unit: fc.constantFrom(..."a😀 \n\r\t\x1b[m\u2028") });
  fc.assert(
    fc.property(text, fc.integer({ min: 1, max: 8 }), (text, limit) => {
      const line = oneLine(text, limit);
      expect(line.length).toBeLessThanOrEqual(limit);
      expect(line).toMatch(/^[a😀 [m…]*$/u);
    }),
  );
});
