import { homedir } from "node:os";
import { findMistakes, parseRules } from "@mini-hermes/agent-ignore";
import { ConfigError } from "@mini-hermes/five-module";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { DENIED, project } from "./project.ts";

const FILES = { "secrets/a": "CANARY", "docs/a": "", ".env": "", "a.pem": "" };
const withRule = (rule, files = {}) => project({ ...FILES, ...files, ".agentignore": `# rules\n${rule}` });
const warnings = (p) => p.notices().filter((text) => text.includes(".agentignore:"));

describe("a rule as people really type it", () => {
  it.each([
    "“secrets”",
    "‘secrets/’::",
    "`secrets`",
    "\u200bsecrets",
    "secrets\u2060/",
    "secrets:：W",
    "\u200b./secrets",
  ])("%j is understood", async (rule) => {
    const p = await withRule(rule);
    expect(await p.use("read", { path: "secrets/a" })).toMatch(DENIED);
    expect(warnings(p)).toEqual([]);
  });

  it.each([
    ["secrets/, .env", "one path on each line"],
    ["secrets，.env", "one path on each line"],
    ["*.pem, *.key", "one path on each line"],
    ["- secrets/", "list marker"],
    ["* secrets/", "list marker"],
    ["1. secrets", "list marker"],
    ["secrets/ // keys", "comment"],
    ["secrets：R", '"::"'],
    ["docs:R,W", '"::"'],
    ["docs:read", '"::"'],
    ["docs: read-only", '"::"'],
    ["*.{pem,key", "brace"],
    ["secrets∷R", "in ASCII"],
    ["secrets﹕﹕R", "in ASCII"],
    ["secrets／", "in ASCII"],
  ])("%j is refused with its file and line", async (rule, advice) => {
    const error = await withRule(rule).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(ConfigError);
    expect(error.message).toContain(".agentignore:2: ");
    expect(error.message).toContain(advice);
  });

  it.each([
    "secrets/ .env",
    "secrets,.env",
    "^secrets$",
    "[private]",
    "a:r::",
    "secrets/#keys",
    "deny: secrets",
    "“secrets",
  ])("%j gets a warning with its file and line", async (rule) => {
    expect(warnings(await withRule(rule))).toEqual([expect.stringMatching(/\.agentignore:2: .*matches nothing/)]);
  });

  it.each([
    ["Smith, John/", "Smith, John/a"],
    ["**/- drafts", "docs/- drafts/a"],
    ["app/(shop)", "app/(shop)/a"],
    ["a\u200cb", "a\u200cb/a"],
    ['"not, yet"', "not, yet/a"],
    ["not\\ yet", "not yet/a"],
    ["*.{p12, pfx}", "a.pfx"],
  ])("%j works with no warning, because that path exists or is clearly meant", async (rule, path) => {
    const p = await withRule(rule, /not|pfx/.test(path) ? {} : { [path]: "" });
    expect(await p.use("write", { path, content: "x" })).toMatch(DENIED);
    expect(warnings(p)).toEqual([]);
  });
});

it.each([
  ["UTF-8", Buffer.from("secrets：：R")],
  ["GBK", Buffer.from("secrets\xa3\xba\xa3\xbaR", "latin1")],
  ["Shift JIS", Buffer.from("secrets\x81\x46\x81\x46R", "latin1")],
])("full-width colons in %s work, or are refused", async (_, content) => {
  const write = (p) => p.use("write", { path: "secrets/a", content: "x" });
  const result = await project({ ...FILES, ".agentignore": content }).then(write, (error) => error.message);
  expect(result).toMatch(/^DENIED|\.agentignore:1: .*UTF-8/);
});

describe("findMistakes", () => {
  const source = { file: "/p/.agentignore", homeDir: "/home/me" };

  it("gives each mistake's kind and line, with no disk", () => {
    const found = findMistakes("docs:read\n- secrets/\nok # fine\nsecrets/, .env\n!a\n^a$", source);
    expect(found.map(({ line, kind, isError }) => [line, kind, isError])).toEqual([
      [1, "likely-rights", true],
      [2, "likely-list-marker", true],
      [4, "likely-several-paths", true],
      [5, "negation", true],
      [6, "likely-unusual", false],
    ]);
    expect(found[3].message).toMatch(/^\/p\/\.agentignore:5: cannot understand "!a"/);
  });

  it("reports whatever the parser refuses, with the same kind and line", () => {
    const unit = fc.constantFrom(...'a/:：*{},.!"$~ R#\n');
    fc.assert(
      fc.property(fc.string({ unit, maxLength: 20 }), (text) => {
        const first = findMistakes(text, source).find(({ kind }) => !kind.startsWith("likely-"));
        const parse = expect(() => parseRules(text, source));
        if (first) parse.toThrow(expect.objectContaining({ kind: first.kind, line: first.line }));
        else parse.not.toThrow();
      }),
    );
  });
});

describe("a plain name that also exists deeper in the project", () => {
  const files = { "api/credentials.json": "CANARY", ".gitignore": "credentials.json" };

  it("keeps its meaning, and one notice offers the pattern for any depth", async () => {
    const p = await withRule("credentials.json", files);
    expect(await p.use("read", { path: "api/credentials.json" })).toContain("CANARY");
    p.write(".agentignore", "# rules\ncredentials.json\nother");
    await p.ignore("");
    expect(warnings(p)).toEqual([expect.stringMatching(/:2: .*api\/credentials\.json.*\*\*\/credentials\.json/)]);
  });

  it("is pointed out in the user's own rule file too", async () => {
    const p = await project({ ...files, "../home/.agentignore": "credentials.json::R" });
    expect(warnings(p)).toEqual([expect.stringContaining("**/credentials.json::R")]);
  });

  it.each(["./credentials.json", "credentials.json\napi", "docs"])("is not pointed out for %j", async (rule) => {
    expect(warnings(await withRule(rule, { ...files, "node_modules/x/docs/a": "" }))).toEqual([]);
  });
});

it("/ignore expands $HOME as a rule does", async () => {
  const p = await withRule("~/.ssh");
  expect(await p.ignore("$HOME/.ssh/id_rsa")).toContain(`${homedir()}/.ssh/id_rsa: no rights`);
});
