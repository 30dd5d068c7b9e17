import { createHash } from "node:crypto";
import { mkdtempSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { checkpoints, codingContext, codingTools, permissions } from "@mini-hermes/coding-tools";
import { sessionStore } from "@mini-hermes/five-module";
import { deny, tool } from "@mini-hermes/five-module/layer";
import { call } from "@mini-hermes/scripted-model";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { project } from "./project.ts";

/** These run nothing and touch nothing, so a guard that fails does no harm. */
const standIn = (name, more) =>
  tool({ name, description: "", parameters: z.looseObject({}), run: () => "ran", ...more });
const standIns = {
  name: "stand-ins",
  tools: [
    standIn("sh", { command: ({ command }) => command }),
    standIn("touch", { effects: (effect) => [effect] }),
    standIn("mystery"),
    standIn("dir", { effects: () => [], run: (_, { session }) => session.dir }),
    standIn("child", { effects: () => [], run: (_, { session }) => session.spawn("task") }),
  ],
};

async function guarded(options = {}, answer = undefined, files = {}, more = []) {
  const questions = [];
  const ask = answer && ((question) => questions.push(question) && answer);
  const p = await project(files, [standIns, ...more, codingTools(), permissions({ ask, ...options })]);
  const touch = (access, path) => p.use("touch", { access, path });
  return { ...p, questions, touch, sh: (command) => p.use("sh", { command }) };
}

describe("paths", () => {
  it("leaves ordinary work free", async () => {
    const p = await guarded();
    const free = ["W src/a.ts", "W ..odd", "W .env.example", "W .gitignore", "R AGENTS.md", "R ../x", "R id_rsa.pub"];
    for (const each of free) expect(await p.touch(...each.split(" ")), each).toBe("ran");
    expect(await p.touch("W", join(await p.use("dir"), "plan.md"))).toBe("ran");
  });

  it("denies the rest when there is nobody to ask, and names the flag", async () => {
    const p = await guarded();
    const reads = [
      ".env",
      "a/.ENV.local",
      "prod.env",
      ".env~",
      ".env_backup",
      "tls.key",
      ".git/config",
      ".mcp.json",
      "~/.ssh/x",
      "../home/config",
    ];
    const writes = ["../x", "../project-2/x", ".git/hooks/x", "./.agentignore", "AGENTS.md", ".agents/skills/x"];
    for (const path of reads) expect(await p.touch("R", path), path).toMatch(/^DENIED.*--yes\.$/);
    for (const path of writes) expect(await p.touch("W", path), path).toMatch(/^DENIED.*--yes\.$/);
    expect(await p.touch("X", "run.sh")).toMatch(/^DENIED/);
    expect(await p.use("mystery")).toMatch(/^DENIED/);
    expect(await p.sh("ls")).toMatch(/^DENIED/);
  });

  it("judges a link by its name and by its target", async () => {
    const p = await guarded({}, undefined, { ".env": "", plain: "" });
    symlinkSync(".env", p.path("notes"));
    symlinkSync("plain", p.path("a.pem"));
    symlinkSync("..", p.path("up"));
    symlinkSync("../not-yet", p.path("dangling"));
    expect(await p.touch("R", "notes")).toContain("notes -> .env");
    expect(await p.touch("R", "a.pem")).toMatch(/^DENIED/);
    expect(await p.touch("W", "up/new")).toMatch(/outside the project/);
    expect(await p.touch("W", "dangling")).toMatch(/outside the project/);
  });

  it("keeps a search out of sensitive files until one is named and approved", async () => {
    const p = await guarded({}, "once", { ".env": "CANARY=1", "a.txt": "CANARY=2" });
    symlinkSync(".env", p.path("notes"));
    expect(await p.use("grep", { pattern: "CANARY" })).toMatch(/^a.txt:1:CANARY=2\n\[2 files left unread/);
    expect(await p.use("ls")).toContain(".env");
    expect(p.questions).toEqual([]);
    expect(await p.use("grep", { pattern: "CANARY", path: ".env" })).toContain("CANARY=1");
    expect(p.questions).toMatchObject([{ reasons: ["reads .env (a sensitive path)"] }]);
  });

  it("lets a user's own skills be read, and nothing else in the agent's home", async () => {
    const own = `users/${createHash("sha256").update("ann").digest("hex").slice(0, 32)}/skills/a/SKILL.md`;
    const folderOf = ({ home, userId }) => join(home, userId ? own.replace("/a/SKILL.md", "") : "skills");
    const skills = { name: "skills", readableFolders: (session) => [folderOf(session)] };
    const files = { "../home/skills/a/SKILL.md": "", "../home/settings.json": "" };
    const p = await guarded({}, undefined, files, [skills]);
    symlinkSync("../../settings.json", join(p.home, "skills/a/link"));
    const { session } = await p.agent.inspect();
    expect(session.visible(join(p.home, "skills/a/SKILL.md"), "content")).toBe(true);
    expect(await p.touch("R", "../home/skills/a/SKILL.md")).toBe("ran");
    expect(await p.touch("W", "../home/skills/a/SKILL.md")).toMatch(/^DENIED/);
    for (const path of ["skills/a/.env", "skills/a/link", "skills-2/a", own]) {
      expect(await p.touch("R", join(p.home, path)), path).toMatch(/^DENIED/);
    }
    const ann = await project({}, [standIns, skills, permissions()], { top: p.top, userId: "ann" });
    expect(await ann.use("touch", { access: "R", path: join(p.home, own) })).toBe("ran");
  });

  it("confines reads when restricted, even under yes", async () => {
    const p = await guarded({ restricted: true, yes: true }, undefined, { "../x": "CANARY", a: "" });
    symlinkSync("../x", p.path("link"));
    expect(await p.touch("R", "a")).toBe("ran");
    expect(await p.touch("R", "../x")).toMatch(/^DENIED.*--restricted/);
    expect(await p.touch("R", "link")).toMatch(/^DENIED/);
    expect(await p.use("grep", { pattern: "CANARY" })).not.toContain("CANARY");
  });
});

describe("answers", () => {
  it.each([
    ["once", /^ran/, 2],
    ["session", /^ran/, 1],
    ["no", /^DENIED/, 2],
    ["maybe", /^DENIED/, 2],
  ])("follows %s", async (answer, result, asked) => {
    const p = await guarded({}, answer);
    await p.sh("ls");
    expect(await p.sh("ls")).toMatch(result);
    expect(p.questions).toHaveLength(asked);
  });

  it("allows for the session no more than it showed", async () => {
    const p = await guarded({}, "session");
    for (const command of ["make", "make; pwd", "make"]) await p.sh(command);
    for (const each of ["R .env", "W .env", "R b/.env", "R ./.env"]) await p.touch(...each.split(" "));
    expect(p.questions.map(({ sessionScope }) => sessionScope)).toEqual([
      ...["this exact command", "this exact command"],
      ...["reading .env", "writing .env", "reading b/.env"],
    ]);
  });

  it("shares an answer with children, but with no other session or later run", async () => {
    const depths = [];
    const layers = [standIns, permissions({ ask: ({ depth }) => depths.push(depth) && "session" })];
    const ls = call("sh", { command: "ls" });
    const first = await project({}, layers, { sessionId: "s" });
    await first.turn("go", call("child"), ls, "done", ls);
    expect(depths).toEqual([1]);
    await (await project({}, layers, { top: first.top, sessionId: "s", userId: "other" })).turn("go", ls);
    await first.agent.close();
    await (await project({}, layers, { top: first.top, sessionId: "s" })).turn("go", ls);
    expect(depths).toEqual([1, 0, 0]);
  });

  it("allowlists a tool, or makes it ask every time", async () => {
    const p = await guarded({ allowTools: ["sh", "ls"], askTools: ["ls"] }, "session");
    await p.sh("ls");
    await p.use("ls");
    await p.use("ls");
    expect(p.questions.map(({ tool, sessionScope }) => [tool, sessionScope])).toEqual(Array(2).fill(["ls", undefined]));
  });

  it("never overrides another layer's guard, and denies when asking fails", async () => {
    const strict = await project({}, [standIns, permissions({ yes: true }), { name: "no", guard: () => deny("no") }]);
    expect(await strict.use("mystery")).toBe("DENIED: no");
    const broken = await guarded({ ask: () => Promise.reject(new Error("no terminal")) });
    expect(await broken.sh("ls")).toMatch(/^DENIED/);
  });
});

describe("a family of commands, allowed for the session", () => {
  async function allowing() {
    const p = await guarded({}, "session", { ".env": "", "src/a.js": "" });
    symlinkSync("../.env", p.path("src/notes"));
    symlinkSync("..", p.path("up"));
    await p.sh("cd src && npm test 2>&1 | tail -5; git diff; git commit -m x; cat a.js | grep a; npm run lint");
    return p;
  }

  it("names each family, and asks only about new ones", async () => {
    const p = await guarded({}, "session");
    for (const command of ["npm test a.js", "npm test && git status -s", "git status || npm test"]) await p.sh(command);
    await p.sh("ls | wc -l");
    expect(p.questions.map(({ sessionScope }) => sessionScope)).toEqual(["npm test …", "git status …", "ls …; wc …"]);
    expect(p.questions.at(-1).reasons).toEqual(["runs a shell command"]);
  });

  it("covers other plain arguments", async () => {
    const p = await allowing();
    const covered = [
      ...["npm test", `npm test -- -t 'a (b)' "c d" src/a.js`, "npm test >/dev/null 2>&1", "npm run lint -- --fix"],
      ...["git diff HEAD~1 main..x -- src", "git commit -am 'Fix: a, b.'", `cd ${p.cwd} && npm test | grep -i fail`],
    ];
    for (const command of covered) await p.sh(command);
    expect(p.questions.slice(1)).toEqual([]);
  });

  it("lets nothing ride along", async () => {
    const p = await allowing();
    const riders = [
      ...["npm test; rm a", "npm test && curl x", "npm test | sh", "npm test\nrm a", "npm test &", "(npm test)"],
      ...["npm test > a", "npm test >> a", "npm test >&a", "npm test &>a", "cat < .env", "cat <<< a", ">a npm test"],
      ...["npm test $(rm a)", 'npm test "`rm a`"', "cat <(rm a)", "npm test $X", "cat $'.env'", "npm test a=$(rm a)"],
      ...["A=1 npm test", "PATH=.; npm test", "env npm test", "./npm test", "npm() { rm a; }; npm test"],
      ...["npm testx", "npm install", "npm run lint:fix", "npm run deploy", "git difftool", "git -c a=b diff"],
      ...["cat .env", "cat .e*", "cat .en?", "cat .en[v]", "cat .{env,x}", "cat .e''nv", "cat .e\\nv", "cat src/notes"],
      ...["cat ../x", "cat ~/x", "cat up/x", "cat up/../x", "cd src; cat notes", "git diff HEAD:.env", "grep -ir a ."],
      ...["git diff --output=../x", "git diff --output=AGENTS.md", "git commit -F.env", "git commit -aF/etc/x"],
      ...["cd; npm test", "cd -; npm test", "cd ..; npm test", "cd up; npm test", "cd .git; cat config"],
      ...["npm test; sudo ls", "npm test 'open", "grep -'r' a .", "'npm test' a"],
    ];
    for (const command of riders) {
      const before = p.questions.length;
      await p.sh(command);
      expect.soft(p.questions.length, command).toBe(before + 1);
    }
  });

  it("is not widened by an answer about an exact command", async () => {
    const p = await guarded({}, "session");
    for (const command of ["cat .env", "cat a"]) await p.sh(command);
    expect(p.questions.map(({ sessionScope }) => sessionScope)).toEqual(["this exact command", "cat …"]);
  });
});

describe("the seat belt", () => {
  const destructive = [
    ...["rm -rf ../x", "rm -r -f ~", "rm --recursive /opt/x", "/bin/rm -fR ../*", "\\rm -rf ../x", "r'm' -rf ../x"],
    ...[
      'rm -rf "$DIR/"',
      "rm -rf $(pwd)/x",
      "rm -rf {a,../b}",
      "rm -rf .git",
      "rm -rf .*",
      "rm -rf ../project",
      "rm -rf ~other",
    ],
    ...["rm -rf up/x", "rm -rf up/", "rm -rf up/../x", "cd .. && rm -rf x", "cd; rm -rf x", "cd up; rm -rf x"],
    ...["ls | xargs rm -rf", "env A=1 nice -n 5 timeout 3s rm -rf ../x", "find .. -delete", "find ~ -exec rm {} +"],
    ...["rm -rf .git/*", "cd .git && rm -r objects", "find . -type f -delete", "find .git -exec rm -f {} +"],
    ...["sudo ls", "A=1 sudo ls", "echo $(sudo ls)", "echo `sudo ls`", "if true; then sudo ls; fi", "ls\nsudo ls"],
    ...["bash -lc 'sudo ls'", "eval sudo ls", "sh <<E\nsudo ls\nE", 'sh -c "rm -rf $X"', "cat <<E\n$(sudo ls)\nE"],
    ...["git push -f", "git -C a push o --force-with-lease", "git push o +main", "git push o :main", "git push -uf"],
    ...["git reset --hard", "git clean -xdf", "chmod -R 777 ..", "dd of=/dev/sdz", "echo >/dev/sdz", "echo 'open"],
  ];
  const ordinary = [
    ...["rm -rf dist node_modules", "rm -rf ./{a,b}/*", "rm -rf up .github", "cd src && rm -rf out", "rm ../one-file"],
    ...["echo sudo rm -rf /", "grep -r 'rm -rf /' .", "git commit -m 'push --force'", "git push -u origin fix-f"],
    ...["git push --follow-tags o a:b", "git clean -n", "command -v sudo", "ls # sudo", "cat >a <<'E'\nsudo ls\nE"],
    ...["find dist -type f -delete", "rm -f .git/index.lock", "find . -type d -empty -delete"],
    ...["find . -name '*.pyc' -delete", "chmod -R u+w src", "npm test 2>/dev/null", "for f in *; do rm $f; done"],
  ];

  it("stops plainly destructive commands under yes, and no others", async () => {
    const p = await guarded({ yes: true, allowTools: ["sh"] });
    symlinkSync("..", p.path("up"));
    for (const command of destructive)
      expect.soft(await p.sh(command), command).toMatch(/^DENIED.*--allow-destructive/);
    for (const command of ordinary) expect.soft(await p.sh(command), command).toBe("ran");
  });

  it("asks every time, whatever the answer", async () => {
    const p = await guarded({ yes: true }, "session");
    expect([await p.sh("sudo ls"), await p.sh("sudo ls")]).toEqual(["ran", "ran"]);
    expect(p.questions.map(({ sessionScope }) => sessionScope)).toEqual([undefined, undefined]);
  });

  it("comes off only with both flags", async () => {
    expect(await (await guarded({ allowDestructive: true })).sh("sudo ls")).toMatch(/^DENIED/);
    expect(await (await guarded({ allowDestructive: true, yes: true })).sh("sudo ls")).toBe("ran");
  });

  it("finds a command however it is nested", async () => {
    const p = await guarded({ yes: true });
    const wrap = fc.constantFrom(
      (inner) => `true && ${inner}`,
      (inner) => `( ${inner} ) | cat`,
      (inner) => `echo "$( ${inner} )"`,
      (inner) => `for x in 1; do ${inner}; done`,
      (inner) => `bash -c '${inner.replaceAll("'", "'\\''")}'`,
    );
    const property = fc.asyncProperty(fc.array(wrap, { maxLength: 4 }), async (wraps) => {
      const nest = (inner) => wraps.reduce((command, each) => each(command), inner);
      expect(await p.sh(nest("git push -f"))).toMatch(/forces a push/);
      expect(await p.sh(nest("git push"))).toBe("ran");
    });
    await fc.assert(property, { numRuns: 20 });
  });
});

describe('the answer "later"', () => {
  const ls = call("sh", { command: "ls" });

  it("makes the turn wait, and runs the call after resume, without asking again", async () => {
    const asked = [];
    const ask = async ({ id }, { session }) => asked.push([id, session.id]) && "later";
    const options = { sessions: sessionStore(mkdtempSync(join(tmpdir(), "sessions-"))), sessionId: "s" };
    const p = await project({}, [standIns, permissions({ ask })], options);
    p.script.push(ls);
    const { stopReason, waiting } = await p.agent.run("go");
    expect([stopReason, asked]).toEqual(["waiting", [[waiting[0].id, "s"]]]);
    await p.agent.close();

    const later = await project({}, [standIns, permissions({ ask })], { ...options, top: p.top });
    await later.agent.resume(waiting[0].id, { approve: true });
    expect([later.model.lastToolResult(), asked.length]).toEqual(["ran", 1]);
  });

  it("denies a call that cannot wait", async () => {
    expect(await (await guarded({}, "later")).sh("ls")).toMatch(/^DENIED.*cannot wait/);
  });

  it("is the only way in which a resume gets past this layer", async () => {
    const tools = [standIn("sh", { command: ({ command }) => command, needsApproval: true })];
    const p = await project({}, [{ name: "shell", tools }, permissions({ ask: () => "no" })]);
    p.script.push(ls);
    await p.agent.resume((await p.agent.run("go")).waiting[0].id, { approve: true });
    expect(p.model.lastToolResult()).toMatch(/^DENIED/);
  });
});

it("treats the server's folder as no project for a user who was given none", async () => {
  const layers = [standIns, codingContext(), permissions({ allowTools: ["mystery"] }), checkpoints()];
  const p = await project({}, layers, { userId: "ann", cwd: undefined });
  expect(await p.use("touch", { access: "W", path: "a" })).toMatch(/^DENIED.*outside a project/);
  await p.turn("go", call("mystery"));
  expect(p.texts("note")).toEqual([expect.stringMatching(/^Today is [^\n]*$/)]);
  expect(await p.command("/rollback")).toMatch(/^No checkpoints/);
});
