/** One scene: a scripted model, a project folder, and claims about what happened that must be true. */
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Model } from "@mini-hermes/core-loop";
import type { AgentEvent, AgentOptions } from "@mini-hermes/five-module";
import type { ScriptedModel } from "@mini-hermes/scripted-model";
import { inCallOrder } from "./call-order.ts";
import type { Screen } from "./screen.ts";
import { transcript } from "./transcript.ts";
import { watchModel } from "./watch-model.ts";
import type { Workspace } from "./workspace.ts";

export class Scene {
  readonly cwd: string;
  /** The agent's own folder, in place of the reader's `~/.mini-hermes`. */
  readonly home: string;
  readonly events: AgentEvent[] = [];
  readonly claims: { kind: "problem" | "check"; text: string }[] = [];
  /** Prints and records an agent's events. */
  readonly onEvent: (event: AgentEvent) => void;
  private readonly agents: { close(): Promise<void> }[] = [];

  constructor(
    readonly title: string,
    readonly model: ScriptedModel,
    workspace: Workspace,
    private readonly screen: Screen,
  ) {
    this.cwd = workspace.cwd;
    this.home = workspace.home;
    const print = transcript(screen, "scripted");
    this.onEvent = inCallOrder((event) => {
      this.events.push(event);
      print(event);
    });
  }

  /** Any step's `createAgent`, given this scene's model, folders and listener. It is closed with the scene. */
  agent<Create extends (options?: AgentOptions) => { close(): Promise<void> }>(
    createAgent: Create,
    options?: Parameters<Create>[0],
  ): ReturnType<Create> {
    const { model, cwd, home, onEvent } = this;
    const agent = createAgent({ model, cwd, home, onEvent, ...options });
    this.agents.push(agent);
    return agent as ReturnType<Create>;
  }

  /** Step 1 has no events. This makes them from what passes through its model. */
  watch(model: Model): Model {
    return watchModel(model, this.onEvent);
  }

  /** Prints and returns the error of work that must fail. */
  async failure(work: Promise<unknown>): Promise<Error> {
    const error = await work.then(
      () => undefined,
      (thrown: Error) => thrown,
    );
    if (!error) throw new Error(`"${this.title}" should have failed, and did not.`);
    this.screen.row("throws", error.message, "red");
    return error;
  }

  /** Prints a failure that the scene is meant to show. The demo fails if `holds` is false. */
  problem(text: string, holds: unknown): void {
    this.claim("problem", text, holds);
  }

  /** Prints a success that the scene is meant to show. The demo fails if `holds` is false. */
  check(text: string, holds: unknown): void {
    this.claim("check", text, holds);
  }

  /** A line of narration. */
  say(text: string): void {
    this.screen.text(text, "dim");
  }

  /** A row of the transcript that no event gives, such as a slash command or a file. Labels fit in 8 letters. */
  show(label: string, text: string): void {
    this.screen.row(label, text, label === "you" ? "cyan" : "blue");
  }

  /** Prints `label` wherever `value`, which differs from run to run, would appear. */
  alias(value: string, label: string): void {
    this.screen.steady.alias(value, label);
  }

  /** A file of the project, or undefined if there is none. */
  read(path: string): string | undefined {
    const file = resolve(this.cwd, path);
    return existsSync(file) ? readFileSync(file, "utf8") : undefined;
  }

  async close(): Promise<void> {
    for (const agent of this.agents.splice(0)) await agent.close();
    await this.model.close();
  }

  audit(): void {
    if (!this.claims.length) throw new Error(`"${this.title}" proves nothing. Give it a check() or a problem().`);
    const [refusal] = this.model.refusals;
    if (refusal && !this.claims.some(({ kind }) => kind === "problem")) {
      throw new Error(`"${this.title}" sent a history that a provider would refuse: ${refusal}`);
    }
  }

  private claim(kind: "problem" | "check", text: string, holds: unknown): void {
    // A promise is always truthy, so a forgotten `await` would make any check pass.
    if (!holds || holds instanceof Promise) throw new Error(`"${this.title}" claims what did not happen: ${text}`);
    this.claims.push({ kind, text });
    this.screen.verdict(kind === "check", text);
  }
}
