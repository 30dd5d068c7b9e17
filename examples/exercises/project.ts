/** What the checks work in: a temporary project with real files, and real agents that talk to a scripted model. */
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { type Agent, type AgentOptions, createAgent } from "@mini-hermes/five-module";
import { type Script, type ScriptedModel, scriptedModel } from "@mini-hermes/scripted-model";
import { onTestFinished } from "vitest";

export interface Project {
  cwd: string;
  /** Undefined if there is no such file. */
  read(path: string): string | undefined;
  /** Step 2's agent in this project. It is closed when the check ends. */
  agent(options?: AgentOptions): Agent;
}

export function project(files: Record<string, string> = {}): Project {
  const folder = (name: string): string => realpathSync(mkdtempSync(join(tmpdir(), `${name}-`)));
  const [cwd, home] = [folder("project"), folder("home")];
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), content);
  }
  return {
    cwd,
    read: (path) => (existsSync(join(cwd, path)) ? readFileSync(join(cwd, path), "utf8") : undefined),
    agent(options) {
      const agent = createAgent({ cwd, home, ...options });
      onTestFinished(() => agent.close());
      return agent;
    },
  };
}

export async function scripted(script: Script): Promise<ScriptedModel> {
  const model = await scriptedModel(script);
  onTestFinished(() => model.close());
  return model;
}
