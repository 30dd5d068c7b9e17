import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { ConfigError, createAgent, sessionStore, wait } from "@mini-hermes/five-module";
import { call, scriptedModel } from "@mini-hermes/scripted-model";
import fc from "fast-check";
import { expect, it } from "vitest";
import { folder, simpleTool } from "./harness.ts";

/** "pay" has `needsApproval`, a layer makes "post" wait, and "look" runs freely. */
const replies = fc.array(fc.array(fc.constantFrom("pay", "post", "look"), { minLength: 1, maxLength: 3 }), {
  minLength: 2,
  maxLength: 8,
});
const action = fc.record({
  kind: fc.constantFrom("approve", "approve", "approve twice", "refuse", "repeat", "message", "restart"),
  pick: fc.nat(5),
  /** The process is killed at this event, or inside a tool, counted from the start of the action. */
  killAt: fc.option(fc.nat(9), { freq: 2 }),
});

it("runs no call twice, unapproved or out of order, and keeps history valid, whatever happens", async () => {
  const cwd = folder();
  const totals = { approvedRuns: 0, killsInsideTools: 0 };
  const api = fc.constantFrom("chat", "responses", "messages");

  const holds = fc.asyncProperty(api, replies, fc.array(action, { minLength: 4 }), async (api, replies, actions) => {
    // Each call has its own serial number, in the order in which the model asked.
    let serial = 0;
    const script = replies.map((names) => ({
      reasoning: "Hm.",
      calls: names.map((name) => call(name, { n: serial++ })),
    }));
    const model = await scriptedModel(() => script.shift() ?? "Done.", { api });
    const [ran, approved, decided] = [[], new Set(), []];
    let life;

    /** A kill keeps the session's file as it is at that moment. What the old agent does afterwards has no effect. */
    function boot(dir) {
      const own = { dir, countdown: -1, killedInto: undefined };
      function tick() {
        if (own.countdown-- !== 0) return false;
        own.killedInto = folder();
        copyFileSync(join(dir, "s.jsonl"), join(own.killedInto, "s.jsonl"));
        return true;
      }
      const define = (name) =>
        simpleTool(
          name,
          ({ n }) => {
            if (own.killedInto) return;
            ran.push({ n, isAllowed: name === "look" || approved.has(n) });
            if (name !== "look") totals.approvedRuns++;
            if (tick()) totals.killsInsideTools++;
          },
          { needsApproval: name === "pay", alone: true },
        );
      own.agent = createAgent({
        model,
        cwd,
        sessions: sessionStore(dir),
        sessionId: "s",
        tools: ["pay", "post", "look"].map(define),
        layers: [{ name: "later", beforeTool: ({ name }) => (name === "post" ? wait() : undefined) }],
        onEvent: ({ type }) => ["turn_start", "tool_start", "tool_end", "reply"].includes(type) && tick(),
      });
      life = own;
    }

    boot(folder());
    await life.agent.run("Start.");
    for (const { kind, pick, killAt } of actions) {
      const { agent } = life;
      const { waiting } = await agent.inspect();
      const chosen = waiting[pick % waiting.length];
      life.countdown = killAt ?? -1;

      if (kind === "repeat" && decided.length) {
        // A decision that was lost in a kill may be given again. Any other is refused.
        const { id, approve } = decided[pick % decided.length];
        const again = agent.resume(id, { approve });
        await (waiting.some((each) => each.id === id) ? again : expect(again).rejects.toThrow(ConfigError));
      } else if (kind === "message" || !chosen) await agent.run("And now?");
      else if (kind !== "restart") {
        const approve = kind !== "refuse";
        if (approve) approved.add(chosen.args.n);
        else approved.delete(chosen.args.n);
        decided.push({ id: chosen.id, approve });
        const first = agent.resume(chosen.id, { approve });
        if (kind === "approve twice") await expect(agent.resume(chosen.id, { approve })).rejects.toThrow(/already/);
        await first;
      }

      life.countdown = -1;
      if (life.killedInto || kind === "restart") {
        await agent.close();
        boot(life.killedInto ?? life.dir);
      }
    }
    script.length = 0;
    const last = await life.agent.run("The end.");
    await life.agent.close();
    await model.close();

    const numbers = ran.map(({ n }) => n);
    expect(numbers).toEqual([...new Set(numbers)].sort((a, b) => a - b));
    expect(ran.filter(({ isAllowed }) => !isAllowed)).toEqual([]);
    expect([last.text, model.refusals]).toEqual(["Done.", []]);
  });
  await fc.assert(holds, { seed: 23, numRuns: Number(process.env.TEST_RUNS ?? 25) });

  // The runs did reach the cases that matter.
  expect(totals.approvedRuns).toBeGreaterThan(20);
  expect(totals.killsInsideTools).toBeGreaterThan(0);
}, 300_000);
