import { readdirSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { AgentError, createAgent, sessionStore } from "@mini-hermes/five-module";
import { call, scriptedModel } from "@mini-hermes/scripted-model";
import fc from "fast-check";
import { expect, it } from "vitest";
import { folder, simpleTool } from "./harness.ts";

const reply = fc.constantFrom(
  "An answer.",
  { reasoning: "Hmm.", calls: [call("page")] },
  [call("page"), call("note"), call("page")],
  [
    { ...call("page"), id: "same" },
    { ...call("fail"), id: "same" },
  ],
  call("no such tool"),
  call("page", '{"cut":"of'),
  { text: "Half", finish: "length" },
  { text: "Half", calls: [call("page")], end: "cut" },
  { text: "Half", end: "error" },
  "",
  { status: 503 },
  { status: 401 },
  { status: 400, body: { error: { code: "context_length_exceeded", message: "Too long." } } },
);
const action = fc.record({
  kind: fc.constantFrom(
    "turn",
    "turn",
    "interrupt",
    "interrupt",
    "redirect",
    "crash",
    "crash",
    "compress",
    "fork",
    "retry",
  ),
  replies: fc.array(reply, { maxLength: 5 }),
  at: fc.nat(),
});
const tools = [
  simpleTool("page", () => "x".repeat(900)),
  simpleTool("fail", () => Promise.reject(new Error("No.")), { effects: undefined }),
  simpleTool("note", (_, { session }) => session.note({ origin: "tool", text: "Noted.", pinned: true })),
];

it("any sequence of faults, interrupts, crashes and compressions leaves a history that a strict provider accepts", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(action, { minLength: 3, maxLength: 10 }), async (actions) => {
      let replies = [];
      let onEvent = () => {};
      const model = await scriptedModel(() => replies.shift() ?? "Fine.", { requireReasoning: true });
      const sessions = sessionStore(folder());
      const options = {
        tools,
        sessions,
        cwd: folder(),
        retry: { baseMs: 0, retries: 1 },
        onEvent: (event) => onEvent(event),
      };
      const open = (sessionId) =>
        createAgent({ ...options, sessionId, model: { ...model, provider: "deepseek", contextWindow: 1500 } });
      const explained = (error) => expect(error).toBeInstanceOf(AgentError);
      let agent = open();
      await agent.run("start");

      for (const { kind, at, ...step } of actions) {
        replies = [...step.replies];
        const stop = new AbortController();
        let events = at % 20;
        let redirected;
        onEvent = () => {
          if (events-- !== 0) return;
          if (kind === "interrupt") stop.abort();
          if (kind === "redirect") redirected = agent.run("this instead").catch(explained);
        };
        const { session, messages } = await agent.inspect();
        if (kind === "compress") await agent.compress();
        else if (kind === "fork") await agent.fork(at % (messages.length + 1));
        else if (kind === "retry" && messages.some((each) => each.role === "user" && !each.origin))
          await agent.retry().catch(explained);
        else await agent.run("go", { signal: stop.signal }).catch(explained);
        await redirected;

        if (kind === "crash") {
          // A crash is a log that stops at any byte of the last turn.
          await agent.close();
          const path = join(sessions.dir, `${sessions.lineage(session.id).at(-1).id}.jsonl`);
          const { size } = statSync(path);
          truncateSync(path, size - (at % Math.min(2500, size - 400 > 0 ? size - 400 : 1)));
          agent = open(session.id);
        }
      }

      [replies, onEvent] = [[], () => {}];
      expect((await agent.run("last")).text).toBe("Fine.");
      const { session, messages } = await agent.inspect();
      await agent.close();
      await model.close();
      expect(model.refusals).toEqual([]);
      expect(sessions.messages(session.id)).toEqual(messages);
      expect(readdirSync(join(sessions.dir, "locks"))).toEqual([]);
    }),
    { numRuns: Number(process.env.TEST_RUNS ?? 12) },
  );
});
