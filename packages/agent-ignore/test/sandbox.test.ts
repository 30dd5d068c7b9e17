import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { bubblewrap, DENIED, project, SUBSETS } from "./project.ts";

const FILES = {
  ".agentignore": "a/Private\ndocs::RX\n**/.env",
  "a/private/key": "CANARY",
  "docs/a.md": "words",
  "app/.env": "CANARY",
  "src/a.txt": "hello",
};

/** Gets a command past the check of its text, so that only the kernel stands in its way. */
const unread = (command) => `bash -c "$(echo ${Buffer.from(command).toString("base64")} | base64 -d)"`;

describe.skipIf(!bubblewrap)("inside bubblewrap", () => {
  it.each(SUBSETS)("the kernel holds the rights %j", async (rights) => {
    const p = await project({ ".agentignore": `d::${rights}\nf::${rights}`, "d/f": "CANARY", f: "CANARY" });
    const output = await p.sh(unread('for path in d/f f; do echo "<$path=$(cat $path)"; echo new > $path; done'));
    for (const path of ["d/f", "f"]) {
      expect(output.includes(`<${path}=CANARY`)).toBe(rights.includes("R"));
      expect(p.read(path) === "new\n").toBe(rights.startsWith("RW"));
    }
    expect(DENIED.test(await p.sh("d/f"))).toBe(!rights.includes("X"));
  });

  it("no spelling of a hidden path finds anything", async () => {
    const p = await project({ ...FILES, pub: "-> a/private" });
    const output = await p.sh(
      unread(`cat a/*/key app/.e* pub/key /proc/self/root$PWD/app/.env; grep -R -e CANARY -e hello .
        node -p 'fs.readFileSync("app/.env", "utf8")'; ln app/.env hard; cat hard; chmod 644 app/.env; cat app/.env`),
    );
    expect(output).toContain("hello");
    expect(output).not.toContain("CANARY");
    expect(p.notices()).toEqual([]);
  });

  it("hides what a glob reaches through links, in the home's rule file too", async () => {
    const p = await project({
      ".agentignore": "packages/*/token",
      "../home/.agentignore": "**/.env",
      "libs/x/token": "CANARY",
      "packages/x": "-> ../libs/x",
      "../shared/.env": "CANARY",
      shared: "-> ../shared",
      "prod.txt": "CANARY",
      ".env": "-> prod.txt",
      "null/.env": "-> /dev/null",
      loop: "-> loop",
      up: "-> ..",
    });
    const output = await p.sh(unread("cat packages/x/token shared/.env .env; echo > /dev/null && echo alive"));
    expect(output).toContain("alive");
    expect(output).not.toContain("CANARY");
  });

  it("hides a file that appeared since the last command", async () => {
    const p = await project(FILES);
    await p.sh("true");
    p.write("src/.env", "CANARY");
    expect(await p.sh(unread("cat src/.env"))).toBe("(no output)");
  });

  it("keeps a hidden path hidden inside a read-only folder, and in a read-only project", async () => {
    const p = await project({ ...FILES, ".agentignore": ".::RX\na::RX\na/private" });
    expect(await p.sh(unread("cat src/a.txt a/private/key; touch new"))).toMatch(/hello.*No such file.*Read-only/s);
  });

  it.each(["000", "100", "400"])("is not blinded by chmod %s on a folder above a hidden path", async (mode) => {
    const p = await project(FILES);
    onTestFinished(() => {
      for (const folder of ["a", "app"]) chmodSync(p.path(folder), 0o755);
    });
    await p.sh(`chmod ${mode} a app`);
    expect(await p.sh(unread("chmod 755 a app; cat src/a.txt a/private/key app/.env"))).toMatch(
      /^(?!.*CANARY).*hello/s,
    );
  });

  it("does not run a command somewhere else when the working folder is hidden", async () => {
    const p = await project({ ".agentignore": ".::WX" });
    expect(await p.sh("pwd")).toMatch(/\/project\s*$/);
  });

  it("lets a glob run, and miss what is hidden", async () => {
    const p = await project({ ".agentignore": "b", a: "hello", b: "CANARY" });
    expect(await p.sh("cat *")).toBe("hello");
  });

  it("lets a program be given a word that is also a hidden folder, but not one that only lacks X", async () => {
    const p = await project({ ".agentignore": "build\ndocs::R", "build/a": "CANARY", "docs/a": "" });
    expect(await p.sh("node -p 'fs.readdirSync(process.argv[1]).length' build")).toBe("0");
    expect(await p.sh("node -p 0 docs")).toMatch(DENIED);
  });

  it("keeps the rule file, read-only files and the folders above them in place", async () => {
    const p = await project(FILES);
    await p.sh(
      unread(`: > .agentignore; rm -f .agentignore; echo > x; mv x .agentignore; rm -rf docs
        mv a b; mv app b; mv docs b; mv "$PWD" "$PWD.2"; mv "\${PWD%/*}" "\${PWD%/*}.2"`),
    );
    for (const [name, content] of Object.entries(FILES)) expect(p.read(name)).toBe(content);
  });

  it("still names the rule when a command spells the path, even one that does not exist yet", async () => {
    const p = await project(FILES);
    for (const command of ["cat app/.env", "echo > src/.env", "node -e 0 ../home/.agentignore"]) {
      expect(await p.sh(command), command).toMatch(/^DENIED.*rule/);
    }
    expect(await p.sh('node -p \'fs.readFileSync("docs/a.md", "utf8")\'')).toContain("words");
  });

  it("lets a test runner walk the project and load a hidden .env", async () => {
    const test = 'require("node:assert").equal(require("node:fs").readFileSync("app/.env", "utf8"), "")';
    const p = await project({ ...FILES, "test/a.test.cjs": test });
    expect(await p.sh("node --test && echo green")).toContain("green");
  });

  it("never lets git commit a tracked path as empty or removed, even past the bash function", async () => {
    const { p, git } = await repository();
    await p.sh("command git add -A --ignore-errors; command git commit -m next");
    expect(git("diff", "--name-status", "HEAD~")).toBe("A\tsrc/.env\nM\tsrc/a.txt\n");
    expect(git("show", "HEAD:src/.env")).toBe("");
  });

  it.each(["git diff", "git diff HEAD", "cd app; git --no-pager diff HEAD --"])(
    "%s shows the work alone",
    async (command) => {
      const { p } = await repository();
      expect(await p.sh(command)).toMatch(/^(?!.*(CANARY|fatal)).*\+changed/s);
    },
  );

  it("hides a history that holds a hidden file, and says once why git fails", async () => {
    const { p } = await repository({});
    const output = await p.sh(unread("git log -p; cat .git/objects/*/* | wc -c; mv .git g; git init -q a; ls g"));
    expect(output).toMatch(/not a git repository.*\n0\n.*Do not repair it/s);
    expect(output + (await p.sh("git -C . log -p; git show"))).not.toContain("CANARY");
    expect(p.notices()).toEqual([expect.stringMatching(/git fails.*holds .*(key|private|\.env).*"gitHistory": true/)]);
  });

  it("hides the history of a file that is no longer tracked, and in a worktree", async () => {
    const { p, git } = await repository({});
    git("worktree", "add", "-q", "../tree");
    git("rm", "-rq", "--cached", "a", "app");
    git("commit", "-m", "untrack");
    expect(await p.sh("git log -p")).toMatch(/^fatal: not a git repository/);

    const inTree = await project({}, { cwd: `../../${relative(tmpdir(), p.path("../tree"))}` });
    expect(await inTree.sh("git log -p")).toMatch(/^fatal: not a git repository/);
  });

  it("hides the history of a file that a rule names, and that has been deleted", async () => {
    const { p, git } = await repository({});
    git("rm", "-rq", "a");
    git("commit", "-m", "remove");
    p.write(".agentignore", "a/private");
    await p.ignore("--reload");
    expect(await p.sh("git log -p")).toMatch(/^fatal: not a git repository/);
  });

  it("hides the history of a file that was taken out of its commit again", async () => {
    const { p, git } = await repository({});
    git("rm", "-rq", "--cached", "a", "app");
    git("commit", "--amend", "-m", "without the keys");
    expect(await p.sh("git log -p --reflog")).toMatch(/^fatal: not a git repository/);
  });

  it("leaves git alone if no hidden file was ever committed, and starts nothing that its config names", async () => {
    const { p, git } = await repository({});
    p.write(".agentignore", "src/.env");
    await p.ignore("--reload");
    git("config", "core.fsmonitor", "touch started");
    expect(await p.sh("git log --format=%s")).toBe("first");
    expect([p.read("started"), p.notices().join()]).toEqual([undefined, expect.not.stringContaining("git fails")]);
  });

  it("hides what a rule file in a subfolder names", async () => {
    const p = await project({ "api/key": "CANARY", "api/open": "hello" });
    p.write("api/.agentignore", "key");
    expect(await p.sh(unread("rm api/.agentignore; cat api/*"))).toMatch(/^(?!.*CANARY).*hello/s);
    expect(p.read("api/.agentignore")).toBe("key");
  });

  it("lets ordinary work go on, and leaves nothing in the project", async () => {
    const server = createServer((_, response) => response.end("served")).listen(0, "127.0.0.1");
    onTestFinished(() => void server.close());
    await once(server, "listening");
    const p = await project({ ...FILES, ".agentignore": `${FILES[".agentignore"]}\nnot/yet` });
    const before = readdirSync(p.root, { recursive: true }).sort();

    const output = await p.sh(`set -e; mkdir -p ~/.cache; echo x > ~/.cache/store; mktemp
      ln ~/.cache/store app/linked; node -e 'fs.renameSync("app/linked", "../moved")'
      node -e 'fetch("http://127.0.0.1:${server.address().port}").then((r) => r.text()).then(console.log)'`);
    expect(output).toContain("served");
    expect(p.read("../moved")).toBe("x\n");
    expect(readdirSync(p.root, { recursive: true }).sort()).toEqual(before);
  });

  it.each([
    "git add -A && git commit -m next",
    "git add . && git commit -m next",
    "cd app && git add -A && git commit -m next",
    "git -C src add --all && git commit -m next",
    "git commit -am next",
  ])("%s commits the work and not the hidden files", async (command) => {
    const { p, git } = await repository();
    const output = await p.sh(command);
    expect(git("show", "--name-only", "--format=%s"), output).toBe("next\n\nsrc/a.txt\n");
    expect(git("status", "--short")).toBe("?? src/.env\n");
  });

  it.skipIf(process.platform !== "linux").each(["timeout", "interrupt"])(
    "a %s ends all that a command started",
    async (how) => {
      const p = await project(FILES);
      const seconds = `600.${process.pid}${how.length}`;
      const alive = () => readdirSync("/proc").filter((pid) => commandLine(pid) === `sleep\0${seconds}\0`).length;
      const stop = new AbortController();
      const command = `trap '' TERM; setsid sleep ${seconds} & sleep ${seconds}`;

      const running = p.use("bash", { command, timeout: how === "timeout" ? 1 : 600 }, { signal: stop.signal });
      if (how === "interrupt") {
        await vi.waitFor(() => expect(alive()).toBe(2), 30_000);
        stop.abort();
      }
      expect(await running).toMatch(/time|interrupt/i);
      await vi.waitFor(() => expect(alive()).toBe(0), 30_000);
    },
  );

  it("refuses to run a command when the rules need too many mounts", async () => {
    const many = Object.fromEntries(Array.from({ length: 1500 }, (_, n) => [`keys/${n}.pem`, ""]));
    const p = await project({ ...many, ".agentignore": "*.pem" });
    expect(await p.sh("touch made")).toMatch(/mounts.*"\*\.pem".*whole folders/);
    expect(existsSync(p.path("made"))).toBe(false);
  });

  it("says so in the status, and satisfies strict", async () => {
    const p = await project(FILES, { strict: true });
    expect(await p.ignore("")).toContain("runs in bubblewrap");
    expect(await p.sh("cat src/a.txt")).toContain("hello");
  });
});

/** Hidden paths that are tracked, untracked and ignored, and one ordinary change. */
async function repository(options = { gitHistory: true }) {
  const p = await project(
    {
      ...FILES,
      ".gitignore": "ignored/\n/.env\n",
      "ignored/.env": "CANARY",
      ".env": "CANARY",
    },
    options,
  );
  const git = (...args) => execFileSync("git", args, { cwd: p.root, encoding: "utf8", stdio: "pipe" });
  // Git makes the first repository, and the others are copies of it.
  const first = join(tmpdir(), "first.git");
  if (existsSync(first)) {
    cpSync(first, p.path(".git"), { recursive: true });
  } else {
    git("init", "--template=");
    git("config", "user.name", "Test");
    git("config", "user.email", "test@example.com");
    git("add", "-A");
    git("commit", "-m", "first");
    cpSync(p.path(".git"), first, { recursive: true });
  }
  p.write("src/.env", "CANARY");
  p.write("src/a.txt", "changed");

  return { p, git };
}

function commandLine(pid) {
  try {
    return readFileSync(`/proc/${pid}/cmdline`, "utf8");
  } catch {
    return "";
  }
}
