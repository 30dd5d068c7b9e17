import { indexRules, parseRules, verdict } from "@mini-hermes/agent-ignore";
import fc from "fast-check";
import { describe, expect, it } from "vitest";

const source = { file: "/p/.agentignore", homeDir: "/home/me" };
const rights = (text, path, more = {}) => verdict(indexRules(parseRules(text, { ...source, ...more })), path).rights;

describe("a rule", () => {
  it.each([
    ["secrets", "/p/secrets/a/b", ""],
    ["secrets::", "/p/secrets", ""],
    ["secrets", "/p/secrets2", "RWX"],
    ["secrets", "/p/sub/secrets", "RWX"],
    ["secrets/", "/p/SECRETS/a", ""],
    ["  ./docs/ :: xr  # for reading", "/p/docs/a", "RX"],
    ["docs::r-x", "/p/docs", "RX"],
    ["docs::R, W", "/p/docs", "RW"],
    ["docs：：R", "/p/docs", "R"],
    ["# docs", "/p/docs", "RWX"],
    ["c#/a", "/p/c#/a", ""],
    ["\\#notes", "/p/#notes", ""],
    ["~/.ssh", "/home/me/.ssh/id", ""],
    ["$HOME/.ssh", "/home/me/.ssh/id", ""],
    ["~::R", "/home/me/a", "R"],
    ["../other::R", "/other/a", "R"],
    ["/etc::R", "/etc/hosts", "R"],
    ["/::RX", "/anything", "RX"],
    [".::RX", "/p", "RX"],
    ['"my docs"::R', "/p/my docs/a", "R"],
    ["my\\ docs", "/p/my docs", ""],
    ["Plan X::", "/p/plan x", ""],
    ["config\\keys", "/p/config/keys", ""],
    ["caf\u00e9", "/p/CAFE\u0301", ""],
    ["**/.env", "/p/.env", ""],
    ["**/.env", "/p/a/.b/.env", ""],
    ["**/.env", "/p/a/x.env", "RWX"],
    ["**/.env", "/elsewhere/.env", "RWX"],
    ["*.pem", "/p/a/b.pem", ""],
    ["./*.pem", "/p/a/b.pem", "RWX"],
    ["*.{pem,key}", "/p/b.key", ""],
    ["a/*/c", "/p/a/b/b/c", "RWX"],
    ["a/**/c", "/p/a/c", ""],
    ["a/**", "/p/a", ""],
    ["log?/[0-9][!a]", "/p/logs/1b", ""],
    ["log?/[0-9][!a]", "/p/logs/1a", "RWX"],
    ["app/[id]", "/p/app/[id]/page", ""],
    ["a::R\na/b::RWX", "/p/a/b", "R"],
    ["a::RW\na::WX", "/p/a", "W"],
  ])("%j leaves %s with %j", (text, path, expected) => expect(rights(text, path)).toBe(expected));

  it("holds everywhere when it is for any depth and its file belongs to no project", () => {
    expect(rights("**/.env", "/elsewhere/.env", { global: true })).toBe("");
  });

  it("does not read the project's own path as a glob", () => {
    expect(rights("a", "/x/a", { file: "/[xy]/.agentignore" })).toBe("RWX");
    expect(rights("a", "/[xy]/a", { file: "/[xy]/.agentignore" })).toBe("");
  });

  it.each([
    ["a::read", "Rights are R, W and X"],
    ["a:R", '"::" between'],
    ["a rw", '"::" between'],
    ["a=R", '"::" between'],
    ["a:", "exactly one"],
    ["a:::R", "exactly one"],
    ["a::R::W", "exactly one"],
    ["::R", "path is missing"],
    ["!a", "no exception"],
    ["~bob/a", "Only ~"],
    ["$KEYS/a", "Only ~"],
    ["C:\\keys", "drive letter"],
    ['"a::R', "quote"],
    ["*/../a", "wildcard"],
    ["a\u001b[2J", "not text"],
    ["{a,b}".repeat(20), "100 paths"],
    ["a".repeat(5000), "4,096"],
  ])("is refused with its file and line: %#", (line, advice) => {
    const parse = () => parseRules(`ok\n\n${line}`, source);
    expect(parse).toThrow("/p/.agentignore:3:");
    expect(parse).toThrow(advice);
  });

  it("answers for a pattern that would make a regular expression hang", () => {
    expect(rights(`${"**/".repeat(30)}${"*a".repeat(40)}b`, `/p/${"a/".repeat(50)}${"a".repeat(250)}`)).toBe("RWX");
  });
});

describe("for any rules", () => {
  const name = fc.constantFrom("a", "b", "ab", "ba", ".e", "é");
  const pattern = fc.array(fc.oneof(name, fc.constantFrom("*", "**", "a*", "*a", "?", "[ab]")), {
    minLength: 1,
    maxLength: 4,
  });
  const rule = fc.tuple(pattern, fc.subarray(["R", "W", "X"]));
  const rules = fc.array(rule, { maxLength: 6 });
  const names = fc.array(name, { minLength: 1, maxLength: 5 });
  const text = (list) => list.map(([parts, left]) => `./${parts.join("/")}::${left.join("")}`).join("\n");
  const at = (list, parts) => rights(text(list), `/p/${parts.join("/")}`);
  const holds = (...args) => fc.assert(fc.property(...args), { numRuns: process.env.TEST_SLOW ? 500 : 100 });

  it("adding a rule never adds a right", () =>
    holds(rules, rule, names, (list, extra, parts) =>
      [...at([...list, extra], parts)].every((right) => at(list, parts).includes(right)),
    ));

  it("a child has no right that its parent lacks", () =>
    holds(rules, names, name, (list, parts, child) =>
      [...at(list, [...parts, child])].every((right) => at(list, parts).includes(right)),
    ));

  it("their order does not matter", () =>
    holds(rules, names, (list, parts) => at(list, parts) === at(list.toReversed(), parts)));

  it("the index agrees with trying each rule as a regular expression", () =>
    holds(rules, names, (list, parts) => {
      const source = (part) =>
        part === "**" ? "([^/]+/)*" : `${part.replace(".", "\\.").replace("*", "[^/]*").replace("?", "[^/]")}/`;
      const matching = list.filter(([each]) => new RegExp(`^${each.map(source).join("")}`).test(`${parts.join("/")}/`));
      return (
        at(list, parts) === [..."RWX"].filter((right) => matching.every(([, left]) => left.includes(right))).join("")
      );
    }));

  it("any text is either parsed or refused with a line number", () =>
    holds(fc.string({ unit: fc.constantFrom(..."a/*?[]{},:!~$\\\"'# .Rw\n-^") }), (typed) => {
      try {
        return /^R?W?X?$/.test(rights(typed, "/p/a/a"));
      } catch (error) {
        return /^\/p\/\.agentignore:\d+: /.test(error.message);
      }
    }));
});
