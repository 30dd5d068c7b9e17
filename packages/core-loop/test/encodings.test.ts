import { execFileSync } from "node:child_process";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { decodeFile, decodeText, encodeText, trackOwnChanges } from "@mini-hermes/core-loop/parts";
import { build } from "esbuild";
import fc from "fast-check";
import iconv from "iconv-lite";
import { describe, expect, it } from "vitest";
import { workspace } from "./workspace.ts";

const code = "export function total(order) {\n  return order.items.reduce(add, 0);\n}\n";
const COMMENTS = [
  ["gb18030", "计算订单的总金额。如果用户是会员，就不收运费"],
  ["big5", "計算訂單的總金額，包含運費"],
  ["shift_jis", "注文の合計金額を計算する"],
  ["shift_jis", "ユーザー一覧をロードする"],
  ["euc-kr", "주문의 총 금액을 계산한다"],
  ["windows-1252", "Calcule le coût d’une commande déjà payée"],
  ["windows-1252", "Il totale è di £5 ————————"],
];

describe.each(COMMENTS)("a source file in %s", (encoding, comment) => {
  it.each([0, 5000])("is recognised from one comment after %i functions", (count) => {
    const text = `${code.repeat(count)}// ${comment}\n${code}`;
    expect(decodeText(iconv.encode(text, encoding))).toEqual({ text, encoding, bom: false });
  });

  it("is read with a note, searched, and written back in the same encoding", async () => {
    const { use, at } = workspace({ a: iconv.encode(`// ${comment}\n${code}`, encoding) });
    expect(await use("read", { path: "a" })).toContain(`// ${comment}\n${code}[Read as ${encoding}.`);
    expect(await use("grep", { pattern: comment })).toBe(`a:1:// ${comment}`);

    expect(await use("write", { path: "a", content: `${code}// ${comment}` })).toContain(encoding);
    expect(readFileSync(at("a"))).toEqual(iconv.encode(`${code}// ${comment}`, encoding));
  });
});

it.each([
  ["windows-1251", "Эта функция считает общую сумму заказа, и она не учитывает стоимость доставки."],
  ["koi8-r", "Эта функция считает общую сумму заказа, и она не учитывает стоимость доставки."],
  ["euc-jp", "この関数は注文の合計金額を計算しますが、送料は含まれていません。"],
  ["iso-8859-7", "Αυτή η συνάρτηση υπολογίζει το σύνολο της παραγγελίας και δεν περιλαμβάνει τα έξοδα."],
])("recognises a sentence in %s", (encoding, text) => {
  expect(decodeText(iconv.encode(text, encoding))).toEqual({ text, encoding, bom: false });
});

describe.each([
  ["koi8-r", "// Считает сумму\n", "Итого"],
  ["gbk", "// 中文\n", "合计"],
  ["windows-1250", "// Łódź\n", "żółć"],
])("a file that was read as %s", (encoding, comment, added) => {
  async function afterReading() {
    const space = workspace({ a: iconv.encode(comment + code, encoding) });
    space.context.seenFiles = new Map();
    // One short line is too little for a good guess, so the note says how to correct it.
    expect(await space.use("read", { path: "a" })).toMatch(/\[Read as .*pass another encoding\.\]$/);
    expect(await space.use("read", { path: "a", encoding })).toContain(comment);
    return space;
  }

  it("is read, searched and written in it from then on", async () => {
    const { use, at } = await afterReading();
    expect(await use("read", { path: "a" })).toContain(comment);
    expect(await use("grep", { pattern: comment.trim() })).toBe(`a:1:${comment.trim()}`);
    for (const content of [comment + added, "only ASCII", added]) {
      await use("write", { path: "a", content });
      expect(readFileSync(at("a"))).toEqual(iconv.encode(content, encoding));
    }
  });

  it("keeps it after a change, until the file is converted", async () => {
    const { at, context } = await afterReading();
    const decode = () => decodeFile(readFileSync(at("a")), at("a"), context);
    appendFileSync(at("a"), "more");
    expect(decode()).toEqual({ text: `${comment}${code}more`, encoding, bom: false });
    writeFileSync(at("a"), comment);
    expect(decode()).toEqual({ text: comment, encoding: "utf-8", bom: false });
  });

  it("becomes UTF-8 only if the model asks", async () => {
    const { use, at } = await afterReading();
    await expect(use("write", { path: "a", content: "😀" })).rejects.toThrow('such as "utf-8"');
    expect(readFileSync(at("a"))).toEqual(iconv.encode(comment + code, encoding));
    await use("write", { path: "a", content: "😀", encoding: "utf-8" });
    expect(readFileSync(at("a"), "utf8")).toBe("😀");
  });
});

