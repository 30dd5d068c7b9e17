import { chmodSync, lstatSync, statSync, symlinkSync, truncateSync } from "node:fs";
import { codingTools } from "@mini-hermes/coding-tools";
import { protectFile } from "@mini-hermes/five-module/layer";
import fc from "fast-check";
import { expect, it, onTestFinished } from "vitest";
import { project } from "./project.ts";

const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const utf16 = (text) => Buffer.from(text, "utf16le");
const GBK = [0xd6, 0xd0, 0xce, 0xc4];

/** A few bytes are too little to detect an encoding from, so the model names it when it reads the file. */
async function edit(content, old_text, new_text, encoding) {
  const p = await project({ "a.txt": content }, [codingTools()]);
  if (encoding) await p.use("read", { path: "a.txt", encoding });
  return { result: await p.use("edit", { path: "a.txt", old_text, new_text }), after: p.read("a.txt", null) };
}

it.each([
  ["a BOM and CRLF", "\uFEFFa=1\r\nb=2\r\n", "a=1\nb=2", "a=1\nb=3", "\uFEFFa=1\r\nb=3\r\n"],
  ["CRLF, on an added line", "a\r\nb", "b", "b\nc", "a\r\nb\r\nc"],
  ["LF, when the model sends CRLF", "a\nb\n", "a\r\nb", "a\r\nx\r\nb", "a\nx\nb\n"],
  ["mixed line ends", "a\r\nb\nc\r\nd\n", "a\nb\nc\nd", "a\nb\nC\nd", "a\r\nb\nC\r\nd\n"],
  ["CR alone", "a\rb\r", "a\nb", "a\nx\nb", "a\rx\rb\r"],
  ["GBK", bytes("x=1\n", GBK), "x=1", "x=2", bytes("x=2\n", GBK), "gbk"],
  ["GBK, inside the match", bytes("x=", GBK), "中文", "文中", bytes("x=", [0xce, 0xc4, 0xd6, 0xd0]), "gbk"],
  ["Windows-1252", bytes("x=1\ncaf", [0xe9, 0x20, 0x93]), "x=1", "x=2", bytes("x=2\ncaf", [0xe9, 0x20, 0x93])],
  ["UTF-16LE", utf16("\uFEFFa=1\r\n"), "a=1", "a=漢\nb", utf16("\uFEFFa=漢\r\nb\r\n")],
  ["UTF-16BE", utf16("\uFEFFa=1").swap16(), "1", "2", utf16("\uFEFFa=2").swap16()],
  ["dollar signs in new_text", "a", "a", "$& $1 $$", "$& $1 $$"],
  ["emoji that share a surrogate", "x😀", "😀", "😁", "x😁"],
])("keeps %s", async (_, content, from, to, expected, encoding) => {
  expect((await edit(content, from, to, encoding)).after).toEqual(Buffer.from(expected));
});

it.each([
  ["two matches", "a\nx\na\n", "a", "b", /lines 1, 3/],
  ["overlapping matches", "aaa", "aa", "b", /matches at lines/],
  ["an empty old_text", "a", "", "b", /use write/],
  ["no change", "a", "a", "a", /nothing to change/],
  ["a binary file", bytes("a", [0, 1, 2]), "a", "b", /binary/],
  ["damaged UTF-8", bytes("x=1 漢字漢字漢字", [0xff]), "x=1", "x=2", /not valid UTF-8/, "utf-8"],
  [
    "a character that the encoding lacks",
    bytes("x=1 caf", [0xe9]),
    "x=1",
    "x=漢",
    /windows-1252, not UTF-8/,
    "windows-1252",
  ],
  ["text unlike any line", "alpha\nbeta\n", "zzzz", "b", /Read the file again/],
])("refuses %s and changes nothing", async (_, content, from, to, message, encoding) => {
  const { result, after } = await edit(content, from, to, encoding);
  expect(result).toMatch(message);
  expect(after).toEqual(Buffer.from(content));
});

it("shows the nearest lines on a miss, and does not guess", async () => {
  const content = `${"// filler\n".repeat(50)}function total(items) {\n\treturn sum(items);\n}\n`;
  const { result, after } = await edit(content, "function total(items) {\n  return sum(items);", "x");
  expect(result).toContain("are 50-53:\n// filler\nfunction total(items) {\n\treturn sum(items);\n}");
  expect(after.toString()).toBe(content);
});

