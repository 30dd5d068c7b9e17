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
  expect(answer, "A reply with no tool calls is the answer.").toBe("Hello.");
  expect(roles, "Push every reply, or the next turn will not know what was said.").toBe("user assistant");
});

it("answers every call, then asks again", async () => {
  const { answer, roles, server } = await run([[call("ls"), call("time")], "Done."]);
  expect(roles, "One reply may hold several calls. Each needs a tool message.").toBe(
    "user assistant tool tool assistant",
  );
  expect(server.lastToolResult(), "A tool message's content is what runTool gave.").toBe("result of time");
  expect(answer).toBe("Done.");
});

it("tells the model when a tool throws", async () => {
  const { server } = await run([call("broken"), "I could not."]);
  expect(server.lastToolResult() ?? "", "Catch the error, and send it as the result.").toContain("The disk is full.");
});

it("stops at the limit, with no call left unanswered", async () => {
  const { answer, roles, server } = await run([call("ls"), call("ls"), call("ls"), "Too late."], 2);
  expect(server.requests.length, "With maxSteps at 2, the model is called twice.").toBe(2);
  expect(answer, "There is no answer, so return null.").toBeNull();
  expect(roles, "A provider refuses a history in which a call has no result.").toBe(
    "user assistant tool assistant tool",
  );
});
