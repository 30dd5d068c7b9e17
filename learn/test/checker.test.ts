import { readFileSync, readlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { checkStage } from "../src/check-stages.ts";
import { saysSomething } from "../src/checker/evidence.ts";
import { createSolution } from "../src/create-folder.ts";
import { readProgram } from "../src/reader-folder.ts";
import { describeFailure, describeResult } from "../src/report.ts";
import { findStage } from "../src/stages.ts";
import { callingATool, newFolder, ONE_CALL, readerFolder, remembering } from "./programs.ts";

// The messages are chosen when they are imported, and would otherwise follow the developer's locale.
vi.hoisted(() => {
  process.env.MINI_HERMES_LANG = "en";
});

async function check(code, stage = "model-call", config = {}) {
  const result = await checkStage(readProgram(readerFolder(code, config)), findStage(stage));
  return { ...result, report: describeResult(result) + (result.failure ? describeFailure(result.failure) : "") };
}

describe.concurrent("the checker", () => {
  it.each([
    ["one plain call", ONE_CALL],
    [
      "a system prompt, text in parts and words of its own",
      `const parts = { role: "user", content: [{ type: "text", text: user.content }] };
       console.log("Agent:", await ask({ messages: [{ role: "developer", content: "State facts. No JSON." }, parts] }));`,
    ],
    [
      "calls that extract facts, before and after",
      `const extract = async () => JSON.parse(await ask({ messages: [{ role: "system", content: "Extract JSON." }, user] }));
       await extract(); ${ONE_CALL} await extract();`,
    ],
  ])("accepts %s in the first stage", async (_name, code) => {
    expect((await check(code)).report).toMatch(/^✓/);
  });

  it.each([
    ["prints a canned answer", 'console.log("Hello!");', /exited without sending a request/],
    ["does not print the reply", "await ask({ messages: [user] });", /stdout does not contain/],
    ["prints the reply twice", "const text = await ask({ messages: [user] }); console.log(text, text);", /2 times/],
    ["crashes", 'throw new Error("the cause");', /the cause.*exited with code 1/s],
    [
      "floods its output",
      'while (true) await new Promise((go) => process.stdout.write("x".repeat(1e5), go));',
      /printed more than/,
    ],
    ["never stops asking", "while (true) await ask({ messages: [user] });", /more than 60 requests/],
    [
      "sends a result with no call",
      'await ask({ messages: [{ role: "tool", content: "x" }] });',
      /answers no open call/,
    ],
    ["sends nonsense", "await ask({ messages: [null], tools: 3 });", /Expected:/],
  ])("explains a program that %s", async (_name, code, explanation) => {
    const { report } = await check(code);
    expect(report).toMatch(/^✗/);
    expect(report).toMatch(explanation);
    expect(report.length).toBeLessThan(4000);
  });

  it.each(["setInterval(() => {}, 1000);", "while (true);"])("stops a program that hangs with %s", async (code) => {
    expect((await check(code, "model-call", { timeoutSeconds: 1 })).report).toContain("without calling the model");
  });

  it("says when the command cannot be started", async () => {
    const { report } = await check("", "model-call", { run: ["no-such-command"] });
    expect(report).toContain("could not be started: no-such-command");
  });

  it("shows what the model was sent when a program lacks the stage's idea", async () => {
    const { report, failure } = await check(ONE_CALL, "tool-call");
    expect(report).toMatch(new RegExp(`user +${failure.run.prompt}.*No request offered any tools`, "s"));
  });

  it.runIf(process.platform === "linux").each([false, true])(
    "stops a leftover child (detached: %s)",
    async (detached) => {
      const pidFile = join(newFolder(), "pid");
      const { report } = await check(`${ONE_CALL}
      const child = (await import("node:child_process")).spawn("sleep", ["60"], { stdio: "inherit", detached: ${detached} });
      (await import("node:fs")).writeFileSync(${JSON.stringify(pidFile)}, String(child.pid));
      child.unref();`);

      expect(report).toMatch(/^✓.*left a process running/s);
      const itsFolder = () => readlinkSync(`/proc/${readFileSync(pidFile, "utf8")}/cwd`);
      await vi.waitFor(() => expect(itsFolder).toThrow(/ENOENT/), 10_000);
    },
  );

  it("keeps the reader's keys from the program", async () => {
    vi.stubEnv("OPENAI_API_KEY", "real-secret");
    vi.stubEnv("SOME_SERVICE_TOKEN", "real-secret");
    const { failure } = await check("console.log(JSON.stringify(process.env));").finally(vi.unstubAllEnvs);
    expect(failure.run.outcome.stdout).toContain("AGENT_HOME");
    expect(failure.run.outcome.stdout).not.toContain("real-secret");
  });

  it("shows a program's escape codes as plain text", async () => {
    const text = JSON.stringify("\x1b[2J\x1b]0;title\x07visible\r");
    const { report } = await check(
      `console.log(${text}); await ask({ messages: [{ role: "user", content: ${text} }] });`,
    );
    expect(report).toContain("visible");
    expect(report).not.toMatch(/(?!\n)\p{Cc}/u);
  });
});

describe.concurrent("a slip in the first tool call", () => {
  it.each([
    [{ addReply: "" }, "reply was not added"],
    [{ args: "call.function.arguments" }, "JSON.parse"],
    [{ result: "read(args)" }, "`await` it"],
    [{ result: "String(read(args))" }, "`await` it"],
  ])("%j is named first, and the call is shown", async (slip, name) => {
    const { report } = await check(callingATool(slip), "tool-call");
    const [, firstSection, secondSection] = report.split(/\n {4}(?=\S)/);
    expect(firstSection).toContain(name);
    expect(secondSection).toMatch(/"name":"read","arguments":"\{\\"path/);
  });

  it("fails a tool with no description, and says what the model would lack", async () => {
    const { report } = await check(callingATool({ description: "" }), "tool-call");
    expect(report).toMatch(/^✗.*all that it knows about the tool/s);
    expect(report).not.toContain("likely mistake");
  });
});

describe("words for the model", () => {
  it.each(["Read file", "Wrap up.", "Summarize:", "[interrupted]", "总结", "Lies eine Datei", "Читать файл"])(
    "may be %j",
    (text) => expect(saysSomething(text)).toBe(true),
  );
  it.each(["", " \n", "x", "ok", "TODO", "xxxxxxxxxx", "...", "12345678"])("may not be %j", (text) =>
    expect(saysSomething(text)).toBe(false),
  );
});

describe.concurrent("a correct program with choices of its own", () => {
  it("may return the result of bash as JSON, with escapes", async () => {
    const dir = newFolder();
    createSolution(dir, "python", findStage("tools"));
    const file = join(dir, "agent.py");
    const asJson = readFileSync(file, "utf8").replace(
      /(def bash\(.*?\n {4}return )([^\n]*)/s,
      '$1json.dumps({"output": $2})',
    );
    expect(asJson).toContain('json.dumps({"output"');
    writeFileSync(file, asJson);

    expect((await checkStage(readProgram(dir), findStage("tools"))).failure?.message).toBeUndefined();
  });

  it.each([
    ["may keep a transcript that holds a key", "JSON.stringify([user, text])", /^✓/],
    ["may not keep the key by itself", "text", /^✗.*A file in AGENT_HOME contains "sk-/s],
  ])("%s", async (_name, logged, verdict) => {
    expect((await check(remembering(logged), "remember")).report).toMatch(verdict);
  });
});

describe("learn.json", () => {
  const read = (content) => {
    const dir = newFolder();
    writeFileSync(join(dir, "learn.json"), content);
    return readProgram(dir).command.map((word) => word.replace(dir, "DIR"));
  };

  it.each(["utf8", "utf16le"])("may have a byte order mark and CRLF, in %s", (encoding) => {
    expect(read(Buffer.from('\uFEFF{\r\n"run": ["go", "{dir}/a"]\r\n}', encoding))).toEqual(["go", "DIR/a"]);
  });

  it.each(["", "{", "null", '{"run": []}', '{"run": "python3 agent.py"}', '{"run": ["a", 1]}'])(
    "refuses %j",
    (content) => {
      expect(() => read(content)).toThrow(/learn\.json cannot be used.*should look like/s);
    },
  );
});