it("answers with a unified diff, cut short for a huge line", async () => {
  expect((await edit("a\nb\n", "b", "c")).result).toBe(
    "Edited a.txt.\n--- a.txt\n+++ a.txt\n@@ -1,2 +1,2 @@\n a\n-b\n+c",
  );
  expect((await edit(`${"x".repeat(3e6)}needle`, "needle", "pin")).result.length).toBeLessThan(1000);
});

it("shows no part of a key where a long line is cut", async () => {
  const key = "sk-CANARY-0123456789abcdef";
  const p = await project({ a: `one ${"x".repeat(280)}${key}\n` }, [codingTools()], { secrets: [key] });
  const miss = await p.use("edit", { path: "a", old_text: "one  xxxx", new_text: "" });
  const hit = await p.use("edit", { path: "a", old_text: "one", new_text: "two" });
  for (const result of [miss, hit]) expect(result).toMatch(/x\[masked/);
  expect(p.read("a")).toContain(key);
});

it("writes through a link and keeps the mode", async () => {
  const p = await project({ "run.sh": "echo a" }, [codingTools()]);
  chmodSync(p.path("run.sh"), 0o755);
  symlinkSync("run.sh", p.path("link"));
  await p.use("edit", { path: "link", old_text: "a", new_text: "b" });
  expect(p.read("run.sh")).toBe("echo b");
  expect(lstatSync(p.path("link")).isSymbolicLink()).toBe(true);
  expect(statSync(p.path("run.sh")).mode & 0o777).toBe(0o755);
});

it("names a missing file, a folder and a file past the limit", async () => {
  const p = await project({ big: "" }, [codingTools()]);
  truncateSync(p.path("big"), 11e6);
  const at = (path) => p.use("edit", { path, old_text: "a", new_text: "b" });
  expect(await at("nope")).toMatch(/does not exist/);
  expect(await at(".")).toMatch(/not a regular file/);
  expect(await at("big")).toMatch(/limit of 10 MB/);
});

// #region property
it("leaves every byte outside the match alone", async () => {
  const p = await project({}, [codingTools()]);
  const text = fc.string({ unit: fc.constantFrom("a", " ", "\n", "\r\n", "é", "😀", "$&") });
  const property = fc.asyncProperty(text, text, text, text, async (before, from, to, after) => {
    p.write("a.txt", `${before}<${from}>${after}`);
    await p.use("edit", { path: "a.txt", old_text: `<${from}>`, new_text: `[${to}]` });
    const [head, middle, tail] = p.read("a.txt").split(/[[\]]/);
    expect([head, middle.replaceAll("\r", ""), tail]).toEqual([before, to.replaceAll("\r", ""), after]);
  });
  await fc.assert(property, { numRuns: 40 });
});
// #endregion property

it("loses no edit when agents edit one file at the same time", async () => {
  const first = await project({ "a.txt": "a\nb\n" }, [codingTools()]);
  const second = await project({}, [codingTools()], { top: first.top });
  await Promise.all([first.use("ls"), second.use("ls")]);
  await Promise.all([
    first.use("edit", { path: "a.txt", old_text: "a", new_text: "A" }),
    second.use("edit", { path: "a.txt", old_text: "b", new_text: "B" }),
  ]);
  expect(first.read("a.txt")).toBe("A\nB\n");
});

it("replaces every match with replace_all, each with its own line ending", async () => {
  const p = await project({ a: "x\r\nx\nxxx\r\n" }, [codingTools()]);
  await p.use("edit", { path: "a", old_text: "x\n", new_text: "y\nz\n", replace_all: true });
  expect(p.read("a")).toBe("y\r\nz\r\ny\nz\nxxy\r\nz\r\n");
});

it("makes several edits in order, or none of them", async () => {
  const p = await project({ a: "one two two\n" }, [codingTools()]);
  const edits = [
    { old_text: "one", new_text: "1" },
    { old_text: "two", new_text: "2" },
  ];
  expect(await p.use("edit", { path: "a", edits })).toMatch(/Edit 2 of 2 failed, so none was made.*replace_all/);
  expect(await p.use("edit", { path: "a", old_text: "one" })).toMatch(/give both old_text and new_text/);
  expect(p.read("a")).toBe("one two two\n");
  const result = await p.agent.callTool("edit", { path: "a", edits: [edits[0], { ...edits[1], replace_all: true }] });
  expect([p.read("a"), result.diff]).toEqual(["1 2 2\n", expect.stringContaining("+1 2 2")]);
});

it("does not make the model read a file again after its own edit, but does after the user's", async () => {
  const p = await project({ a: "one\n" }, [codingTools()]);
  await p.use("read", { path: "a" });
  await p.use("edit", { path: "a", old_text: "one", new_text: "two" });
  await p.use("write", { path: "a", content: "three\n" });
  p.write("a", `${p.read("a")}mine\n`);
  await p.use("edit", { path: "a", old_text: "three", new_text: "four" });
  await p.use("write", { path: "a", content: "five\n" });
  expect(p.read("a")).toBe("four\nmine\n");
});

it("keeps the bytes of a Shift-JIS file, also of a character that has two codes", async () => {
  const japanese = Buffer.from("82b182ea82cd93fa967b8cea82cc8352838183938367" + "82c582b78142", "hex");
  const source = (...more) => bytes("// ", japanese, japanese, japanese, ...more, "\nx=1\n");
  expect((await edit(source(), "x=1", "x=2")).after).toEqual(bytes(source().subarray(0, -2), "2\n"));
  const { after } = await edit(source([0x87, 0x90]), "x=1", "x=2");
  expect(after).toEqual(bytes(source([0x87, 0x90]).subarray(0, -2), "2\n"));
});

it("does not open a database that the program holds", async () => {
  const p = await project({ "memory.db": "a", b: "b" }, [codingTools()]);
  onTestFinished(protectFile(p.path("memory.db")));
  expect(await p.use("edit", { path: "memory.db", old_text: "a", new_text: "b" })).toMatch(/is a database/);
  expect(await p.use("diff", { path: "b", other: "memory.db" })).toMatch(/is a database/);
});

it("refuses an edit in the list that names a file of its own", async () => {
  const p = await project({ "a.js": "x", "b.js": "x" }, [codingTools()]);
  const edits = [{ path: "b.js", old_text: "x", new_text: "y" }];
  expect(await p.use("edit", { path: "a.js", edits })).toMatch(/For another file, call edit again/);
  expect([p.read("a.js"), p.read("b.js")]).toEqual(["x", "x"]);
});

it("splits one very long line at every match", async () => {
  const p = await project({ a: `${"a=1;".repeat(75_000)}\r\n` }, [codingTools()]);
  await p.use("edit", { path: "a", old_text: ";", new_text: ";\n", replace_all: true });
  expect(p.read("a") === `${"a=1;\r\n".repeat(75_000)}\r\n`).toBe(true);
});

it.each([
  ["const price =\u00A01;\n", "const price = 1;", "The file has U+00A0 (a no-break space)"],
  [`${"long and unrelated words; ".repeat(9)}a\u200Bb = 1;\n`, "ab = 1", "The file has U+200B"],
  ["say('hello world');\n", "say(\u2018hello world\u2019);", "old_text has U+2018 (\u2018), U+2019 (\u2019)"],
])("names the character that made an edit miss: %#", async (content, from, hint) => {
  expect((await edit(content, from, "x")).result).toContain(hint);
});

it("changes a file in the encoding that it was read in, in every edit", async () => {
  const p = await project({ a: bytes("x=", [0xc4, 0xc1], "\n") }, [codingTools()]);
  expect(await p.use("read", { path: "a", encoding: "koi8-r" })).toContain("x=да");
  await p.use("edit", { path: "a", old_text: "x", new_text: "нет" });
  await p.use("edit", { path: "a", old_text: "=", new_text: "=я" });
  expect(p.read("a", null)).toEqual(bytes([0xce, 0xc5, 0xd4], "=", [0xd1, 0xc4, 0xc1], "\n"));
});

it("changes no byte outside the match, whichever encoding is guessed", async () => {
  const p = await project({}, [codingTools()]);
  const noise = fc.uint8Array({ min: 0x80, minLength: 1, maxLength: 12 });
  const property = fc.asyncProperty(noise, noise, async (before, after) => {
    const source = (value) => bytes("// ", before, ` \nx=${value}\n// `, after, " \n");
    p.write("a", source(1));
    const result = await p.use("edit", { path: "a", old_text: "x=1", new_text: "x=22" });
    expect(p.read("a", null)).toEqual(source(result.startsWith("Edited") ? 22 : 1));
  });
  await fc.assert(property, { numRuns: process.env.TEST_SLOW ? 40 : 15, seed: 1 });
});
