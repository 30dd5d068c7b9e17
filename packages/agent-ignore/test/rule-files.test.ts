import { rmSync } from "node:fs";
import { ConfigError } from "@mini-hermes/five-module";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { DENIED, project } from "./project.ts";

describe("rule files", () => {
  const text = "privé\n# a comment\ndocs::r\n";
  it.each([
    ["with a BOM", `\uFEFF${text}`],
    ["with CRLF", text.replaceAll("\n", "\r\n")],
    ["with CR", text.replaceAll("\n", "\r")],
    ["with no last newline", text.trim()],
    ["with tabs and trailing spaces", text.replaceAll("\n", " \t\n\t")],
    ["with decomposed accents", text.normalize("NFD")],
    ["as UTF-16 LE", Buffer.from(`\uFEFF${text}`, "utf16le")],
    ["as UTF-16 BE", Buffer.from(`\uFEFF${text}`, "utf16le").swap16()],
    ["as Windows-1252", Buffer.from(text, "latin1")],
  ])("work when saved %s", async (_, content) => {
    const p = await project({ ".agentignore": content, "privé/a": "" });
    expect(await p.ignore("privé/a")).toContain("privé/a: no rights");
    expect(await p.ignore("docs")).toContain("docs: R\n");
  });

  it("come from the project, the working folder, the home and the option, and intersect", async () => {
    const files = {
      ".agentignore": "app/a::RW",
      "app/.agentignore": "b::R",
      "../home/.agentignore": "**/.env",
      "../team/rules": "../project/app/a::WX",
    };
    const p = await project(files, { cwd: "app", files: ["../../team/rules"] });
    expect(await p.ignore("a")).toContain("a: W\n");
    expect(await p.ignore("b")).toContain("b: R\n");
    expect(await p.ignore(".env")).toContain(".env: no rights");
  });

  it.each([
    [{ ".agentignore": "a\nb::rwz" }, {}, '.agentignore:2: cannot understand "b::rwz"'],
    [{ ".agentignore": "/my-keys", "my-keys/a": "" }, {}, 'write "./my-keys"'],
    [{ ".agentignore": Buffer.from([0, 1, 2, 255, 0]) }, {}, "not text"],
    [{ ".agentignore": "a\n".repeat(600_000) }, {}, "over 1 MB"],
    [{ ".agentignore/a": "" }, {}, "not a file"],
    [{ ".agentignore": "-> gone" }, {}, "does not exist"],
    [{}, { files: ["typo"] }, "typo: it does not exist"],
  ])("stop the start when they cannot be used: %#", async (files, options, message) => {
    const error = await project(files, options).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(ConfigError);
    expect(error.message).toContain(message);
  });
});

describe("a rule file in a subfolder", () => {
  const files = { "api/key": "CANARY", "api/v1/a.pem": "CANARY", key: "open", "node_modules/x/.agentignore": "!odd" };

  it("holds for its own folder, although the agent started above it", async () => {
    const p = await project({ ...files, "api/.agentignore": "key\n*.pem" }, { sandbox: false });
    expect(await p.use("read", { path: "api/key" })).toMatch(/^DENIED.*api\/\.agentignore:1/);
    expect(await p.use("grep", { pattern: "CANARY|open" })).toMatch(/^key:1:open\s*$/);
    expect(await p.use("write", { path: "api/.agentignore", content: "" })).toMatch(DENIED);
    expect(await p.use("read", { path: "node_modules/x/.agentignore" })).toContain("!odd");
  });

  it("keeps a search out of its folder if it is new and cannot be understood", async () => {
    const p = await project(files, { sandbox: false });
    p.write("api/.agentignore", "key\nv1:R");
    expect(await p.use("grep", { pattern: "CANARY" })).not.toContain("CANARY");
  });

  it.each([
    ["read", { path: "api/key" }],
    ["read", { path: "link" }],
    ["grep", { pattern: "CANARY" }],
    ["bash", { command: "cat api/key" }],
  ])("holds for %s %j as soon as it is written", async (tool, args) => {
    const p = await project({ ...files, link: "-> api/key" }, { sandbox: false });
    p.write("api/.agentignore", "key\nv1");
    expect(await p.use(tool, args)).not.toContain("CANARY");
  });
});

it("an agent for another person obeys the rules of the home folder", async () => {
  const p = await project({ b: "CANARY", "../home/.agentignore": "**/b" }, { userId: "ann", sandbox: false });
  expect(await p.use("read", { path: "b" })).toMatch(DENIED);
});

it("an agent for another person, with no cwd, obeys the rules of the folder in which its tools work", async () => {
  const server = await project({ ".agentignore": "a", "api/.agentignore": "b", given: "c" }, { sandbox: false });
  const cwd = vi.spyOn(process, "cwd").mockReturnValue(server.root);
  onTestFinished(() => cwd.mockRestore());
  const p = await project({}, { userId: "ann", cwd: null, files: ["given"], sandbox: false });
  for (const path of ["a", "api/b", "c"]) expect(await p.use("read", { path }), path).toMatch(DENIED);
});

describe("in mid-session", () => {
  const readKey = (p) => p.use("read", { path: "key" });

  it("a new rule file binds at once", async () => {
    const p = await project({ key: "CANARY" });
    expect(await readKey(p)).toContain("CANARY");
    p.write(".agentignore", "key");
    expect(await readKey(p)).toMatch(DENIED);
  });

  it("a removed rule holds until the user reloads", async () => {
    const p = await project({ key: "CANARY", ".agentignore": "key" }, { sandbox: false });
    await readKey(p);
    rmSync(p.path(".agentignore"));
    expect(await readKey(p)).toMatch(DENIED);
    expect(await readKey(p)).toMatch(DENIED);
    expect(p.notices().filter((text) => text.includes("/ignore --reload"))).toHaveLength(1);

    await p.ignore("--reload");
    expect(await readKey(p)).toContain("CANARY");
  });

  it("a broken edit stops the tools until it is mended", async () => {
    const p = await project({ key: "CANARY", ".agentignore": "other" });
    await readKey(p);
    p.write(".agentignore", "other\nkey:R");
    expect(await readKey(p)).toMatch(/^DENIED.*\.agentignore:2/);
    expect(await readKey(p)).toMatch(DENIED);
    p.write(".agentignore", "other\nkey::R");
    expect(await readKey(p)).toContain("CANARY");
  });
});

describe("/ignore", () => {
  it("explains each right and the rule behind it", async () => {
    const p = await project({ ".agentignore": "docs::RX\ndocs/a.md::RW", "docs/a.md": "" });
    expect((await p.ignore("docs/a.md")).replaceAll(p.root, "").split("\n")).toEqual([
      "/docs/a.md: R",
      "  R  may read it",
      '  W  may not create, change or remove it, by the rule "docs::RX" (/.agentignore:1)',
      '  X  may not run it, by the rule "docs/a.md::RW" (/.agentignore:2)',
      "Rules that match:",
      "  docs::RX  (/.agentignore:1)",
      "  docs/a.md::RW  (/.agentignore:2)",
    ]);
    expect(await p.ignore("src")).toContain("No rule matches.");
  });

  it("lists the rules and the shell's protection when given no path", async () => {
    const p = await project({ ".agentignore": "a\n*.{pem,key}" }, { sandbox: false });
    expect(await p.ignore("")).toMatch(/2 rules from .*\n.*best effort.*\n {2}a {2}.*\n {2}\*\.\{pem,key\}/);
  });
});
