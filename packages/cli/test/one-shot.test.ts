import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { call, scriptedModel } from "@mini-hermes/scripted-model";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { eventsOf, lastSaid, workplace } from "./command.ts";

const FAST_RETRY = { "~/settings.json": { retry: { baseMs: 1 } } };

describe("what reaches stdout", () => {
  it("is the answer alone: nothing from a failed attempt or from a step that called tools", async () => {
    const model = await scriptedModel([
      { text: "Let me look.", calls: [call("read", { path: "a.txt" })] },
      { text: "It sa", end: "cut" },
      "It says hello.",
    ]);
    const { code, stdout, stderr } = await workplace(model, { "a.txt": "hello", ...FAST_RETRY }).run([
      "what",
      "is in a?",
    ]);

    expect({ code, stdout }).toEqual({ code: 0, stdout: "It says hello.\n" });
    expect(stderr).toMatch(/^Let me look\.\n✓ read a\.txt\n {2}hello\n↻/);
    expect(lastSaid(model.requests[0])).toBe("what is in a?");
  });

  it("holds no control sequence, and with --json loses none", async () => {
    const text = "a\x1b[2Jb\x1b]52;c;eA==\x07c\u202ed\x9b1me\rf";
    const model = await scriptedModel([call("read", { path: `${text}.txt` }), text, text]);
    const place = workplace(model);

    const plain = await place.run(["go"]);
    expect(plain.stdout).toBe("abcdef\n");
    expect(plain.stderr).not.toMatch(/(?!\n)[\p{Cc}\p{Bidi_Control}]/u);

    const { stdout } = await place.run(["--json", "go"]);
    expect(stdout).not.toMatch(/(?!\n)[\p{Cc}\p{Bidi_Control}]/u);
    expect(eventsOf(stdout).at(-1)).toMatchObject({ type: "result", text, stopReason: "done", steps: 1 });
  });

  it("leaves each request's new messages and token use to stderr with --verbose", async () => {
    const model = await scriptedModel([
      call("time"),
      { text: "Late.", usage: { input: 2000, output: 7, cached: 1000 } },
    ]);
    const { stdout, stderr } = await workplace(model).run(["-v", "--no-stream", "when?"]);

    expect(stdout).toBe("Late.\n");
    expect(stderr).toMatch(/\+ user: when\?[\s\S]*2 messages as before, 2 new[\s\S]*2\.0k in \(50% cached\), 7 out/);
    expect(model.requests[0].stream).toBeFalsy();
  });
});

describe("exit codes and the result line", () => {
  it.each([
    ["a refused key", [{ status: 401 }], ["go"], 1, { stopReason: "error", error: { kind: "auth" } }],
    [
      "a spent budget",
      [call("time"), "So far."],
      ["--max-steps", "1", "go"],
      1,
      { stopReason: "budget", text: "So far." },
    ],
    ["an unknown flag", [], ["--nope"], 2, { error: { kind: "config" } }],
    ["a bad number", [], ["--step", "8", "go"], 2, { error: { kind: "config" } }],
    ["no prompt", [], [], 2, { error: { message: expect.stringContaining("no prompt") } }],
    ["a missing folder", [], ["-C", "nowhere", "go"], 2, { error: { message: expect.stringContaining("nowhere") } }],
    ["a bad session id", [], ["--session", "../x", "go"], 2, { error: { kind: "config" } }],
    ["a missing rule file", [], ["--agent-ignore", "none", "go"], 2, { error: { kind: "config" } }],
    ["a flag that its step lacks", [], ["--step", "3", "--restricted", "go"], 2, { error: { kind: "config" } }],
  ])("%s", async (_, script, args, expectedCode, result) => {
    const { code, stdout, stderr } = await workplace(await scriptedModel(script)).run(["--json", ...args]);
    expect(code).toBe(expectedCode);
    expect(eventsOf(stdout).at(-1)).toMatchObject({ type: "result", ...result });
    expect(stderr).not.toMatch(/^\s+at /m);
  });
});

it("shows a running command's output once, under its name", async () => {
  const model = await scriptedModel([call("bash", { command: "echo $((6 * 7))" }), "ok"]);
  const { stderr } = await workplace(model).run(["-v", "--step", "2", "go"]);
  expect(stderr).toMatch(/\n… bash echo .*\n {2}42\n✓ bash .*\n→/);
});

