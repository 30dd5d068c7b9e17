// The client side of each scenario: which tools the agent gets and which executions are right.
// The server side is in server.mjs.
export const ANSWER = "The answer is 42";
export const FOLLOW_UP = "Never mind that. What is the answer?";
export const NOTE = "Delete the backups only after the audit";

const noops = (n) => ({ tools: ["noop"], expect: Array.from({ length: n }, (_, i) => `noop(${i + 1})`) });
const plain = { tools: ["add"], expect: [] };
const sum = { tools: ["add"], expect: ["add(2,40)"] };

export const overhead = {
  hello: plain,
  "loop-50": noops(50),
  "loop-500": noops(500),
  "fanout-200": { ...noops(10), agents: 200 },
};

export const faults = {
  control: sum,
  "http-429": plain,
  "http-500": plain,
  "socket-cut": plain,
  "no-finish-truncated": plain,
  "no-finish-complete": plain,
  "stream-error": plain,
  "bad-json-args": sum,
  "empty-args": { tools: ["ping"], expect: ["ping()"] },
  "unknown-tool": sum,
  "tool-throws": { tools: ["add", "boom"], expect: ["boom()", "add(2,40)"] },
  "no-index": { tools: ["add"], expect: ["add(2,40)", "add(1,6)"] },
  "empty-id": sum,
  "missing-id": sum,
  "stop-with-calls": sum,
  "length-in-args": { tools: ["save"], expect: [`save(${NOTE})`] },
  "empty-reply": plain,
  "context-overflow": noops(30),
  "reasoning-echo": sum,
  "huge-result": { tools: ["dump"], expect: ["dump()"] },
  "abort-resume": { tools: ["slow"], expect: ["slow()"], abort: true },
};
