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
  const hasMemory = flags.memory && enabled;

  // Each layer is imported only if it is used, and all of them load at the same time.
  const stack = [
    step >= 3 &&
      flags.skills &&
      import("@mini-hermes/skills").then(({ skills }) =>
        skills({
          ...settings.skills,
          dirs: combine(flags.skillsDir, settings.skills?.dirs),
          selfAuthor: flags.selfAuthor ?? settings.skills?.selfAuthor,
        }),
      ),
    step >= 4 &&
      import("@mini-hermes/plan-mode").then(({ planMode }) =>
        planMode({
          mode: flags.planMode ?? settings.planMode?.mode,
          start: flags.plan,
          approver: flags.yes ? undefined : approver,
        }),
      ),
    step >= 5 &&
      import("@mini-hermes/agent-ignore").then(({ agentIgnore }) =>
        agentIgnore({
          ...settings.agentIgnore,
          files: combine(flags.agentIgnore, settings.agentIgnore?.files),
          strict: flags.strictIgnore ?? settings.agentIgnore?.strict,
        }),
      ),
    step === 6 && hasMemory && import("@mini-hermes/memory-rules").then(({ memoryRules }) => memoryRules(memory)),
    step >= 7 &&
      hasMemory &&
      import("@mini-hermes/mem0-style-memory").then(({ mem0Memory }) => mem0Memory({ ...memory, url, embedder })),
    step === ALL_LAYERS &&
      import("@mini-hermes/coding-tools").then(
        ({ codingTools, codingContext, todos, jobs, permissions, checkpoints }) => [
          codingTools(settings.codingTools),
          codingContext(),
          todos(),
          // A one-shot run exits after the answer, which would kill a job that is still running.
          jobs({ waitBeforeAnswer: frontEnd.kind === "one-shot" }),
          // This comes before checkpoints, so that no snapshot is taken for a call that the user refuses.
          permissions({
            ask,
            yes: flags.yes,
            allowDestructive: flags.allowDestructive,
            restricted: flags.restricted ?? settings.permissions?.restricted,
            allowTools: combine(flags.allowTool, settings.permissions?.allowTools),
            askTools: combine(flags.askTool, settings.permissions?.askTools),
          }),
          checkpoints({ confirm, choose }),
        ],
      ),
    step === ALL_LAYERS && import("@mini-hermes/delegation").then(({ delegation }) => delegation(settings.delegation)),
    step === ALL_LAYERS &&
      import("@mini-hermes/mcp").then(({ mcp }) =>
        mcp({
          ...settings.mcp,
          files: combine(flags.mcpConfig, settings.mcp?.files),
          servers: frontEnd.mcpServers,
          askTrust,
        }),
      ),
  ];
  return (await Promise.all(stack)).flatMap((layers) => layers || []);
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
