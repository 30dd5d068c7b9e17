/** A demo is a few scenes against the scripted model: one shows a failure, the next shows the fix. */
import type { AgentOptions } from "@mini-hermes/five-module";
import { type Script, type ScriptedOptions, scriptedModel } from "@mini-hermes/scripted-model";
import { translate } from "./language.ts";
import type { Live } from "./live.ts";
import { Scene } from "./scene.ts";
import type { Screen } from "./screen.ts";
import type { Files, Workspace } from "./workspace.ts";

export interface Demo {
  title: string;
  /** The question that it answers. */
  question: string;
  /** What each scene, and a live run, finds in the project folder. A path that starts with `~/` is in the home. */
  files?: Files;
  run(scene: StartScene): Promise<void>;
  /** What `--live` runs: a default prompt, and the agent to give it to. */
  live: { prompt: string; agent(options: AgentOptions, live: Live): LiveAgent | Promise<LiveAgent> };
  /** Files to open next, from the repository's root. */
  next: string[];
}

/** Ends the scene before it, and starts one with a new scripted model and fresh files. */
type StartScene = (title: string, script: Script, options?: SceneOptions) => Promise<Scene>;

interface SceneOptions extends ScriptedOptions {
  /** Files for this scene, on top of the demo's. */
  files?: Files;
  /** Keeps the files as the last scene left them. */
  keepFiles?: boolean;
}

interface LiveAgent {
  run(prompt: string, options: { signal: AbortSignal }): Promise<unknown>;
  close?(): Promise<void>;
}

/** Throws if a claim of the demo does not hold. */
export async function runScripted(demo: Demo, workspace: Workspace, screen: Screen): Promise<Scene[]> {
  const scenes: Scene[] = [];
  screen.text(translate("The model's replies are scripted. The HTTP, the tools and the files are real."), "dim");
  try {
    await demo.run(async (title, script, { files, keepFiles, ...options } = {}) => {
      await scenes.at(-1)?.close();
      scenes.at(-1)?.audit();
      if (!keepFiles) workspace.reset(demo.files);
      workspace.write(files);
      screen.heading(`${scenes.length + 1}. ${title}`);
      const scene = new Scene(title, await scriptedModel(script, options), workspace, screen);
      scenes.push(scene);
      return scene;
    });
  } finally {
    await scenes.at(-1)?.close();
  }
  scenes.at(-1)?.audit();
  return scenes;
}
