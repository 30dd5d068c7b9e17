import { execFileSync, execSync, spawnSync } from "node:child_process";
import { homedir, tmpdir } from "node:os";
import { agentIgnore } from "@mini-hermes/agent-ignore";
import { mountLayers } from "@mini-hermes/five-module/layer";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { bubblewrap, DENIED, project } from "./project.ts";

const FILES = { ".agentignore": "secrets/", "secrets/key": "CANARY", "src/a.txt": "no secrets here" };

/** Another loop with a shell tool of its own. */
async function ownShell(options, { run = false } = {}) {
  const { root } = await project(FILES);
  const notices = [];
  const onEvent = (event) => event.type === "notice" && notices.push(event.text);
  const mounted = await mountLayers([agentIgnore(options)], { cwd: root, onEvent });
  onTestFinished(() => mounted.close());
  const shell = mounted.guarded({ name: "my_shell", command: ({ line }) => line }, ({ line }) =>
    run ? execSync(line, { cwd: root, encoding: "utf8" }) : "ran",
  );
  const ignore = () => mounted.commands[0].run("", { session: mounted.session });
  return { mounted, notices, ignore, sh: (line) => shell({ line }) };
}

describe("a shell that we do not start", () => {
  const leak = "tar cf - secrets | tar xOf -";

  it("is refused under strict, and /ignore does not claim a sandbox", async () => {
    const { sh, ignore } = await ownShell({ strict: true }, { run: true });
    for (const line of [leak, "grep -r CANARY ."]) expect(await sh(line)).toMatch(/^DENIED.*strict/);
    expect(await ignore()).toContain("refused");
    expect(await ignore()).not.toContain("runs in bubblewrap");
  });

  it("is otherwise checked by its text, and the user is told once", async () => {
    const { sh, ignore, notices } = await ownShell({}, { run: true });
    for (const line of [leak, "cat sec*/key"]) expect(await sh(line)).toMatch(/^DENIED.*"secrets\/"/);
    expect(await sh("cat src/a.txt")).toBe("no secrets here");
    expect(notices).toEqual([expect.stringContaining("best effort")]);
    expect(await ignore()).not.toContain("runs in bubblewrap");
  });

  it("is refused under strict even if only its argument's name shows that it is a shell", async () => {
    const { mounted } = await ownShell({ strict: true });
    const remote = mounted.guarded({ name: "server_tool" }, () => "ran");
    expect(await remote({ command: "grep -r CANARY ." })).toMatch(/^DENIED.*strict/);
    expect(await remote({ query: "weather" })).toBe("ran");
  });
});

describe("the check of a command's text", () => {
  it("lets a search look for a word that is also a protected folder", async () => {
    const { sh } = await ownShell({ sandbox: false });
    for (const line of [
      "git grep -n secrets",
      "git -C src --no-pager grep -A 3 secrets -- a.txt",
      "git grep -e key -e secrets",
      "grep -rn --include '*.txt' -- secrets src",
      "grep -rne key -e secrets src",
      "rg -t js -g '*.js' secrets",
      "sed -e p -e secrets src/a.txt",
    ]) {
      expect(await sh(line), line).toBe("ran");
    }
  });

  it("takes neither a wrapper's option nor a substitution for a new file in a read-only project", async () => {
    const p = await project({ ".agentignore": ".::RX", "list.txt": "a" }, { sandbox: false });
    for (const line of ["timeout 9.5 ls", "ls | xargs -I {} echo {}", "seq $(wc -l < list.txt)"]) {
      expect(await p.sh(line), line).not.toMatch(DENIED);
    }
  });

  it("still finds the path after a pattern, a wrapper or a part that cannot be parsed", async () => {
    const { sh } = await ownShell({ sandbox: false });
    for (const line of [
      "git grep key secrets",
      "git grep -e key -- secrets",
      "git grep key HEAD:secrets",
      "grep -rekey secrets",
      "grep -r -efile secrets",
      "grep -re key secrets",
      "rg --files secrets",
      'cat "$(pwd)/secrets/key"',
      "setsid cat secrets/key",
      "env -u A cat secrets/key",
      "xargs -a secrets/key echo",
      "{ cat; } < secrets/key",
      `${"eval ".repeat(20)}cat secrets/key`,
      "(cd src; (cat ../secrets/key))",
      "(cd src); (cat secrets/key)",
    ]) {
      expect(await sh(line), line).toMatch(DENIED);
    }
  });
});

it.skipIf(process.platform !== "linux")("says why when AppArmor stops bubblewrap", async () => {
  const script = "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2; exit 1";
  const fake = await project({ "refused.sh": script, bwrap: "-> refused.sh" });
  vi.stubEnv("PATH", `${fake.root}:${process.env.PATH}`);
  onTestFinished(() => void vi.unstubAllEnvs());
  expect((await project(FILES)).notices()).toEqual([expect.stringMatching(/uid map.*AppArmor.*userns/)]);
});

describe.skipIf(!bubblewrap)("a command that fails in the sandbox", () => {
  it.each(["", " 2>&1 | tail -3"])("names the rule that hides the test runner (%j)", async (pipe) => {
    const p = await project({ ".agentignore": "node_modules/\nmissing", "node_modules/.bin/runner.sh": "echo green" });
    const output = await p.sh(`PATH="$PWD/$(echo node_mod)ules/.bin:$PATH"; runner.sh${pipe}`);
    expect(output).toMatch(/not found.*the rule "node_modules\/" \(.*:1\) hides/s);
    expect(output).not.toMatch(/"missing"|built-in/);
    expect(await p.sh("echo fine")).toBe("fine");
  });

  it("explains the change that git sees in a tracked hidden file", async () => {
    const p = await project({ ".agentignore": ".env*", ".env.example": "A=", "a.txt": "old" }, { gitHistory: true });
    const git = (...args) => execFileSync("git", args, { cwd: p.root, stdio: "pipe" });
    git("init");
    git("config", "user.name", "Test");
    git("config", "user.email", "test@example.com");
    git("add", "-A");
    git("commit", "-m", "first");
    p.write("a.txt", "new");
    expect(await p.sh("git stash")).toMatch(/the rule "\.env\*".*has not changed/s);
  });
});

describe.skipIf(!bubblewrap)("ssh in the sandbox", () => {
  // With -G, ssh prints its configuration and makes no connection.
  it.skipIf(spawnSync("ssh", ["-G", "localhost"]).status !== 0)("accepts the system's configuration", async () => {
    expect(await (await project(FILES)).sh("ssh -G localhost")).toContain("hostname localhost");
  });

  it.skipIf(process.getuid?.() !== 0)("gets copies of the included files that root owns, unless hidden", async () => {
    const p = await project({ ...FILES, "ssh/a.conf": "Include ~/.ssh/b.conf", "../me/.ssh/b.conf": "Port 2222" });
    vi.stubEnv("HOME", p.path("../me"));
    p.write("../me/.ssh/config", `Include ${p.path("ssh")}/*.conf "${p.path("secrets/key")}"`);
    const getuid = vi.spyOn(process, "getuid").mockReturnValue(1000);
    onTestFinished(() => {
      getuid.mockRestore();
      vi.unstubAllEnvs();
    });

    expect(await p.sh(`stat -c %a ssh/a.conf ${homedir()}/.ssh/b.conf; cat ~/.ssh/b.conf`)).toBe("400\n400\nPort 2222");
    expect(await p.sh(`cat ${tmpdir()}/agent-ignore-*/ssh-*`)).toMatch(/^(?!.*CANARY).*Port 2222/s);
  });
});
