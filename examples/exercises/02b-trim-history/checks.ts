import { createModel, type Message } from "@mini-hermes/core-loop";
import { expect, it } from "vitest";
import { scripted } from "../project.ts";
import { trim } from "./starter.ts";

/** A reply with one call for each id, and then their results. */
const step = (...ids: string[]): Message[] => [
  {
    role: "assistant",
    content: `calls ${ids.join(" ")}`,
    tool_calls: ids.map((id) => ({ id, type: "function", function: { name: "ls", arguments: "{}" } })),
  },
  ...ids.map((id): Message => ({ role: "tool", tool_call_id: id, content: `result ${id}` })),
];

const history: Message[] = [
  { role: "user", content: "old request" },
  ...step("a"),
  { role: "assistant", content: "old answer" },
  { role: "user", content: "latest request" },
  ...step("b", "c"),
  ...step("d"),
];
const kept = (max: number) => trim([...history], max).map(({ content }) => content);

it("leaves a history that fits as it is", () => {
  expect(
    trim([...history], history.length),
    "If the history has no more than max messages, return all of them.",
  ).toEqual(history);
});

it("gives a history that a provider accepts, at every size", async () => {
  const server = await scripted(() => "Fine.");
  for (let max = 2; max <= history.length; max++) {
    expect(
      kept(max).length,
      `Keep at most ${max} messages. The user's request counts as one of them.`,
    ).toBeLessThanOrEqual(max);
    await createModel(server)(trim([...history], max), []).catch(() => {});
    expect(
      server.refusals,
      `At max ${max} the request was refused. If the cut lands on a tool result, move it forward past the results.`,
    ).toEqual([]);
  }
});

it("keeps the request that is being worked on", () => {
  expect(
    kept(3),
    "Find the last user message. If the cut would drop it, put it first and keep one message fewer.",
  ).toEqual(["latest request", "calls d", "result d"]);
  expect(kept(5), "If a reply with tool calls does not fit, drop all of its results too.").toEqual([
    "latest request",
    "calls d",
    "result d",
  ]);
});

it("drops no more than it must", () => {
  expect(kept(8)[0], "After the cut, skip only the tool results. Do not skip ahead to a user message.").toBe(
    "old answer",
  );
});
