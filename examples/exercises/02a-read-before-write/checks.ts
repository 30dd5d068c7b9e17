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
  expect(text, "The model reads the reason. Tell it to read the file.").toMatch(/^DENIED.*\bread\b/is);
});

it("allows the write after any tool has read the file", async () => {
  const { agent, read } = project({ "menu.txt": "old" });
  const model = await scripted([call("head", { path: "./menu.txt" }), call("write", write), "Done."]);
  await agent({ model, layers: [readBeforeWrite()] }).run("Change the menu.");
  expect(read("menu.txt"), "Note each effect's realPath: one file has many spellings.").toBe("new");
});

it("allows a new file, and a second write to it", async () => {
  const { agent, read } = project();
  const model = await scripted([call("write", { ...write, content: "first" }), call("write", write), "Done."]);
  await agent({ model, layers: [readBeforeWrite()] }).run("Start a menu.");
  expect(read("menu.txt"), "The model knows a file that it wrote itself.").toBe("new");
});

it("keeps sessions apart, and remembers after a restart", async () => {
  const { agent, cwd } = project({ "menu.txt": "old" });
  const sessions = sessionStore(`${cwd}/sessions`);
  const layers = [readBeforeWrite()];
  const model = await scripted([call("read", { path: "menu.txt" }), "Read."]);
  const first = agent({ model, layers, sessions, sessionId: "ana" });
  await first.run("Read the menu.");
  await first.close();

  const other = await agent({ layers, sessions, sessionId: "ben" }).callTool("write", write);
  expect(other.outcome, "Another session has not read the file.").toBe("denied");
  const resumed = await agent({ layers: [readBeforeWrite()], sessions, sessionId: "ana" }).callTool("write", write);
  expect(resumed.outcome, "A variable dies with the program. session.state is stored, as JSON.").toBe("ok");
});
