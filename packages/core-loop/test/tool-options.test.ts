import { appendFileSync, existsSync, linkSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { agentLoop, builtinTools, createModel } from "@mini-hermes/core-loop";
import { isProtectedFile, protectFile, readText, trackOwnChanges } from "@mini-hermes/core-loop/parts";
import { scriptedModel } from "@mini-hermes/scripted-model";
import fc from "fast-check";
import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { argumentsFor, hex, PNG, workspace } from "./workspace.ts";

afterEach(() => vi.unstubAllEnvs());

describe("grep", () => {
  const files = { "a.ts": "1\nNeedle\n3\n4\n5\n6\nneedle\n", "src/b.md": "needle\nneedle\n", "src/c.ts": "hay" };

  it.each([
    [{ glob: "*.ts" }, "a.ts:7:needle"],
    [{ glob: "!*.ts", files_only: true }, "src/b.md"],
    [{ glob: "src/*.{md,ts}", files_only: true }, "src/b.md"],
    [{ files_only: true, context: 2 }, "a.ts\nsrc/b.md"],
    [{ path: "a.ts", ignore_case: true }, "a.ts:2:Needle\na.ts:7:needle"],
    [{ context: 1 }, "a.ts-6-6\na.ts:7:needle\n--\nsrc/b.md:1:needle\nsrc/b.md:2:needle"],
  ])("takes %j", async (options, result) => {
    expect(await workspace(files).use("grep", { pattern: "needle", ...options })).toBe(result);
  });

  it("shows each line near a match once", async () => {
    const lines = fc.array(fc.constantFrom("hit", "a", "b", ""), { minLength: 1, maxLength: 20 });
    await fc.assert(
      fc.asyncProperty(lines, fc.integer({ min: 1, max: 3 }), async (lines, context) => {
        const isShown = (at) => lines.slice(Math.max(0, at - context), at + context + 1).includes("hit");
        const row = (line, at) => (line === "hit" ? `a:${at + 1}:hit` : `a-${at + 1}-${line}`);
        const expected = lines.flatMap((line, at) => (isShown(at) ? row(line, at) : [])).join("\n");
        const found = await workspace({ a: `${lines.join("\n")}\n` }).use("grep", { pattern: "hit", context });
        expect(found.replaceAll("\n--", "")).toBe(expected || "No matches.");
      }),
      { numRuns: 40 },
    );
  });

  it("shows context that lies in the previous megabyte", async () => {
    const { use } = workspace({ a: `${"1234567\n".repeat(1 << 17)}hit\nend` });
    expect(await use("grep", { pattern: "hit", context: 1 })).toBe("a-131072-1234567\na:131073:hit\na-131074-end");
  });
});

describe("find", () => {
  const pages = ["app/(shop)/[sku]/page.tsx", "app/(shop)/[[...slug]]/page.tsx", "app/@modal/(.)a/+page.tsx"];
  it.each([
    ["app/(shop)/[sku]/*.tsx", pages[0]],
    ["app/\\(shop\\)/\\[sku\\]/*.tsx", pages[0]],
    ["**/[[...slug]]/*.[jt]sx", pages[1]],
    ["app/@modal/(.)a/+page.tsx", pages[2]],
    ["app/(shop|bank)/[sku]/*.{tsx,js}", "app/shop/s/page.tsx"],
    ["app/(shop)/*/page.tsx", `${pages[1]}\n${pages[0]}`],
  ])("finds names that look like glob syntax: %s", async (pattern, result) => {
    const { use } = workspace(Object.fromEntries([...pages, "app/shop/s/page.tsx"].map((path) => [path, ""])));
    expect(await use("find", { pattern })).toBe(result);
  });
});

describe("read", () => {
  const png = (width) => Buffer.concat([PNG.subarray(0, 16), hex(`${width} 00000002 0806000000`)]);

  it("numbers lines, and counts a last line that has no line end", async () => {
    const result = await workspace({ a: "a\nb\nc\nd" }).use("read", {
      path: "a",
      offset: 2,
      limit: 2,
      line_numbers: true,
    });
    expect(result).toBe("2\tb\n3\tc\n[More follows. Read on with offset=4. The file has 4 lines.]");
  });

  it.each([
    ["image/png", png("00000003")],
    ["image/gif", hex("474946383961 0300 0200 000000")],
    [
      "image/jpeg",
      hex("ffd8 ffe0 0010 4a46494600 0101 00 0001 0001 0000 ffc0 0011 08 0002 0003 03 012200 021101 031101"),
    ],
  ])("attaches %s, whatever the file is called", async (mediaType, bytes) => {
    const attachImage = vi.fn();
    expect(await workspace({ a: bytes }).use("read", { path: "a" }, { attachImage })).toContain("3×2 pixels");
    expect(attachImage.mock.calls).toEqual([[{ mediaType, data: bytes.toString("base64") }]]);
  });

  it("says so when an image cannot be sent", async () => {
    const heavy = Buffer.concat([png("00000003"), Buffer.alloc(4_000_000)]);
    const { use } = workspace({ small: png("00000003"), wide: png("00001f41"), heavy });
    const attachImage = vi.fn();
    expect(await use("read", { path: "small" })).toContain("cannot send images");
    await expect(use("read", { path: "wide" }, { attachImage })).rejects.toThrow("too large to send");
    await expect(use("read", { path: "heavy" }, { attachImage })).rejects.toThrow("too large to send");
    expect(attachImage).not.toHaveBeenCalled();
  });
});

describe("write", () => {
  const write = builtinTools.find(({ name }) => name === "write");

  it("previews a change without making it, and shows the same diff when it overwrites", async () => {
    const { use, at, context } = workspace({ a: "one\r\ntwo\r\n" });
    const args = { path: "a", content: "one\n2\n" };
    const diff = "--- a\n+++ a\n@@ -1,2 +1,2 @@\n one\n-two\n+2";
    expect(await write.preview(args, context)).toBe(diff);
    expect(readFileSync(at("a"), "utf8")).toBe("one\r\ntwo\r\n");

    const showDiff = vi.fn();
    expect(await use("write", args, { showDiff })).not.toContain("two");
    await use("write", { path: "new", content: "x" }, { showDiff });
    expect(showDiff.mock.calls).toEqual([[diff]]);
  });

  it("previews a new file and a binary one, but not content that is hidden", async () => {
    const { context } = workspace({ a: "secret", png: PNG });
    expect(await write.preview({ path: "new", content: "x\n" }, context)).toMatch(/^--- \/dev\/null.*\+x$/s);
    expect(await write.preview({ path: "png", content: "x" }, context)).toContain("binary");
    expect(await write.preview({ path: "a", content: "x" }, { ...context, visible: () => false })).toBeUndefined();
  });
});

describe("a file that the user saved after the model read it", () => {
  async function conversation() {
    const space = workspace({ "a.txt": "one\ntwo\n" });
    const seenFiles = new Map();
    const use = (name, args) => space.use(name, argumentsFor(name, { path: "a.txt", ...args }), { seenFiles });
    await use("read");
    const userSaves = () => appendFileSync(space.at("a.txt"), "mine\n");
    return { ...space, seenFiles, use, userSaves, write: (path = "a.txt") => use("write", { path, content: "new" }) };
  }

  it("is not overwritten, by any name, until the model has read it again", async () => {
    const { use, at, userSaves, write } = await conversation();
    symlinkSync("a.txt", at("link"));
    userSaves();
    await use("head", { lines: 1 });
    await use("read", { offset: 2, limit: 1 });
    await expect(write()).rejects.toThrow("Read it again");
    await expect(write("link")).rejects.toThrow("Read it again");
    expect(readFileSync(at("a.txt"), "utf8")).toContain("mine");

    await use("read");
    expect(await write()).toMatch(/^Wrote/);
    expect(await write()).toMatch(/^Wrote/);
  });

  it("may be written if it is the same as before, or gone", async () => {
    const { at, write } = await conversation();
    writeFileSync(at("a.txt"), "one\ntwo\n");
    expect(await write()).toMatch(/^Wrote/);
    rmSync(at("a.txt"));
    expect(await write()).toMatch(/^Wrote/);
  });

  it("does not count as seen because another conversation read it", async () => {
    const { cwd, userSaves, write } = await conversation();
    userSaves();
    await workspace().use("read", { path: "a.txt" }, { cwd, seenFiles: new Map() });
    await expect(write()).rejects.toThrow("Read it again");
  });

  it.each([
    ["a command", ({ use }) => use("bash", { command: "echo x >>./a.txt" })],
    ["another tool", ({ seenFiles, at }) => trackOwnChanges({ seenFiles }, () => appendFileSync(at("a.txt"), "x"))],
  ])("is told apart from the model's own change through %s", async (_, change) => {
    const talk = await conversation();
    await change(talk);
    expect(await talk.write()).toMatch(/^Wrote/);
    talk.userSaves();
    await change(talk);
    await expect(talk.write()).rejects.toThrow("Read it again");
  });

  it("is noticed if the user saved it while an unrelated command ran", async () => {
    const { cwd, seenFiles, userSaves, write } = await conversation();
    await workspace().use("bash", { command: "echo testing" }, { cwd, seenFiles, progress: userSaves });
    await expect(write()).rejects.toThrow("Read it again");
  });
});

describe("look-alike characters", () => {
  const real = "l\u2019e\u0301te\u0301/9\u202fAM.txt";
  const typed = "l'été/9 AM.txt";

  it.each(["read", "head", "grep", "write"])("%s gives the real name, and opens nothing", async (name) => {
    const { use, at } = workspace({ [real]: "inside" });
    const error = await use(
      name,
      argumentsFor(name, { path: typed, pattern: "inside", content: "x", context: 0 }),
    ).catch(String);
    expect(error).toContain("look-alike");
    expect(error).not.toContain("inside");
    expect(JSON.parse(error.match(/".*"$/)[0])).toBe(real);
    expect(existsSync(at(typed))).toBe(false);
  });

  it("do not reveal a hidden name", async () => {
    const error = await workspace({ [real]: "" })
      .use("read", { path: typed }, { visible: () => false })
      .catch(String);
    expect(error).toContain("Check the spelling");
  });

  it("match in find, and are pointed out by grep", async () => {
    const { use } = workspace({ [real]: "one\nit\u2019s a cafe\u0301 （here）" });
    expect(await use("find", { pattern: "l'été/9 *" })).toBe(real);
    for (const pattern of ["it's a", "café", "\\(here"]) {
      expect(await use("grep", { pattern })).toMatch(/^No matches.\n\[.*:2 differs only in look-alike.*it\\u2019s/);
    }
  });
});

describe("bash", () => {
  it.each([
    ["exit 1", 1],
    ["true", 0],
  ])("marks `%s` as failed %i times", async (command, times) => {
    const markFailed = vi.fn();
    await workspace().use("bash", { command }, { markFailed });
    expect(markFailed).toHaveBeenCalledTimes(times);
  });

  it.each([
    ["\\rGET %d/900 [###]", "\\nwarning: old\\n"],
    ["GET %d/900 [###]\\r", "warning: old\\n"],
    ["\\rGET %d/900 [###]", "\\rwarning: old"],
  ])("keeps a warning and the last frames of two progress bars: %s %s", async (frame, warning) => {
    const bar = `printf '${frame}' $(seq 900)`;
    const result = await workspace().use("bash", { command: `${bar}; printf '${warning}'; ${bar}` });
    expect(result).toBe("GET 900/900 [###]\nwarning: old\nGET 900/900 [###]");
  });

  it("shortens a progress bar whose words change, and leaves CRLF and UTF-16 alone", async () => {
    const { use } = workspace({ crlf: "1\r\n2\r\n3", wide: Buffer.from("\uFEFF1\r\n2", "utf16le") });
    const result = await use("bash", { command: String.raw`printf '\rcopy %s' {a..z}{a..z}` });
    expect(result).toMatch(/^copy aa\n.*\[656 more updates.*copy zz$/s);
    expect(await use("bash", { command: "cat crlf" })).toBe("1\r\n2\r\n3");
    expect(await use("bash", { command: "cat wide" })).toBe("1\r\n2");
  });

  it("names a withheld variable when it may matter, and never shows its value", async () => {
    vi.stubEnv("TILES_API_KEY", "tiles-secret");
    vi.stubEnv("OPENAI_API_KEY", "sk-openai-secret");
    const { use } = workspace();
    expect(await use("bash", { command: "echo fine" })).toBe("fine");
    const failure = await use("bash", { command: "echo 401; exit 1" });
    expect(failure).toMatch(/^401\n\[Withheld.*TILES_API_KEY.*passEnv.*\n\[exit code 1\]$/);
    expect(failure).not.toMatch(/secret|OPENAI/);
    expect(await use("bash", { command: "echo $TILES_API_KEY" })).toContain("TILES_API_KEY");
    expect(await use("bash", { command: "echo set OPENAI_API_KEY" })).toContain("a model provider's key");
    expect(await use("bash", { command: "exit 1" }, { env: () => process.env })).toBe("[exit code 1]");
  });
});

describe("a protected database", () => {
  it("is never opened, by any name, until it is released", async () => {
    const { use, at } = workspace({ "m.db": "needle", "m.db-wal": "needle", "a.txt": "needle" });
    symlinkSync("m.db", at("soft"));
    linkSync(at("m.db-wal"), at("hard"));
    symlinkSync(".", at("here"));
    const release = protectFile(at("here/m.db"));
    onTestFinished(release);

    expect(await use("grep", { pattern: "needle" })).toBe("a.txt:1:needle");
    for (const path of ["m.db", "m.db-wal", "m.db-shm", "soft", "hard", "here/m.db"]) {
      await expect(readText(at(path))).rejects.toThrow("database");
      for (const name of ["read", "head", "grep", "write"]) {
        await expect(use(name, argumentsFor(name, { path, pattern: "x", content: "x", context: 0 }))).rejects.toThrow(
          "database",
        );
      }
    }
    release();
    expect(await use("read", { path: "soft" })).toBe("needle");
  });

  it("stays protected until every holder has released it", () => {
    const path = workspace().at("m.db");
    const [first, second] = [protectFile(path), protectFile(path)];
    first();
    first();
    expect(isProtectedFile(path)).toBe(true);
    second();
    expect(isProtectedFile(path)).toBe(false);
  });
});

describe("arguments that a tool does not have", () => {
  const { use } = workspace({ a: "x" });

  it("are dropped if they are harmless", async () => {
    expect(await use("read", { path: "a", description: "Look at a", limt: null })).toBe("x");
  });

  it.each([
    ["read", "limt"],
    ["read", "ofsfet"],
    ["grep", "ignoreCase"],
    ["bash", "timeout_ms"],
  ])("are refused if they look like a real one: %s %s", async (name, extra) => {
    const args = { ...argumentsFor(name, { path: "a", pattern: "x", command: "true" }), [extra]: 1 };
    await expect(use(name, args)).rejects.toThrow(`has no argument ${extra}`);
  });
});

it.each([
  [[{ error: { code: 400, message: "API key not valid." } }]],
  [{ message: "API key not valid." }],
  [{ detail: "API key not valid." }],
  [{ error: { message: "API key not valid." } }],
])("step 1 shows the provider's text from the error %j", async (body) => {
  const model = createModel(await scriptedModel([{ status: 400, body }]));
  await expect(agentLoop(model, [{ role: "user", content: "go" }], [])).rejects.toThrow(/^400 .*API key not valid/);
});
