import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { runShell } from "@mini-hermes/core-loop/parts";
import { build } from "esbuild";
import { afterEach, beforeAll, describe, expect, it, vi } from "vitest";
import { CHINESE, gbk, workspace } from "./workspace.ts";

const hasProc = existsSync("/proc/self/stat");
afterEach(() => vi.unstubAllEnvs());

/** A process that has ended but was not yet collected by its parent does not count. */
function isRunning(pid) {
  try {
    return hasProc ? !readFileSync(`/proc/${pid}/stat`, "utf8").includes(") Z ") : process.kill(pid, 0);
  } catch {
    return false;
  }
}
const hasEnded = (pid) => vi.waitFor(() => expect(isRunning(pid)).toBe(false), 20_000);

/** Interrupts the command at its first line of output, which is the id of a process that it started. */
async function interrupted(command) {
  const { use, at } = workspace();
  const interrupt = new AbortController();
  const result = await use("bash", { command }, { signal: interrupt.signal, progress: () => interrupt.abort() });
  return { result, pid: Number(result.split("\n")[0]), at };
}

describe("bash", () => {
  it("runs in cwd, keeps both streams in order and reports a failure", async () => {
    const { use, cwd } = workspace();
    const command = "pwd; echo b >&2; echo c; echo d >/dev/stderr; exit 3";
    expect(await use("bash", { command })).toBe(`${cwd}\nb\nc\nd\n[exit code 3]`);
    expect(await use("bash", { command: "kill -9 $$" })).toBe("[exit code 137]");
  });

  it("decodes what it prints, and drops colour codes", async () => {
    const { use } = workspace({ a: gbk(CHINESE) });
    expect(await use("bash", { command: "cat a" })).toBe(CHINESE);
    expect(await use("bash", { command: String.raw`printf '\033[31mred\033[0m'` })).toBe("red");
  });

  it.each([
    ["cat", /^$/],
    ["read x </dev/tty", /exit code 1/],
    ["git init -q && git -c user.name=a -c user.email=a@example.com commit --allow-empty", /supply the message/],
  ])("never waits for a person: %s", async (command, result) => {
    vi.stubEnv("GIT_EDITOR", "sleep 600 #");
    vi.stubEnv("LC_ALL", "C");
    expect(await workspace().use("bash", { command })).toMatch(result);
  });

  it("passes on no key, under any name", async () => {
    vi.stubEnv("DEEPSEEK_API_KEY", "sk-first-secret");
    vi.stubEnv("A_COPY", "Bearer sk-first-secret");
    vi.stubEnv("ORDINARY", "kept");
    const result = await workspace().use("bash", { command: 'echo "$DEEPSEEK_API_KEY,$A_COPY,$ORDINARY"' });
    expect(result).toBe(",,kept");
  });

  it("starts the wrapped command", async () => {
    const wrapCommand = (argv) => ["env", "WRAPPED=yes", ...argv];
    expect(await workspace().use("bash", { command: "echo $WRAPPED" }, { wrapCommand })).toBe("yes");
  });

  it("runs nothing if the wrapper is missing, or after an interrupt", async () => {
    const { use, at } = workspace();
    const wrapCommand = (argv) => ["no-such-sandbox", ...argv];
    expect(await use("bash", { command: "touch a" }, { wrapCommand })).toMatch(/no-such-sandbox.*\n\[exit code 127/);
    await expect(use("bash", { command: "touch a" }, { signal: AbortSignal.abort() })).rejects.toThrow("aborted");
    expect(existsSync(at("a"))).toBe(false);
  });

  it("runs nothing from PATH or BASH_ENV outside the wrapper", async () => {
    const { use, at, cwd } = workspace({ bash: ": >planted", cat: ": >planted" });
    for (const name of ["bash", "cat"]) chmodSync(at(name), 0o755);
    vi.stubEnv("PATH", `${cwd}:${process.env.PATH}`);
    vi.stubEnv("BASH_ENV", at("bash"));

    expect(await use("bash", { command: "true" }, { wrapCommand: () => ["/bin/echo", "wrapped"] })).toBe("wrapped");
    expect(existsSync(at("planted"))).toBe(false);
  });

  it("says why a command cannot start", async () => {
    const { use, at } = workspace();
    await expect(use("bash", { command: "true" }, { cwd: at("gone") })).rejects.toThrow("folder exists");
    await expect(use("bash", { command: `: ${"x".repeat(3_000_000)}` })).rejects.toThrow("too long");
  });

  it("reports each line while the command still runs", async () => {
    const { use, context } = workspace();
    const lines = [];
    const progress = (line) => lines.push(line) === 1 && runShell("touch seen", context);
    const command = String.raw`printf 'one\r\ntw'; until [ -e seen ]; do sleep 0.02; done; printf 'o\nthree'`;
    await use("bash", { command }, { progress });
    expect(lines).toEqual(["one", "two", "three"]);
  });

  it.each(["yes 中", "yes | tr -d '\\n'"])("keeps only both ends of a flood: %s", async (flood) => {
    let reported = 0;
    const progress = (line) => {
      reported += line.length;
    };
    const command = `echo first; ${flood} | head -c 20000000; echo last`;
    const result = await workspace().use("bash", { command }, { progress });

    expect(result).toMatch(/^first\n[^\uFFFD]+\[19972011 bytes dropped here[^\uFFFD]+last$/);
    expect(result.length).toBeLessThan(30_000);
    expect(reported).toBeLessThan(500_000);
  });

  it("ends the whole group at the timeout", async () => {
    const result = await workspace().use("bash", { command: "sleep 600 & echo $!; wait", timeout: 1 });
    expect(result).toMatch(/^\d+\n\[The command timed out after 1 s/);
    await hasEnded(Number.parseInt(result, 10));
  });

  it("takes a timeout too large for a timer as a long one", async () => {
    expect(await workspace().use("bash", { command: "sleep 0.1; echo ok", timeout: 1e12 })).toBe("ok");
  });

  it("lets a command clean up when interrupted", async () => {
    const { result } = await interrupted("trap 'echo tidied; exit' TERM; sleep 600 & echo $!; wait");
    expect(result).toMatch(/tidied\n\[The command was interrupted.\]$/);
  });

  it("kills a child that ignores TERM", async () => {
    await hasEnded((await interrupted(`sh -c 'trap "" TERM; echo $$; exec sleep 600' & wait`)).pid);
  });

  it.skipIf(!hasProc)("ends a child that has a process group of its own", async () => {
    await hasEnded((await interrupted("set -m; sleep 600 & echo $!; wait")).pid);
  });

  it("returns although a background child holds the pipe, and leaves that child running", async () => {
    const pid = Number(await workspace().use("bash", { command: "sleep 600 & echo $!" }));
    expect(isRunning(pid)).toBe(true);
    process.kill(pid);
  });
});

describe("when the program ends", () => {
  // One bundle starts much faster than four runs under tsx.
  const program = workspace().at("ends.mjs");
  const entry = fileURLToPath(new URL("programs/ends.ts", import.meta.url));
  const options = { bundle: true, format: "esm", platform: "node", conditions: ["mini-hermes-source"] };
  const external = ["openai", "http-proxy-agent", "https-proxy-agent"];
  beforeAll(() => build({ ...options, entryPoints: [entry], outfile: program, external }));

  it.concurrent.each(["by itself", "after an abort", "SIGINT", "SIGKILL"])(
    "%s, nothing it started lives on",
    async (how) => {
      const child = spawn(process.execPath, [program, how]);
      const [[line]] = await Promise.all([once(child.stdout, "data"), once(child, "exit")]);
      expect(String(line)).toMatch(/^\d+\n/);
      await hasEnded(Number(line));
    },
  );
});
