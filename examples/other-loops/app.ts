/** What the four loops share: four layers, and an application with a tool of its own. */
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { agentIgnore } from "@mini-hermes/agent-ignore";
import type { Host } from "@mini-hermes/five-module/layer";
import { memoryRules } from "@mini-hermes/memory-rules";
import { planMode } from "@mini-hermes/plan-mode";
import { skills } from "@mini-hermes/skills";
import { z } from "zod";

/** Made once. The same objects serve every user and every conversation. */
export const layers = [skills(), planMode(), agentIgnore(), memoryRules()];

/** What the application keeps of one conversation, as JSON: its SDK's history, and beside it the layers' `saved` state. */
export interface Chat<Message> extends Omit<Host, "tools"> {
  cwd: string;
  history: Message[];
}

export interface Endpoint {
  baseURL: string;
  apiKey: string;
  name: string;
}

const parameters = z.object({ path: z.string(), content: z.string() });
type Args = z.infer<typeof parameters>;

/** The tool knows no layer. Each loop tells the layers that it writes `path`, which is all that they need to know. */
export const saveFile = (cwd: string) => ({
  name: "save_file",
  description: "Save text to a file.",
  parameters,
  run({ path, content }: Args): string {
    writeFileSync(resolve(cwd, path), content);
    return `Saved ${path}.`;
  },
});
