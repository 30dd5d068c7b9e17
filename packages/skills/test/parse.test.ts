import { findSkills, parseSkill } from "@mini-hermes/skills";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseDocument, stringify } from "yaml";
import { folder, skill } from "./fixtures.ts";

const withFields = (fields) => parseSkill(`---\n${fields}\n---\nBody`);

/** Undefined if the document has an alias with no anchor, or is not a collection. */
function valuesOf(document) {
  try {
    const values = document.toJS();
    return typeof values === "object" ? values : undefined;
  } catch {
    return undefined;
  }
}

describe("valid YAML", () => {
  it.each([
    ["description: >-\n  one\n  two", "one two"],
    ["description: |-\n  one\n  ---\n  two", "one\n---\ntwo"],
    ["description: one\n  two", "one two"],
    ['description: "a: \\"b\\"" # why', 'a: "b"'],
    ['metadata: {"bot": {"description": "no"}}\ndescription: yes', "yes"],
    ["Description: 1.10", "1.10"],
    ["description: [what it does, and when]", "what it does, and when"],
    ["description:\n  Use when: tagging", "Use when: tagging"],
  ])("reads %j", async (fields, description) => {
    expect(await withFields(fields)).toMatchObject({ description, warning: undefined, body: "Body" });
  });

  it("gives back any description that a YAML writer wrote", async () => {
    const descriptions = fc.string({ unit: "grapheme", minLength: 1 }).filter((text) => text.trim() !== "");
    await fc.assert(
      fc.asyncProperty(descriptions, async (description) => {
        expect((await withFields(stringify({ description }))).description).toBe(description.trim());
      }),
    );
  });

  it("agrees with the YAML library on what is valid and on what it means", async () => {
    const odd = fc.constantFrom(...":#\"'[]{},&*!|>-?%@\\\t\u00a0\u0085", ": ", " #", "\n", "\n  ", "\n    ", "\n\n");
    const piece = fc.oneof({ weight: 6, arbitrary: fc.constantFrom("a", "é", "1", " b", " ") }, odd);
    const forms = [" _", ' "_"', " '_'", " |\n  _\n  _", " >-\n  _\n  _", " [_, _]", "\n  a: _\n  b: _", "_"];
    const value = fc
      .tuple(fc.constantFrom(...forms), fc.array(piece, { minLength: 1, maxLength: 4 }))
      .map(([form, pieces]) => form.replaceAll("_", () => pieces.join("")));

    const agrees = async (description, key, other) => {
      const frontmatter = `description:${description}\n${key}:${other}`;
      const ours = await withFields(frontmatter).catch((error) => ({ refusal: error.message }));
      const theirs = parseDocument(`${frontmatter}\n`, { schema: "failsafe", logLevel: "error" });
      const wanted = theirs.errors.length === 0 ? valuesOf(theirs) : undefined;

      if (typeof wanted?.description === "string") {
        expect([ours.description ?? "", ours.warning]).toEqual([wanted.description.trim(), undefined]);
      } else if (ours.refusal) expect(ours.refusal).toMatch(/^It has no description/);
      else if (wanted) expect(ours.warning).toBeUndefined();
      else expect(ours.warning).toMatch(/not valid YAML/);
    };
    const key = fc.constantFrom("tags", "metadata", "constructor", "description");
    await fc.assert(fc.asyncProperty(value, key, value, agrees), { numRuns: 1000, seed: 1 });
  });

  it("leaves rules in the body alone", async () => {
    expect((await parseSkill(skill("a", "b", "one\n\n---\n\ntwo"))).body).toBe("one\n\n---\n\ntwo");
  });
});

describe("the lenient second try", () => {
  it.each([
    ["name: a\ndescription: Release helper: tags and notes", "Release helper: tags and notes"],
    ["name: a\ndescription: @Observable state\n  and views", "@Observable state and views"],
    ['name: a\ndescription: "Quoted"\nneeds: [ray[data]]', "Quoted"],
    ["name: a\ndescription: >\n  Use when: folded\nneeds: [a[b]]\nmeta:\n  description: no", "Use when: folded"],
    ["name:a\ndescription:no spaces", "no spaces"],
    ["name：a\ndescription：全角", "全角"],
    ["name:\u00a0a\ndescription: pasted from a page", "pasted from a page"],
    ["name: a\ndescription: old\ndescription: new", "new"],
  ])("reads %j, with a warning", async (fields, description) => {
    expect(await withFields(fields)).toMatchObject({ name: "a", description, warning: expect.stringMatching(/YAML/) });
  });

  it("keeps a skill manual", async () => {
    expect((await withFields("description: a: b\ndisable-model-invocation: true # risky")).manual).toBe(true);
  });
});

it.each([
  ["", /no frontmatter/],
  ["# Title\n\n---\ndescription: a\n---", /no frontmatter/],
  ["---\ndescription: a\n", /never ends/],
  ["---\n---\nBody", /no description/],
  ["---\nname: a\ndescription:\n---", /no description/],
  ["---\ndescription: &a [*a]\n---", /no description/],
  [`---\n${"a: b\n".repeat(10_000)}---`, /over 20000/],
])("says why text %# is not a skill", async (text, reason) => {
  await expect(parseSkill(text)).rejects.toThrow(reason);
});

it("gives a description or a reason for any frontmatter", async () => {
  const piece = fc.constantFrom(
    "description:",
    "name:",
    " ",
    "\n",
    "  ",
    ":",
    "[",
    "{",
    '"',
    "|",
    "- ",
    "&a",
    "*a",
    "x",
  );
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 14 }), async (pieces) => {
      const outcome = await withFields(pieces.join("")).then(
        ({ description }) => `read ${description}`,
        (error) => error.message,
      );
      expect(outcome).toMatch(/^(read \S|It has no description)/);
    }),
    { numRuns: 500 },
  );
});

const clean = skill("cafe", "Café notes");
const utf16 = Buffer.from(`\ufeff${clean.replaceAll("\n", "\r\n")}`, "utf16le");

it.each([
  [
    "a BOM, and rules that end in a space and CRLF",
    `\ufeff${clean.replaceAll("---", "--- ").replaceAll("\n", "\r\n")}`,
  ],
  ["CR alone", clean.replaceAll("\n", "\r")],
  ["blank lines first", `\n\n${clean}`],
  ["UTF-16LE", utf16],
  ["UTF-16BE", Buffer.from(utf16).swap16()],
  ["Windows-1252", Buffer.from(clean, "latin1")],
])("loads a file saved with %s", async (_, content) => {
  expect(await findSkills([folder({ "x/SKILL.md": content })])).toMatchObject({
    skills: [{ name: "cafe", description: "Café notes" }],
    problems: [],
  });
});
