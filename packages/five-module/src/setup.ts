/** The options with their defaults filled in and their mistakes named: what all of an agent's sessions share. */
import { randomUUID } from "node:crypto";
import { ConfigError } from "@mini-hermes/core-loop";
import type { Emit } from "./events.ts";
import { DEFAULT_POLICY } from "./llm-client/backoff.ts";
import { modelsOf } from "./llm-client/models.ts";
import type { AgentOptions } from "./options.ts";
import { lastOfEachName } from "./seam/hooks.ts";
import { locate } from "./seam/places.ts";
import type { Session } from "./seam/session.ts";
import { secretsOf } from "./secrets.ts";
import { fileLog, type Opening } from "./sessions/file-log.ts";
import { type Log, memoryLog } from "./sessions/records.ts";
import { latestPart } from "./sessions/store.ts";
import { builtinTools } from "./tools/index.ts";

export type Setup = ReturnType<typeof setUp>;
export type Branch = Pick<Opening, "parent" | "reason" | "records">;

export function setUp(options: AgentOptions, emit: Emit, closing: AbortSignal) {
  const { maxSteps = 90, tokenBudget = Number.POSITIVE_INFINITY, compressAt = 0.7, stream = true, sessions } = options;
  const given = Object.entries(options.retry ?? {}).filter(([, value]) => value !== undefined);
  const policy = { ...DEFAULT_POLICY, ...Object.fromEntries(given) };

  check("maxSteps", maxSteps, 1);
  check("tokenBudget", tokenBudget, 1);
  check("compressAt", compressAt, 0.01, 1);
  check("contextWindow", options.model?.contextWindow ?? 1, 1);
  for (const [name, value] of Object.entries(policy)) check(`retry.${name}`, value, 0, 2 ** 31 - 1);

  const places = locate(options);
  const secrets = secretsOf(options.secrets);
  const notice = (text: string): void => emit({ type: "notice", text: secrets.mask(text) });

  function openLog(id = randomUUID().replaceAll("-", "").slice(0, 10), branch: Branch = {}): Log {
    if (!sessions) return memoryLog(id, branch.records);
    const parent = branch.parent && latestPart(sessions.dir, branch.parent);
    return fileLog(sessions.dir, id, { ...branch, parent, project: places.root, notice });
  }

  return {
    tools: options.tools ?? builtinTools,
    layers: lastOfEachName(options.layers ?? []),
    models: modelsOf(options.model, options.fallbacks ?? [], secrets),
    budget: { maxSteps, tokenBudget },
    userId: options.userId,
    /** Every session that the layers were opened for, and must be closed for. */
    opened: [] as Session[],
    places,
    secrets,
    policy,
    stream,
    compressAt,
    emit,
    notice,
    closing,
    openLog,
  };
}

function check(name: string, value: number, least: number, most = Number.POSITIVE_INFINITY): void {
  if (typeof value === "number" && value >= least && value <= most) return;
  const range = Number.isFinite(most) ? `from ${least} to ${most}` : `of ${least} or more`;
  throw new ConfigError(`${name} is ${value}. Give a number ${range}.`);
}
