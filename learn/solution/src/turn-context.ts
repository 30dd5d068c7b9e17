// #from system-prompt
/** TurnContext decides what the model is told. */
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Layer } from "./layer.ts";
import { isOrdinaryFile } from "./layers/approval.ts";
import type { Message } from "./messages.ts";

export class TurnContext {
  /** Built only once. If it changed between requests, the provider's prompt cache would miss. */
  readonly systemMessage: Message;

  // #before layers: constructor() {
  constructor(private layers: Layer[]) {
    const content = joinParagraphs([
      "You are a coding agent. Use your tools to do what the user asks, then answer briefly.",
      `The project folder is ${process.cwd()}.`,
      readProjectRules(),
      ...layers.map((layer) => layer.systemPrompt?.()), // #from layers
    ]);
    this.systemMessage = { role: "system", content };
  }

  userMessage(prompt: string): Message {
    const notes = this.layers.map((layer) => layer.beforeTurn?.(prompt)); // #from layers
    // #before layers: return { role: "user", content: prompt };
    return { role: "user", content: joinParagraphs([...notes, prompt]) };
  }
}

function readProjectRules(): string | undefined {
  const file = resolve("AGENTS.md");
  if (!existsSync(file)) return undefined;
  // #from real-paths
  // No one is asked before this file is sent, and in a cloned repository it could be a link to the user's keys.
  if (!isOrdinaryFile(file))
    throw new Error("AGENTS.md is a link to a hidden or outside file. Replace it with a copy.");
  // #end
  return readFileSync(file, "utf8");
}

function joinParagraphs(paragraphs: (string | undefined)[]): string {
  return paragraphs.filter(Boolean).join("\n\n");
}
