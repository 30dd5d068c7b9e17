import { join } from "node:path";
import { delegation } from "@mini-hermes/delegation";
import { expect, it, vi } from "vitest";
import { ended, held, pidIn, sleep60, start } from "./setup.ts";

const notices = (events) => events.flatMap((event) => (event.type === "notice" ? event.text : []));
const NEVER = { delay: Number.POSITIVE_INFINITY };

it("runs while the user goes on, and its result arrives as a notice and a note", async () => {
  const slow = held("Three tests are slow.");
  const { agent, background, events, requests } = await start({ "list the slow tests": [slow.step], hi: ["hello"] });

  expect(await background("list the slow tests")).toMatch(/^Background agent 1 started/);
  expect((await agent.run("hi")).text).toBe("hello");
  expect(await background("list")).toBe("1  running  list the slow tests");
  expect(await (await agent.inspect()).status()).toEqual([
    { layer: "delegation", text: "Background agents: 1 running, 0 ended" },
  ]);

  slow.release();
  expect(await background("wait 1")).toBe("1  done     list the slow tests\nThree tests are slow.");
  expect(notices(events)).toEqual(["Background agent 1 done: list the slow tests\nThree tests are slow."]);
  await agent.run("and?");
  expect(JSON.stringify(requests("hi").at(-1))).toMatch(/<note from=..background.*Three tests are slow/);
});

it("reports a failure the same way", async () => {
  const { background, events } = await start({ bad: [{ status: 400 }] });
  await background("bad");
  expect(await background("wait")).toMatch(/^1 {2}failed {3}bad\n.*400/s);
  expect(notices(events).at(-1)).toMatch(/^Background agent 1 failed/);
});

it("outlasts an interrupted turn and an interrupted wait", async () => {
  const slow = held("finished");
  const { agent, background, requests } = await start({ work: [slow.step], hi: [NEVER] });
  await background("work");
  const controller = new AbortController();
  const both = Promise.all([agent.run("hi", controller), background("wait", controller.signal)]);
  await vi.waitUntil(() => requests("hi").length, 30_000);
  controller.abort();

  expect(await both).toMatchObject([{ stopReason: "interrupted" }, "1  running  work"]);
  slow.release();
  expect(await background("wait")).toContain("finished");
});

it("is stopped with its process by stop, and by close", async () => {
  const { agent, background, cwd, events } = await start({ a: [sleep60("a.pid")], b: [sleep60("b.pid")] });
  await background("a");
  await background("b");
  const [a, b] = await Promise.all(["a.pid", "b.pid"].map((file) => pidIn(join(cwd, file))));

  await background("stop 1");
  await ended(a);
  expect(await background("")).toBe("1  stopped  a\n2  running  b");
  await agent.close();
  await ended(b);
  expect(notices(events)).toEqual([expect.stringMatching(/^Background agent 2 is stopped unfinished/)]);
});

it("stays within reach, and within the limit, after a reset", async () => {
  const { agent, background } = await start({ a: [NEVER] }, { limits: { maxParallel: 1 } });
  await background("a");
  await agent.reset();

  await expect(background("b")).rejects.toThrow(/limit of 1/);
  await expect(background("status 7")).rejects.toThrow(/no background agent 7/);
  expect(await background("STOP")).toBe("1  stopped  a");
  expect(await background("b")).toMatch(/agent 2 started/);
});

it("is out of reach of another user of the same layer", async () => {
  const layers = [delegation()];
  const first = await start({ mine: [NEVER] }, { layers, userId: "first" });
  const second = await start({}, { layers, userId: "second", cwd: first.cwd });
  await first.background("mine");

  expect(await second.background("stop")).toMatch(/^No background agents/);
  await second.agent.close();
  expect(await first.background("list")).toBe("1  running  mine");
});
