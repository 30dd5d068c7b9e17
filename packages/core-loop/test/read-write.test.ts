import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, symlinkSync, truncateSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { argumentsFor, CHINESE, gbk, hex, latin1, PNG, utf16, workspace } from "./workspace.ts";

const MEGABYTE = 1 << 20;
const numbered = (count) => Array.from({ length: count }, (_, index) => `line ${index + 1}\n`).join("");

describe("read and head", () => {
  it.each([
    ["UTF-8 with a BOM", Buffer.from("\uFEFF中文\r\nok\r\n")],
    ["UTF-16 LE", utf16("\uFEFF中文\r\nok"), "utf-16le"],
    ["UTF-16 BE", utf16("\uFEFF中文\nok\n").swap16(), "utf-16be"],
    ["GBK", gbk(`${CHINESE}\r\nok`), "gb18030", CHINESE],
    ["text with lone CR line ends", Buffer.from("中文\rok\r")],
  ])("show %s like a clean file, and grep finds it", async (_, bytes, encoding, text = "中文") => {
    const { use } = workspace({ a: bytes });
    const note = encoding ? `\n[Read as ${encoding}. If it looks wrong, pass another encoding.]` : "";
    expect(await use("read", { path: "a" })).toBe(`${text}\nok${note}`);
    expect(await use("head", { path: "a" })).toBe(`${text}\nok`);
    expect(await use("grep", { pattern: `^${text}$` })).toBe(`a:1:${text}`);
  });

  it("give a range of lines, and say where to go on", async () => {
    const { use } = workspace({ a: numbered(12) });
    const middle = await use("read", { path: "a", offset: 2, limit: 2 });
    expect(middle).toBe("line 2\nline 3\n[More follows. Read on with offset=4. The file has 12 lines.]");
    expect(await use("read", { path: "a", offset: 12, limit: 1 })).toBe("line 12");
    expect(await use("head", { path: "a" })).toBe(`${numbered(10)}[More follows. Read on with offset=11.]`);
    await expect(use("read", { path: "a", offset: 13 })).rejects.toThrow("ends at line 12");
    await expect(use("read", { path: "a", offset: -1 })).rejects.toThrow("whole number");
  });

  it("lose nothing for a reader who follows the notes", async () => {
    const line = fc.tuple(fc.constantFrom("a", "中", "😀", "b😀"), fc.nat(15_000)).map(([unit, n]) => unit.repeat(n));
    const cut = /\[line cut; read on with offset=(\d+), column=(\d+)\]$/;

    await fc.assert(
      fc.asyncProperty(fc.array(line, { minLength: 1, maxLength: 12 }), async (lines) => {
        const { use } = workspace({ a: `${lines.join("\r\n")}\r\n` });
        async function read(args) {
          const text = await use("read", { path: "a", ...args });
          expect(text.length).toBeLessThan(30_000);
          expect(text.isWellFormed()).toBe(true);
          const seen = [];
          for (const shown of text.split("\n")) {
            const [, next] = shown.match(/^\[More follows.*=(\d+)/) ?? [];
            const [, offset, column] = shown.match(cut) ?? [];
            const rest = offset ? (await read({ offset: +offset, column: +column, limit: 1 }))[0] : "";
            if (!next) seen.push(shown.replace(cut, "") + rest);
            else if (!args.column) seen.push(...(await read({ offset: +next })));
          }
          return seen;
        }
        expect((await read({})).join("\n") === lines.join("\n")).toBe(true);
      }),
      { numRuns: 25 },
    );
  });

  it.each([
    ["a CRLF", Buffer.from("\r\n中文")],
    ["a character", Buffer.from("中\n中文")],
    ["the first GBK text", gbk(`x\n${CHINESE}`), CHINESE],
  ])("handle %s at the edge of a piece", async (_, rest, text = "中文") => {
    const { use } = workspace({ a: Buffer.concat([Buffer.alloc(MEGABYTE - 1, "x"), rest]) });
    expect(await use("read", { path: "a", offset: 2 })).toMatch(new RegExp(`^${text}(\\n\\[Read as gb18030.*)?$`));
    expect(await use("grep", { pattern: "中文" })).toBe(`a:2:${text}`);
  });

  it("read the start of a 5 GB file, even if it is one line", async () => {
    const { use, at } = workspace({ log: numbered(200_000), line: "x".repeat(MEGABYTE) });
    for (const name of ["log", "line"]) truncateSync(at(name), 5 * 2 ** 30);

    expect(await use("read", { path: "log", offset: 150_000, limit: 1 })).toMatch(/^line 150000\n/);
    expect(await use("head", { path: "line" })).toMatch(/^x{4000}\[line cut.*\n\[Later lines/);
  });

  it("stop in the middle of a huge file when interrupted", async () => {
    const { use, at } = workspace({ log: numbered(200_000) });
    truncateSync(at("log"), 50 * 2 ** 30);
    const interrupt = () => ({ signal: AbortSignal.timeout(20) });

    await expect(use("read", { path: "log", offset: 1e9 }, interrupt())).rejects.toThrow("aborted");
    await expect(use("grep", { pattern: "needle" }, interrupt())).rejects.toThrow("aborted");
  });

  it.each(["read", "head", "grep"])("%s says why it cannot show a file", async (name) => {
    const { use, at } = workspace({ "a.png": PNG });
    execFileSync("mkfifo", [at("pipe")]);
    const open = (path) => use(name, argumentsFor(name, { path, pattern: "x" }));

    await expect(open("a.png")).rejects.toThrow("is a binary file");
    await expect(open("pipe")).rejects.toThrow("not a regular file");
    await expect(open("/dev/zero")).rejects.toThrow("not a regular file");
    await expect(open("missing")).rejects.toThrow("does not exist");
  });

  it("say that a file is empty", async () => {
    expect(await workspace({ a: "" }).use("read", { path: "a" })).toBe("[The file is empty.]");
  });

  it("open the path that a guard would judge, where .. follows a link", async () => {
    const { use, at } = workspace({ a: "outer", "deep/a": "inner" });
    mkdirSync(at("deep/er"));
    symlinkSync("deep/er", at("link"));
    expect(await use("read", { path: "link/../a" })).toBe("outer");
  });
});

describe("write", () => {
  it("makes folders, expands ~ and writes a new file exactly", async () => {
    await workspace().use("write", { path: "~/new/a.txt", content: "é\r\nb\n" });
    expect(readFileSync(join(homedir(), "new/a.txt"), "utf8")).toBe("é\r\nb\n");
  });

  it.each([
    ["a BOM and CRLF", Buffer.from("\uFEFFa=1\r\nb=2\r\n"), "a=1\nb=3\n", Buffer.from("\uFEFFa=1\r\nb=3\r\n")],
    ["one BOM", Buffer.from("\uFEFFa"), "\uFEFFb", Buffer.from("\uFEFFb")],
    ["UTF-16 LE", utf16("\uFEFFa\r\n"), "中\n", utf16("\uFEFF中\r\n")],
    ["UTF-16 BE", utf16("\uFEFFa\n").swap16(), "中\n", utf16("\uFEFF中\n").swap16()],
    ["GBK", gbk(CHINESE), "x=文中", hex("783d cec4 d6d0")],
    ["Windows-1252", latin1("un café au lait"), "thé €", latin1("thé \x80")],
    ["LF, where most lines have it", Buffer.from("a\nb\nc\r\n"), "a\n", Buffer.from("a\n")],
  ])("keeps %s", async (_, before, content, after) => {
    const { use, at } = workspace({ a: before });
    await use("write", { path: "a", content });
    expect(readFileSync(at("a"))).toEqual(after);
  });

  it("moves to UTF-8, and says so, rather than lose a character", async () => {
    const { use, at } = workspace({ a: latin1("un café au lait") });
    expect(await use("write", { path: "a", content: "café 中" })).toContain("now UTF-8");
    expect(readFileSync(at("a"), "utf8")).toBe("café 中");
  });

  it("does not write back the U+FFFD that stood for bytes it could not read", async () => {
    const before = Buffer.concat([Buffer.from("中文中文\n"), hex("ff")]);
    const { use, at } = workspace({ a: before });
    await expect(use("write", { path: "a", content: await use("read", { path: "a" }) })).rejects.toThrow("not UTF-8");
    expect(readFileSync(at("a"))).toEqual(before);
    expect(await use("write", { path: "a", content: "中文" })).toMatch(/^Wrote/);
  });

  it.each([[{ name: "shop", private: true }], [[1, 2]]])("writes the content %j as JSON", async (content) => {
    const { use, at } = workspace();
    await use("write", { path: "app.json", content });
    expect(JSON.parse(readFileSync(at("app.json"), "utf8"))).toEqual(content);
  });

  it("does not write a list of lines into a source file as JSON", async () => {
    const { use, at } = workspace({ "a.py": "old" });
    await expect(use("write", { path: "a.py", content: ["x = 1", "y = 2"] })).rejects.toThrow("expected string");
    expect(readFileSync(at("a.py"), "utf8")).toBe("old");
  });

  it("refuses an argument that it does not have, and does not overwrite the file", async () => {
    const { use, at } = workspace({ a: "old" });
    await expect(use("write", { path: "a", content: "new", append: true })).rejects.toThrow("no argument append");
    expect(readFileSync(at("a"), "utf8")).toBe("old");
  });

  it("refuses what is not a file", async () => {
    const { use, at } = workspace();
    execFileSync("mkfifo", [at("pipe")]);
    await expect(use("write", { path: "pipe", content: "x" })).rejects.toThrow("not a regular file");
    await expect(use("write", { path: ".", content: "x" })).rejects.toThrow("is a folder");
    await expect(use("write", { path: "new/", content: "x" })).rejects.toThrow("names a folder");
  });

  it("writes nothing after an interrupt", async () => {
    const { use, at } = workspace();
    await expect(use("write", { path: "a", content: "x" }, { signal: AbortSignal.abort() })).rejects.toThrow();
    expect(existsSync(at("a"))).toBe(false);
  });
});
