import { createModel, type Message, type ToolCall } from "@mini-hermes/core-loop";
import { call, type Script } from "@mini-hermes/scripted-model";
import { expect, it } from "vitest";
import { scripted } from "../project.ts";
import { myLoop } from "./starter.ts";

async function runTool({ function: { name } }: ToolCall): Promise<string> {
  if (name === "broken") throw new Error("The disk is full.");
  return `result of ${name}`;
}

async function run(script: Script, maxSteps = 5) {
  const server = await scripted(script);
  const model = (messages: Message[]) => createModel(server)(messages, []);
  const messages: Message[] = [{ role: "user", content: "Go." }];
  const answer = await myLoop(messages, { model, runTool, maxSteps });
  return { answer, server, roles: messages.map(({ role }) => role).join(" ") };
}

it("keeps the answer in history", async () => {
  const { answer, roles } = await run(["Hello."]);
  expect(answer, "A reply with no tool calls is the answer, so return its content.").toBe("Hello.");
  expect(roles, "Push every reply onto `messages`, so that the next turn knows what was said.").toBe("user assistant");
});

it("answers every call, then asks again", async () => {
  const { answer, roles, server } = await run([[call("ls"), call("time")], "Done."]);
  expect(roles, "For each call in reply.tool_calls, push a tool message. Then ask the model again.").toBe(
    "user assistant tool tool assistant",
  );
  expect(server.lastToolResult(), "Use the result of `await parts.runTool(call)` as the tool message's content.").toBe(
    "result of time",
  );
  expect(answer, "Return the content of the last reply, not of the first.").toBe("Done.");
});

it("tells the model when a tool throws", async () => {
  const { server } = await run([call("broken"), "I could not."]);
  expect(server.lastToolResult() ?? "", "Catch the error, and send it as the result.").toContain("The disk is full.");
});

it("stops at the limit, with no call left unanswered", async () => {
  const { answer, roles, server } = await run([call("ls"), call("ls"), call("ls"), "Too late."], 2);
  expect(server.requests.length, "Call the model in a loop that runs at most parts.maxSteps times.").toBe(2);
  expect(answer, "When the limit is reached there is no answer, so return null after the loop.").toBeNull();
  expect(roles, "Run the calls of the last reply too. A provider refuses a call that has no result.").toBe(
    "user assistant tool assistant tool",
  );
});
