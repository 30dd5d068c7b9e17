import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync, truncateSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join, relative } from "node:path";
import { decodeText, readText, resolvePath, walk, writeAtomic } from "@mini-hermes/core-loop/parts";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { CHINESE, gbk, hex, latin1, PNG, utf16, workspace } from "./workspace.ts";

describe("decodeText", () => {
  it.each([
    ["", "utf-8", false, Buffer.alloc(0)],
    ["é\r\n", "utf-8", false, Buffer.from("é\r\n")],
    ["é", "utf-8", true, Buffer.from("\uFEFFé")],
    ["ok", "utf-16le", true, hex("fffe 6f00 6b00")],
    ["ok", "utf-16be", true, hex("feff 006f 006b")],
    ["no mark", "utf-16le", false, utf16("no mark")],
    ["no mark", "utf-16be", false, utf16("no mark").swap16()],
    [`x=1\n${CHINESE}`, "gb18030", false, gbk(`x=1\n${CHINESE}`)],
    ["中文😀", "gb18030", false, hex("d6d0 cec4 9439fc36")],
    ["élément", "windows-1252", false, latin1("élément")],
    ["Die Größe der Datei", "windows-1252", false, latin1("Die Größe der Datei")],
    ["informação", "windows-1252", false, latin1("informação")],
    ["it’s €5", "windows-1252", false, latin1("it\x92s \x805")],
    ["\x1b[1mélément\x1b[0m", "windows-1252", false, latin1("\x1b[1mélément\x1b[0m")],
    ["中文日志\uFFFD", "damaged utf-8", false, Buffer.concat([Buffer.from("中文日志"), hex("e4")])],
  ])("reads %j as %s", (text, encoding, bom, bytes) => {
    expect(decodeText(bytes)).toEqual({ text, encoding, bom });
  });

  it.each([
    ["a PNG", PNG],
    ["zeros", Buffer.alloc(64)],
    ["small 16-bit numbers", hex("0100 0200 0300 0400")],
    ["a letter, a NUL and control bytes", hex("6100 0102")],
    ["random bytes", createHash("shake256", { outputLength: 4000 }).update("seed").digest()],
    ["UTF-32", hex("fffe0000 6f000000")],
    ["control bytes", hex("ff01 0203 8004")],
  ])("takes %s for binary", (_, bytes) => {
    expect(decodeText(bytes)).toBeUndefined();
  });

  it("returns any text that was saved as UTF-8, or as UTF-16 with a BOM", () => {
    fc.assert(
      fc.property(fc.string({ unit: "grapheme" }), (text) => {
        const marked = `\uFEFF${text}`;
        for (const bytes of [Buffer.from(text), Buffer.from(marked), utf16(marked), utf16(marked).swap16()]) {
          expect(decodeText(bytes)?.text).toBe(text);
        }
      }),
    );
  });

  it("never passes off a replacement character as sound 8-bit text", () => {
    fc.assert(
      fc.property(fc.uint8Array({ min: 32, maxLength: 40 }), (bytes) => {
        const decoded = decodeText(bytes);
        if (decoded && !/damaged|16/.test(decoded.encoding)) expect(decoded.text).not.toContain("\uFFFD");
      }),
      { numRuns: 500 },
    );
  });
});

describe("readText", () => {
  it("decodes, and gives every line end as \\n", async () => {
    expect(await readText(workspace({ a: utf16("\uFEFFa\r\nb\rc\n") }).at("a"))).toBe("a\nb\nc\n");
  });

  it("says why a file cannot be read", async () => {
    const { at, cwd } = workspace({ png: PNG, five: "12345", huge: "" });
    execFileSync("mkfifo", [at("pipe")]);
    truncateSync(at("huge"), 5 * 2 ** 30);

    await expect(readText(at("none"))).rejects.toMatchObject({ code: "ENOENT" });
    await expect(readText(at("png"))).rejects.toThrow("binary");
    await expect(readText(at("pipe"))).rejects.toThrow("not a regular file");
    await expect(readText(cwd)).rejects.toThrow("is a folder");
    await expect(readText(at("huge"))).rejects.toThrow("too large");
    await expect(readText(at("five"), { maxBytes: 4 })).rejects.toThrow("limit is 4 bytes");
    expect(await readText(at("five"), { maxBytes: 5 })).toBe("12345");
  });
});

describe("resolvePath", () => {
  it("normalises, and expands only a leading ~/", () => {
    expect(resolvePath("/a/b", "../c//./d/")).toBe("/a/c/d");
    expect(resolvePath("/a", "~")).toBe(homedir());
    expect(resolvePath("/a", "~//x")).toBe(join(homedir(), "x"));
    expect(resolvePath("/a", "~x")).toBe("/a/~x");
  });

  it("gives a path that resolves to itself from anywhere", () => {
    fc.assert(
      fc.property(fc.string({ unit: fc.constantFrom("a", ".", "/", "~", " ") }), (path) => {
        const resolved = resolvePath("/a/b", path);
        expect(isAbsolute(resolved)).toBe(true);
        expect(resolvePath("/elsewhere", resolved)).toBe(resolved);
      }),
    );
  });
});

