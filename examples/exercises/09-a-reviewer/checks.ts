import { builtinTools } from "@mini-hermes/five-module";
import { call, type Script } from "@mini-hermes/scripted-model";
import { expect, it, vi } from "vitest";
import { project, scripted } from "../project.ts";
import { review } from "./starter.ts";

/** Calls the tool directly, so every request that the model gets is the child's. */
async function reviewed(script: Script, signal?: AbortSignal) {
  const { agent, read } = project({ "price.js": "price + count" });
  const model = await scripted(script);
  const { text } = await agent({ model, tools: [...builtinTools, review] }).callTool(
    "review",
    { path: "price.js" },
    { signal },
  );
  return { text, read, requests: model.requests };
}

it("returns the child's opinion of the file", async () => {
  const { text, requests } = await reviewed([call("read", { path: "price.js" }), "Line 1 should multiply."]);
  expect(text, "Return session.spawn(task, options), which resolves to the child's answer.").toContain(
    "Line 1 should multiply.",
  );
  expect(JSON.stringify(requests[0]?.messages), "The child sees only its task, so name the file.").toContain(
    "price.js",
  );
});

it("gives the child no way to change the file", async () => {
  const { read, requests } = await reviewed([call("write", { path: "price.js", content: "" }), "I tried."]);
  const offered = requests[0]?.tools?.map((tool) => tool.function.name).sort();
  expect(offered, "Pass `tools` in spawn's options.").toEqual(["grep", "read"]);
  expect(read("price.js"), "Do not give the child the write tool.").toBe("price + count");
});

it("stops a child that goes on and on", async () => {
  const { requests } = await reviewed(({ messages }) => call("grep", { pattern: `try ${messages.length}` }));
  expect(
    requests.length,
    "Pass maxSteps: 5 to spawn. The child then makes five model calls, and one more to wrap up.",
  ).toBe(6);
});

it("stops the child when the user interrupts", async () => {
  const { agent } = project();
  const reviewer = agent({ tools: [review] });
  const spawn = vi.spyOn(await reviewer.open(), "spawn");
  const user = new AbortController();
  spawn.mockImplementation(async () => {
    user.abort();
    return "";
  });
  await reviewer.callTool("review", { path: "price.js" }, { signal: user.signal });
  expect(spawn.mock.calls[0]?.[1]?.signal?.aborted, "Pass the context's signal on to spawn.").toBe(true);
});
