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
  expect(await outcomeOf("notes.txt", "ideas.txt"), "Declare no more than it needs. It runs nothing.").toBe("ok");
});

it("does not move onto a read-only file", async () => {
  expect(await outcomeOf("notes.txt", "deps.lock"), "The destination is written.").toBe("denied");
});

it("does not move a read-only file away", async () => {
  expect(await outcomeOf("deps.lock", "old.lock"), "Removing a file is a write to it.").toBe("denied");
});

it("does not bring an unreadable file into the open", async () => {
  const hint = "inbox has W but no R. After the move, anyone can read the letter.";
  expect(await outcomeOf("inbox/letter.txt", "letter.txt"), hint).toBe("denied");
});