it("reads text that starts like a bitmap file", () => {
  expect(decodeText(Buffer.from("BMW;München", "latin1"))?.text).toBe("BMW;München");
});

describe("the encoding argument", () => {
  it("overrides the guess, for reading and for writing", async () => {
    const { use, at } = workspace({ a: iconv.encode("Zażółć gęślą jaźń", "windows-1250") });
    const encoding = "Windows-1250";
    expect(await use("read", { path: "a", encoding })).toMatch(/^Zażółć gęślą jaźń\n\[Read as windows-1250/);
    await use("write", { path: "a", content: "Łódź", encoding });
    expect(readFileSync(at("a"))).toEqual(iconv.encode("Łódź", encoding));
    await expect(use("write", { path: "a", content: "中", encoding })).rejects.toThrow("lacks a character");
  });

  it("holds after an edit, although the bytes are also valid UTF-8, until a command converts the file", async () => {
    const { use, at, context } = workspace({ a: iconv.encode("// 目录\n", "gbk"), converted: "// 目录\n" });
    await use("read", { path: "a", encoding: "gbk" });
    await trackOwnChanges(context, () => appendFileSync(at("a"), "more"));
    expect(decodeFile(readFileSync(at("a")), at("a"), context)).toMatchObject({
      text: "// 目录\nmore",
      encoding: "gbk",
    });

    await use("bash", { command: "cp converted a" });
    expect(await use("read", { path: "a" })).toBe("// 目录");
  });

  it("is named by every later read of a plain ASCII file, because write will use it", async () => {
    const { use, at } = workspace({ a: "text" });
    await use("read", { path: "a", encoding: "utf-16le" });
    expect(await use("read", { path: "a" })).toContain("[Read as utf-16le.");

    expect(await use("read", { path: "a", encoding: "utf-8" })).toBe("text");
    await use("write", { path: "a", content: "new" });
    expect(readFileSync(at("a"), "utf8")).toBe("new");
  });

  it("keeps the BOM when it names the file's own encoding", async () => {
    const { use, at } = workspace({ a: "\uFEFFold" });
    await use("write", { path: "a", content: "new", encoding: "UTF8" });
    expect(readFileSync(at("a"), "utf8")).toBe("\uFEFFnew");
  });

  it.each(["klingon", "base64", "Base-64", "h-e-x"])("refuses %s", async (encoding) => {
    await expect(workspace({ a: "x" }).use("read", { path: "a", encoding })).rejects.toThrow("no encoding named");
  });
});

it("encodeText never changes a character silently", () => {
  const format = fc.constantFrom(...COMMENTS).map(([encoding]) => ({ encoding, bom: false }));
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(..."a?¥é€中한я😀\uFFFD") }), format, (text, format) => {
      const bytes = encodeText(text, format);
      if (bytes) expect(iconv.decode(bytes, format.encoding)).toBe(text);
      else expect(text).toMatch(/\P{ASCII}/u);
    }),
  );
});

it("loads no encoding library for UTF-8, a BOM or binary data", async () => {
  const program = `
    import { createRequire } from "node:module";
    import { decodeText, encodeText } from "@mini-hermes/core-loop/parts";
    const loaded = () => Object.keys(createRequire(import.meta.url).cache).some((path) => /chardet|iconv-lite/.test(path));
    for (const bytes of [Buffer.from("中"), Buffer.from("\\uFEFFa", "utf16le"), Buffer.alloc(9)]) decodeText(bytes);
    encodeText("中", { encoding: "utf-8", bom: false });
    const before = loaded();
    decodeText(Buffer.from("café", "latin1"));
    console.log(before, loaded());`;
  // A bundle starts much faster than tsx. It lies where it can find the two libraries.
  const outfile = join(import.meta.dirname, "../node_modules/.cache/loads-encodings.mjs");
  const options = { bundle: true, format: "esm", platform: "node", conditions: ["mini-hermes-source"] };
  const external = ["chardet", "iconv-lite", "zod"];
  await build({ ...options, stdin: { contents: program, resolveDir: import.meta.dirname }, outfile, external });
  expect(execFileSync(process.execPath, [outfile], { encoding: "utf8" })).toMatch(/false.* .*true/);
});