describe("piped input", () => {
  it.each([
    ["a BOM and CRLF", Buffer.from("\ufeffcafé\r\n漢\r\n")],
    ["UTF-16", Buffer.from("\ufeffcafé\n漢\n", "utf16le")],
  ])("reads %s, and keeps it apart from the prompt", async (_, input) => {
    const model = await scriptedModel(["ok"]);
    await workplace(model).run(["what is this?"], { input });
    expect(lastSaid(model.requests[0])).toBe("what is this?\n\n<stdin>\ncafé\n漢\n</stdin>");
  });

  it("is the prompt when there is no other, and is never a command", async () => {
    const model = await scriptedModel(["ok"]);
    await workplace(model).run(["--no-memory"], { input: "/exit\n" });
    expect(lastSaid(model.requests[0])).toBe("/exit");
  });

  it.each([
    ["binary", Buffer.from([0x89, 0x50, 0, 0, 1, 2, 3])],
    ["over 4 MiB", Buffer.alloc(5 << 20, "a")],
  ])("is refused when it is %s", async (problem, input) => {
    const { code, stderr } = await workplace(await scriptedModel([])).run(["go"], { input });
    expect([code, stderr]).toEqual([2, expect.stringContaining(problem)]);
  });

  it("never becomes a part of a direct call", async () => {
    const place = workplace();
    const { code } = await place.run(["--yes", "/tool bash true"], { input: "touch made" });
    expect([code, existsSync(join(place.cwd, "made"))]).toEqual([2, false]);
  });
});

describe("with no key", () => {
  it("says which variable to set, and offers direct mode", async () => {
    const place = workplace();
    const { code, stdout, stderr } = await place.run(["write a poem"]);
    expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
    expect(stderr).toMatch(/DEEPSEEK_API_KEY[\s\S]*read README\.md/);
    expect(existsSync(join(place.cwd, "a"))).toBe(false);
  });

  it("runs a tool through the guards", async () => {
    const place = workplace(undefined, {
      "my notes.md": "TODO it\n",
      "secret.txt": "TODO x",
      ".agentignore": "secret.txt",
    });
    expect(await place.run(['read "my notes.md"'])).toMatchObject({ code: 0, stdout: "TODO it\n" });
    expect((await place.run(["grep", "TODO"])).stdout).toMatch(/^my notes\.md.*TODO it\n$/);
    expect(await place.run(["read secret.txt"])).toMatchObject({ code: 1, stderr: expect.stringContaining("DENIED") });
  });

  it("lists the tools of each step", async () => {
    const place = workplace();
    const names = async (...args) => (await place.run(["--list-tools", ...args])).stdout.match(/^\w+/gm);
    const [one, two, four, six, seven, all, bare] = await Promise.all([
      ...["1", "2", "4", "6", "7"].map((step) => names("--step", step)),
      names(),
      names("--no-memory"),
    ]);
    expect(one).toEqual(["read", "write", "ls", "grep", "find", "head", "bash"]);
    expect(two).toEqual([...one, "time", "calculate"]);
    expect(four).toEqual([...two, "enter_plan_mode", "exit_plan_mode"]);
    expect(six).toEqual([...four, "remember", "recall", "forget"]);
    expect(seven).toEqual(six);
    expect(all).toEqual(expect.arrayContaining([...seven, "edit", "delegate"]));
    expect(bare).not.toContain("recall");
  });
});

it.each(["1", "2"])("ends a turn that fails with a turn_end event at step %s", async (step) => {
  const { stdout } = await workplace(await scriptedModel([{ status: 401 }])).run(["--step", step, "--json", "go"]);
  expect(eventsOf(stdout).at(-2)).toMatchObject({ type: "turn_end", stopReason: "error" });
});

describe("--step 1", () => {
  it("runs the bare loop in the folder, with a cap on model calls", async () => {
    const model = await scriptedModel(() => call("write", { path: "a.txt", content: "x" }));
    const place = workplace(model, { "sub/.keep": "" });
    const { code, stdout } = await place.run(["--step", "1", "--max-steps", "2", "--json", "-C", "sub", "go"]);

    expect([code, model.requests.length]).toEqual([1, 2]);
    expect(model.requests[0].messages).toEqual([{ role: "user", content: "go" }]);
    expect(readFileSync(join(place.cwd, "sub/a.txt"), "utf8")).toBe("x");
    expect(eventsOf(stdout).at(-1)).toMatchObject({ stopReason: "budget", steps: 2 });
  });

  it("keeps its history between turns", async () => {
    const model = await scriptedModel(["One.", "Two."]);
    const { stdout } = await workplace(model).script(["a", "b", "/history"], ["--step", "1"]);
    expect(stdout).toMatch(/^One\.\nTwo\.\n1 +user +a\n[\s\S]*4 +assistant +Two\.\n$/);
    expect(model.requests[1].messages).toHaveLength(3);
  });
});

it("prints any text that a model can send without a control in it, and keeps every letter outside a sequence", async () => {
  const pieces = fc.constantFrom(
    "\x1b",
    "[",
    "]",
    "\x07",
    "\x9b",
    "\x9d",
    "\\",
    "0",
    ";",
    "m",
    "\r",
    "\b",
    "\u202e",
    "\u2066",
  );
  const samples = fc.sample(fc.string({ unit: pieces, maxLength: 12 }), 500);
  const model = await scriptedModel([samples.map((sample) => `漢${sample}`).join("\n")]);
  const { stdout } = await workplace(model).run(["--step", "2", "go"]);
  expect(stdout).not.toMatch(/(?!\n)[\p{Cc}\p{Bidi_Control}]/u);
  expect(stdout.match(/^漢/gm)).toHaveLength(500);
});
