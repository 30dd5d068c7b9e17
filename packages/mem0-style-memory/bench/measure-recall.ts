/** Plays earlier sessions into the layer, then sends each later prompt in a new session and looks at what is recalled. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { mountLayers } from "@mini-hermes/five-module/layer";
import { type Embedder, mem0Memory } from "@mini-hermes/mem0-style-memory";
import type { RecallData } from "./recall-data.ts";

export interface RecallResult {
  /** Related prompts that got no line from their session. */
  missed: string[];
  /** Unrelated prompts that got a line or a fact. */
  wrong: string[];
  /** Prompts that were shown the assistant's progress message. */
  chatter: string[];
}

export async function measureRecall(data: RecallData, embedder?: Embedder): Promise<RecallResult> {
  const home = mkdtempSync(join(tmpdir(), "recall-"));
  const layer = mem0Memory({ embedder, closeWaitMs: 600_000 });
  // This conversation stays open, so the database is not closed and opened again for every prompt.
  const idle = await mountLayers([layer], { home, cwd: home });

  /** Returns the recalled text. The turn is stored only if it has an answer. */
  async function send(prompt: string, id?: string, answer?: string): Promise<string> {
    const conversation = await mountLayers([layer], { home, cwd: home, id });
    const notes = (await conversation.beforeTurn(prompt)).slice(0, -1);
    if (answer) await conversation.afterTurn(answer);
    await conversation.close();
    return notes.map(({ content }) => content).join("\n");
  }

  // The progress message is joined to the answer. That is the harder case, because only its words give it away.
  for (const [position, [request, progress, answer]] of data.sessions.entries()) {
    await send(request, `s${position}`, `${progress}\n${answer}`);
  }

  const result: RecallResult = { missed: [], wrong: [], chatter: [] };
  const prompts = [...data.related, ...data.unrelated.map((prompt) => [prompt, undefined] as const)];
  for (const [prompt, session] of prompts) {
    const recalled = await send(prompt);
    if (session === undefined && recalled) result.wrong.push(prompt);
    if (session !== undefined && !recalled.includes(`session s${session},`)) result.missed.push(prompt);
    if (data.sessions.some(([, progress]) => recalled.includes(progress))) result.chatter.push(prompt);
  }
  await idle.close();
  rmSync(home, { recursive: true });
  return result;
}
