import { ConfigError } from "@mini-hermes/core-loop";
import { AgentError } from "../base/errors.ts";
import { createSecrets } from "../base/secrets.ts";
import { diagnose, maskLookalikes } from "./diagnose.ts";

/** Any failure as a person should read it: what happened, why, and what to do, with secrets masked. */
export function digest(error: unknown, options: { stack?: boolean; secrets?: string[] } = {}): string {
  const { mask } = createSecrets(options.secrets);
  const isWorded = error instanceof AgentError || error instanceof ConfigError;
  const { message } = isWorded ? error : diagnose(error, mask).error;
  const frames = options.stack && error instanceof Error ? (error.stack?.match(/^\s+at .*/gm) ?? []) : [];
  return maskLookalikes(mask([message, ...frames].join("\n")));
}
