import { sessionStore } from "@mini-hermes/five-module";
import { call } from "@mini-hermes/scripted-model";
import { expect, it } from "vitest";
import { project, scripted } from "../project.ts";
import { readBeforeWrite } from "./starter.ts";

const write = { path: "menu.txt", content: "new" };

it("denies a blind write, and says what to do", async () => {
  const { agent, read } = project({ "menu.txt": "old" });
  const { text } = await agent({ layers: [readBeforeWrite()] }).callTool("write", write);
  expect(read("menu.txt"), 'Add a guard that looks for an effect with access "W".').toBe("old");
  expect(text, "Return deny(reason), and tell the model in the reason to read the file first.").toMatch(
    /^DENIED.*\bread\b/is,
  );
});

it("allows the write after any tool has read the file", async () => {
  const { agent, read } = project({ "menu.txt": "old" });
  const model = await scripted([call("head", { path: "./menu.txt" }), call("write", write), "Done."]);
  await agent({ model, layers: [readBeforeWrite()] }).run("Change the menu.");
  expect(
    read("menu.txt"),
    "In afterTool, record each effect's realPath. Other spellings of a path then match too.",
  ).toBe("new");
});

it("does not count a read that failed", async () => {
  const binary = "\0\0\u0001\u0002old";
  const { agent, read } = project({ "menu.txt": binary });
  const guarded = agent({ layers: [readBeforeWrite()] });
  await guarded.callTool("read", { path: "menu.txt" });
  await guarded.callTool("write", write);
  const hint = 'read refuses a binary file. Record paths in afterTool, and only if result.outcome is "ok".';
  expect(read("menu.txt"), hint).toBe(binary);
});

it("allows a new file, and a second write to it", async () => {
  const { agent, read } = project();
  const model = await scripted([call("write", { ...write, content: "first" }), call("write", write), "Done."]);
  await agent({ model, layers: [readBeforeWrite()] }).run("Start a menu.");
  expect(
    read("menu.txt"),
    "Allow a write to a file that does not exist, and record successful writes as well as reads.",
  ).toBe("new");
});

it("keeps sessions apart, and remembers after a restart", async () => {
  const { agent, cwd } = project({ "menu.txt": "old" });
  const sessions = sessionStore(`${cwd}/sessions`);
  const layers = [readBeforeWrite()];
  const model = await scripted([call("read", { path: "menu.txt" }), "Read."]);
  const first = agent({ model, layers, sessions, sessionId: "first" });
  await first.run("Read the menu.");
  await first.close();

  const other = await agent({ layers, sessions, sessionId: "second" }).callTool("write", write);
  expect(other.outcome, "Keep the list in call.session.state, so that each session has its own.").toBe("denied");
  const resumed = await agent({ layers: [readBeforeWrite()], sessions, sessionId: "first" }).callTool("write", write);
  expect(
    resumed.outcome,
    "Keep the list in session.state, as an array. A variable is lost when the program ends.",
  ).toBe("ok");
});
