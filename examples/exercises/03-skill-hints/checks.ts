import { type Agent, sessionStore } from "@mini-hermes/five-module";
import { expect, it } from "vitest";
import { project, scripted } from "../project.ts";
import { skillHints } from "./starter.ts";

const layer = () => skillHints({ "release-notes": /changelog/i, "bug-report": /crash/i });

/** The skills that the notes in history name, in order. */
async function hinted(agent: Agent): Promise<string[]> {
  const { messages } = await agent.inspect();
  const notes = messages.filter((message) => message.role === "user" && message.origin);
  return notes.flatMap(({ content }) => content?.match(/release-notes|bug-report/)?.[0] ?? []);
}

it("hints at the skill that matches, and at no other", async () => {
  const agent = project().agent({ model: await scripted(() => "Yes."), layers: [layer()] });
  await agent.run("Hello.");
  await agent.run("Write the changelog.");
  expect(await hinted(agent), "In beforeTurn, test turn.input and call session.note.").toEqual(["release-notes"]);
});

it("hints at each skill once", async () => {
  const agent = project().agent({ model: await scripted(() => "Yes."), layers: [layer()] });
  for (const prompt of ["Write the changelog.", "Shorten the changelog.", "It crashed."]) await agent.run(prompt);
  expect(await hinted(agent), "Give each skill's note an origin of its own.").toEqual(["release-notes", "bug-report"]);
});

it("does not hint again after a restart, but does in a new session", async () => {
  const { agent, cwd } = project();
  const options = { model: await scripted(() => "Yes."), sessions: sessionStore(`${cwd}/sessions`) };
  const first = agent({ ...options, sessionId: "ana", layers: [layer()] });
  await first.run("Write the changelog.");
  await first.close();

  const again = agent({ ...options, sessionId: "ana", layers: [layer()] });
  await again.run("Shorten the changelog.");
  expect(await hinted(again), "A variable is lost at a restart. Ask session.hasNote.").toEqual(["release-notes"]);
  await again.open("ben");
  await again.run("Write the changelog.");
  expect(
    await hinted(again),
    "Ask turn.session.hasNote each time. A variable in the layer is shared by every session.",
  ).toEqual(["release-notes"]);
});
