export type ErrorKind =
  | "blocked"
  | "local-server"
  | "network"
  | "timeout"
  | "rate-limit"
  | "auth"
  | "billing"
  | "model"
  | "context"
  | "storage"
  | "unknown";

/** A failure that retries could not cure. Its message is three lines: what happened, why, and what to do. */
export class AgentError extends Error {
  override name = "AgentError";

  constructor(
    readonly kind: ErrorKind,
    readonly what: string,
    readonly why: string,
    readonly next: string,
  ) {
    super(`${what}\nWhy: ${why}\nWhat to do: ${next}`);
  }
}

export function isOverflow(error: unknown): boolean {
  return error instanceof AgentError && error.kind === "context";
}
