import { existsSync, readFileSync } from "node:fs";
import { jobs, permissions } from "@mini-hermes/coding-tools";
import { tool } from "@mini-hermes/five-module/layer";
import { call } from "@mini-hermes/scripted-model";
import { expect, it, vi } from "vitest";
import { z } from "zod";
import { project } from "./project.ts";

const eventually = (check) => vi.waitFor(check, { timeout: 30_000 });
const GATE = "until [ -e go ]; do sleep 0.01; done";
const SERVER = "echo $$ > pid; echo ready; exec sleep 60";

async function pidOf(p) {
  await eventually(() => expect(p.read("pid")).toMatch(/\d\n/));
  return Number(p.read("pid"));
}

it("delivers a finished job's result without being asked", async () => {
  const p = await project({}, [jobs()]);
  expect(await p.use("job_start", { command: `${GATE}; echo $((6*7)); exit 3` })).toMatch(/^Started job 1/);
  expect(await p.use("job", { action: "status", id: 1 })).toMatch(/is running/);
  p.write("go", "");
  await eventually(() => expect(p.texts("notice")).toEqual([expect.stringMatching(/^Job 1 exited with code 3/)]));
  await p.turn("and?");
  expect(JSON.stringify(p.model.requests.at(-1).messages.slice(-2))).toMatch(/exited with code 3.*\\n42/);
});

it("gives a waiting model the true end of a long output, once", async () => {
  const p = await project({}, [jobs()]);
  await p.use("job_start", { command: `${GATE}; seq 200000` });
  expect(await p.use("job", { action: "wait", id: 1, timeout: 0.05 })).toMatch(/is running/);
  const waiting = p.use("job", { action: "wait", id: 1 });
  await eventually(() => expect(p.events.filter(({ type }) => type === "tool_start")).toHaveLength(3));
  p.write("go", "");
  expect(await waiting).toMatch(/code 0.*last 40 lines.*\n200000$/s);
  expect(p.texts("note")).toEqual([]);
});

it("tails and stops a job, from a tool or a command", async () => {
  const p = await project({}, [jobs()]);
  await p.use("job_start", { command: SERVER });
  const pid = await pidOf(p);
  await eventually(async () => expect(await p.command("/jobs tail 1")).toMatch(/\nready$/));
  expect(await p.use("job", { action: "stop", id: 1 })).toMatch(/was stopped/);
  expect(() => process.kill(pid, 0)).toThrow();
  expect(await p.command("/jobs")).toMatch(/^Job 1 was stopped/);
  expect(await p.use("job", { action: "tail", id: 9 })).toMatch(/Give the id of a listed job/);
  await expect(p.command("/jobs stop x")).rejects.toThrow(/Use \/jobs/);
});

it("outlasts an interrupted turn, but not its own session", async () => {
  const shared = jobs();
  const [a, b] = [await project({}, [shared]), await project({}, [shared])];
  await b.use("job_start", { command: SERVER });
  const interrupt = new AbortController();
  a.script.push(call("job_start", { command: SERVER }), call("job", { action: "wait" }));
  const turn = a.agent.run("go", { signal: interrupt.signal });
  const pid = await pidOf(a);
  interrupt.abort();
  expect((await turn).stopReason).toBe("interrupted");
  expect(await a.command("/jobs")).toMatch(/is running/);

  await a.agent.close();
  expect(() => process.kill(pid, 0)).toThrow();
  expect(await b.command("/jobs")).toMatch(/^Job 1 is running[^\n]*$/);
});

it("lets the person stop a job that an earlier session left running", async () => {
  const p = await project({}, [jobs()]);
  await p.use("job_start", { command: SERVER });
  await p.agent.reset();
  expect(await p.use("job", { action: "list" })).toBe("No jobs.");
  expect(await p.use("job_start", { command: "true" })).toMatch(/^Started job 2/);
  expect(await p.command("/jobs stop 1")).toMatch(/was stopped/);
});

it("obeys permissions, the sandbox and its limit", async () => {
  const guarded = await project({}, [jobs(), permissions()]);
  expect(await guarded.use("job_start", { command: "touch x" })).toMatch(/^DENIED/);
  expect(await guarded.use("job", { action: "list" })).toBe("No jobs.");

  const sandbox = { name: "sandbox", wrapCommand: (argv) => ["env", "BOX=inside", ...argv] };
  const p = await project({}, [jobs({ maxRunning: 1 }), sandbox]);
  await p.use("job_start", { command: `${GATE}; echo $BOX` });
  expect(await p.use("job_start", { command: "true" })).toMatch(/Wait for one, or stop one/);
  p.write("go", "");
  expect(await p.use("job", { action: "wait" })).toMatch(/\ninside$/);
});

it("reports a child's job to the parent", async () => {
  const child = tool({ name: "child", description: "", parameters: z.object({}), run: (_, c) => c.session.spawn("t") });
  const p = await project({}, [jobs(), { name: "child", tools: [child] }]);
  await p.turn("go", call("child"), call("job_start", { command: GATE }));
  p.write("go", "");
  await eventually(() => expect(p.texts("notice")).toHaveLength(1));
  await p.turn("and?");
  expect(p.texts("note")).toEqual([expect.stringMatching(/^Job 1 exited/)]);
});

it.each(["stop", "close"])("ends on %s what a job's command left in the background", async (how) => {
  const p = await project({}, [jobs()]);
  await p.use("job_start", { command: `sh -c '${SERVER}' &` });
  const pid = await pidOf(p);
  expect(await p.use("job", { action: "wait" })).toMatch(/exited with code 0/);
  expect(isRunning(pid)).toBe(true);
  await (how === "stop" ? p.use("job", { action: "stop" }) : p.agent.close());
  expect(isRunning(pid)).toBe(false);
});

/** An orphan that has ended may stay a zombie, which a signal would still find. */
function isRunning(pid) {
  try {
    return existsSync("/proc/self")
      ? !readFileSync(`/proc/${pid}/stat`, "utf8").includes(") Z ")
      : process.kill(pid, 0);
  } catch {
    return false;
  }
}

it("wakes an idle front end when a job ends, and marks a failed job", async () => {
  const p = await project({}, [jobs()]);
  await p.use("job_start", { command: "exit 3" });
  await eventually(() => expect(p.events).toContainEqual({ type: "note_waiting", origin: "jobs" }));
  expect((await p.agent.callTool("job", { action: "tail" })).failed).toBe(true);
});

it("sends the model back once if the program ends with the turn, and reports a job that is killed", async () => {
  const p = await project({}, [jobs({ waitBeforeAnswer: true })]);
  await p.turn("go", call("job_start", { command: SERVER }), "It is running.", "I will not wait.");
  expect(p.model.requests).toHaveLength(3);
  expect(p.model.requests[2].messages.at(-1).content).toMatch(/still running.*\nJob 1 is running/);
  await p.agent.close();
  expect(p.texts("notice")).toEqual([expect.stringMatching(/^Job 1 was killed before it had finished/)]);
});