describe("writeAtomic", () => {
  it("keeps the mode, replaces the file in one step and leaves nothing beside it", async () => {
    const { at, cwd } = workspace({ "run.sh": "old" });
    chmodSync(at("run.sh"), 0o775);
    const { ino } = statSync(at("run.sh"));
    await writeAtomic(at("run.sh"), "new");

    expect(statSync(at("run.sh")).mode & 0o777).toBe(0o775);
    expect(statSync(at("run.sh")).ino).not.toBe(ino);
    expect(readdirSync(cwd)).toEqual(["run.sh"]);
  });

  it("makes private folders for a private file", async () => {
    const { at } = workspace();
    await writeAtomic(at("a/b"), "x", { mode: 0o600 });
    expect([at("a"), at("a/b")].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
  });

  it.each(["old", "missing"])("writes through a link to the %s file", async (target) => {
    const { at } = workspace({ old: "old" });
    symlinkSync(target, at("link"));
    await writeAtomic(at("link"), "new");

    expect(lstatSync(at("link")).isSymbolicLink()).toBe(true);
    expect(readFileSync(at(target), "utf8")).toBe("new");
  });

  it("leaves one whole version when writers race", async () => {
    const { at } = workspace();
    const versions = [..."abcd"].map((letter) => letter.repeat(1 << 20));
    await Promise.all(versions.map((version) => writeAtomic(at("a"), version)));
    expect(versions.includes(readFileSync(at("a"), "utf8"))).toBe(true);
  });

  it("refuses a pipe, a folder, a loop of links and a path through a file", async () => {
    const { at, cwd } = workspace({ file: "" });
    execFileSync("mkfifo", [at("pipe")]);
    symlinkSync("loop", at("loop"));

    await expect(writeAtomic(at("pipe"), "x")).rejects.toThrow("not a regular file");
    await expect(writeAtomic(cwd, "x")).rejects.toThrow("is a folder");
    await expect(writeAtomic(at("loop"), "x")).rejects.toThrow("loop of symbolic links");
    await expect(writeAtomic(at("file/x"), "x")).rejects.toThrow("a file where a folder should be");
  });

  // Root may write any file.
  it.skipIf(process.getuid?.() === 0)("refuses a read-only file", async () => {
    const { at } = workspace({ a: "old" });
    chmodSync(at("a"), 0o444);
    await expect(writeAtomic(at("a"), "new")).rejects.toThrow("permission denied");
  });
});

describe("walk", () => {
  async function names(dir, options = {}) {
    const found = [];
    for await (const { path, isDirectory } of walk(dir, options)) {
      found.push(relative(dir, path) + (isDirectory ? "/" : ""));
    }
    return found.filter((name) => !name.endsWith(".gitignore"));
  }
  const empty = (...paths) => Object.fromEntries(paths.map((path) => [path, ""]));

  it("goes depth first in sorted order, as deep as asked", async () => {
    const { cwd } = workspace(empty("b", "a/z/1", "a/c", "...", ".git/HEAD"));
    expect(await names(cwd)).toEqual(["...", "a/", "a/c", "a/z/", "a/z/1", "b"]);
    expect(await names(cwd, { maxDepth: 1 })).toEqual(["...", "a/", "b"]);
  });

  it("obeys nested and outer .gitignore files, the innermost first", async () => {
    const { cwd, at } = workspace({
      ".gitignore": "\uFEFF*.log\r\nbuild/\r\n/top\r\n",
      "src/.gitignore": "!keep.log\n!build/\nlocal\n",
      ...empty("a.log", "A.LOG", "top", "local", "build/x"),
      ...empty("src/a.log", "src/keep.log", "src/top", "src/local", "src/build/x"),
    });
    const inSrc = ["build/", "build/x", "keep.log", "top"];
    expect(await names(at("src"))).toEqual(inSrc);
    expect(await names(cwd)).toEqual(["A.LOG", "local", "src/", ...inSrc.map((name) => `src/${name}`)]);
  });

  it("enters an ignored folder that is asked for by name", async () => {
    const { at } = workspace({ ".gitignore": "node_modules", "node_modules/a/index.js": "" });
    expect(await names(at("node_modules/a"))).toEqual(["index.js"]);
  });

  it("does not carry rules into another repository", async () => {
    const { at, cwd } = workspace({ ".gitignore": "*.txt", ...empty("inner/.git/HEAD", "inner/sub/a.txt") });
    expect(await names(cwd)).toContain("inner/sub/a.txt");
    expect(await names(at("inner/sub"))).toEqual(["a.txt"]);
  });

  it("lists links without entering them", async () => {
    const { at, cwd } = workspace();
    symlinkSync(".", at("here"));
    symlinkSync("nowhere", at("dangling"));
    symlinkSync("loop", at("loop"));
    expect(await names(cwd)).toEqual(["dangling", "here/", "loop"]);
  });

  it("does not enter a hidden folder", async () => {
    const { at, cwd } = workspace(empty("private/a", "public/a"));
    expect(await names(cwd, { visible: (path) => path !== at("private") })).toEqual(["public/", "public/a"]);
  });

  it("is not held up by a .gitignore that is a pipe", async () => {
    const { at, cwd } = workspace(empty("a"));
    execFileSync("mkfifo", [at(".gitignore")]);
    expect(await names(cwd)).toEqual(["a"]);
  });
});
