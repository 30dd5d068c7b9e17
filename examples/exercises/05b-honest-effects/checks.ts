import { agentIgnore } from "@mini-hermes/agent-ignore";
import { expect, it } from "vitest";
import { project } from "../project.ts";
import { move } from "./starter.ts";

async function outcomeOf(from: string, to: string): Promise<string> {
  const { agent } = project({
    ".agentignore": "deps.lock::R\ninbox::W\nnotes.txt::RW\n",
    "deps.lock": "pg 16",
    "inbox/letter.txt": "private",
    "notes.txt": "tea",
  });
  const guarded = agent({ tools: [move], layers: [agentIgnore({ sandbox: false })] });
  return (await guarded.callTool("move", { from, to })).outcome;
}

it("moves a file that may be read and written", async () => {
  expect(
    await outcomeOf("notes.txt", "ideas.txt"),
    'Declare only "R" and "W" effects. Moving a file does not run it.',
  ).toBe("ok");
});

it("does not move onto a read-only file", async () => {
  expect(
    await outcomeOf("notes.txt", "deps.lock"),
    'Keep the "W" effect for `to`, because the move writes there.',
  ).toBe("denied");
});

it("does not move a read-only file away", async () => {
  expect(
    await outcomeOf("deps.lock", "old.lock"),
    'Declare a "W" effect for `from`, because the move removes that file.',
  ).toBe("denied");
});

it("does not bring an unreadable file into the open", async () => {
  const hint = 'Declare an "R" effect for `from` too, because the move makes its content readable elsewhere.';
  expect(await outcomeOf("inbox/letter.txt", "letter.txt"), hint).toBe("denied");
});
