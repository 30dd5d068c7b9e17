/** The stack: which layers there are, at which step each arrives, and which flags and settings reach it. */
import { ConfigError, type Layer } from "@mini-hermes/five-module";
import type { FrontEnd } from "../app.ts";
import { dialogues } from "../dialogues/dialogues.ts";
import type { Flags } from "../flags.ts";
import type { Settings } from "./settings.ts";

/** The step of the layers that lie beyond the path. */
const ALL = 8;

/** A flag that its step would ignore is refused: `--step 3 --agent-ignore rules` must not look protected. */
const FIRST_STEP: [number, (keyof Flags)[]][] = [
  [2, ["session", "continue", "contextWindow"]],
  [3, ["skillsDir", "selfAuthor"]],
  [4, ["plan", "planMode"]],
  [5, ["agentIgnore", "strictIgnore"]],
  [ALL, ["restricted", "askTool", "mcpConfig"]],
];

export async function layersFor(flags: Flags, settings: Settings, frontEnd: FrontEnd): Promise<Layer[]> {
  const step = flags.step ?? ALL;
  refuseEarlyFlags(flags, step);
  const { ask, approver, confirm, askTrust } = dialogues(frontEnd);
  const { enabled = true, url, embedder, ...memory } = settings.memory ?? {};
  const remembers = flags.memory && enabled;

  const stack = [
    step >= 3 &&
      flags.skills &&
      import("@mini-hermes/skills").then(({ skills }) =>
        skills({
          ...settings.skills,
          dirs: both(flags.skillsDir, settings.skills?.dirs),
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
          files: both(flags.agentIgnore, settings.agentIgnore?.files),
          strict: flags.strictIgnore ?? settings.agentIgnore?.strict,
        }),
      ),
    step === 6 && remembers && import("@mini-hermes/memory-rules").then(({ memoryRules }) => memoryRules(memory)),
    step >= 7 &&
      remembers &&
      import("@mini-hermes/mem0-style-memory").then(({ mem0Memory }) => mem0Memory({ ...memory, url, embedder })),
    step === ALL &&
      import("@mini-hermes/coding-tools").then(({ codingTools, jobs, permissions, checkpoints }) => [
        codingTools(settings.codingTools),
        jobs(),
        // Before checkpoints, so that a call which the user refuses costs no snapshot.
        permissions({
          ask,
          yes: flags.yes,
          allowDestructive: flags.allowDestructive,
          restricted: flags.restricted ?? settings.permissions?.restricted,
          allowTools: both(flags.allowTool, settings.permissions?.allowTools),
          askTools: both(flags.askTool, settings.permissions?.askTools),
        }),
        checkpoints({ confirm }),
      ]),
    step === ALL && import("@mini-hermes/delegation").then(({ delegation }) => delegation(settings.delegation)),
    step === ALL &&
      import("@mini-hermes/mcp").then(({ mcp }) =>
        mcp({ ...settings.mcp, files: both(flags.mcpConfig, settings.mcp?.files), askTrust }),
      ),
  ];
  return (await Promise.all(stack)).flatMap((layers) => layers || []);
}

function refuseEarlyFlags(flags: Flags, step: number): void {
  for (const [first, names] of FIRST_STEP) {
    const name = names.find((each) => step < first && flags[each]);
    if (!name) continue;
    const flag = `--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`;
    const next = first === ALL ? "Leave --step out" : `Use --step ${first} or later`;
    throw new ConfigError(`Step ${step} does not have ${flag} yet. ${next}.`);
  }
}

const both = (flagged: string[] = [], filed: string[] = []): string[] => [...flagged, ...filed];
