/** Builds the list of layers: which ones each step has, and which flags and settings each one gets. */
import { ConfigError, type Layer } from "@mini-hermes/five-module";
import { dialogues } from "../dialogues/dialogues.ts";
import type { Flags } from "../flags.ts";
import type { FrontEnd } from "../types.ts";
import type { Settings } from "./settings-schema.ts";

/** With no `--step`, the agent has the layers of all seven steps, and those that are not part of the path. */
const ALL_LAYERS = 8;

/** The first step that has each flag. Earlier steps refuse it, or `--step 3 --agent-ignore rules` would look safe. */
const FIRST_STEP: [number, (keyof Flags)[]][] = [
  [2, ["session", "continue", "contextWindow"]],
  [3, ["skillsDir", "selfAuthor"]],
  [4, ["plan", "planMode"]],
  [5, ["agentIgnore", "strictIgnore"]],
  [ALL_LAYERS, ["restricted", "askTool", "mcpConfig"]],
];

export async function layersFor(flags: Flags, settings: Settings, frontEnd: FrontEnd): Promise<Layer[]> {
  const step = flags.step ?? ALL_LAYERS;
  refuseEarlyFlags(flags, step);
  const { ask, approver, confirm, choose, askTrust } = dialogues(frontEnd);
  const { enabled = true, url, embedder, ...memory } = settings.memory ?? {};
  const layers: Layer[] = [];

  // Each layer is imported only if it is used, so that an early step starts quickly.
  if (step >= 3 && flags.skills) {
    const { skills } = await import("@mini-hermes/skills");
    const dirs = combine(flags.skillsDir, settings.skills?.dirs);
    layers.push(skills({ ...settings.skills, dirs, selfAuthor: flags.selfAuthor ?? settings.skills?.selfAuthor }));
  }
  if (step >= 4) {
    const { planMode } = await import("@mini-hermes/plan-mode");
    const mode = flags.planMode ?? settings.planMode?.mode;
    layers.push(planMode({ mode, start: flags.plan, approver: flags.yes ? undefined : approver }));
  }
  if (step >= 5) {
    const { agentIgnore } = await import("@mini-hermes/agent-ignore");
    const own = settings.agentIgnore ?? {};
    const files = combine(flags.agentIgnore, own.files);
    layers.push(agentIgnore({ ...own, files, strict: flags.strictIgnore ?? own.strict }));
  }
  if (step >= 6 && flags.memory && enabled) {
    if (step === 6) layers.push((await import("@mini-hermes/memory-rules")).memoryRules(memory));
    else layers.push((await import("@mini-hermes/mem0-style-memory")).mem0Memory({ ...memory, url, embedder }));
  }
  if (step < ALL_LAYERS) return layers;

  const coding = await import("@mini-hermes/coding-tools");
  const { delegation } = await import("@mini-hermes/delegation");
  const { mcp } = await import("@mini-hermes/mcp");
  const mcpFiles = combine(flags.mcpConfig, settings.mcp?.files);
  return [
    ...layers,
    coding.codingTools(settings.codingTools),
    coding.codingContext(),
    coding.todos(),
    // A one-shot run exits after the answer, which would kill a job that is still running.
    coding.jobs({ waitBeforeAnswer: frontEnd.kind === "one-shot" }),
    // This comes before checkpoints, so that no snapshot is taken for a call that the user refuses.
    coding.permissions({
      ask,
      yes: flags.yes,
      allowDestructive: flags.allowDestructive,
      restricted: flags.restricted ?? settings.permissions?.restricted,
      allowTools: combine(flags.allowTool, settings.permissions?.allowTools),
      askTools: combine(flags.askTool, settings.permissions?.askTools),
    }),
    coding.checkpoints({ confirm, choose }),
    delegation(settings.delegation),
    mcp({ ...settings.mcp, files: mcpFiles, servers: frontEnd.mcpServers, askTrust }),
  ];
}

function refuseEarlyFlags(flags: Flags, step: number): void {
  if (step === 1 && flags.api && flags.api !== "chat") {
    throw new ConfigError("Step 1 speaks only Chat Completions. Leave --api out, or use --step 2 or later.");
  }
  for (const [first, names] of FIRST_STEP) {
    const name = names.find((each) => step < first && flags[each]);
    if (!name) continue;
    const flag = `--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`;
    const next = first === ALL_LAYERS ? "Leave --step out" : `Use --step ${first} or later`;
    throw new ConfigError(`Step ${step} does not have ${flag} yet. ${next}.`);
  }
}

const combine = (fromFlags: string[] = [], fromSettings: string[] = []): string[] => [...fromFlags, ...fromSettings];
