import { homedir } from "node:os";
import { ConfigError } from "@mini-hermes/five-module";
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
