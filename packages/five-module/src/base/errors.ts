/** The error that the agent throws, and how to get a readable message out of any other error. */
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
  | "output"
  | "unknown";

/** A failure that retries could not fix. Its message is three lines: what happened, why, and what to do. */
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

export function isContextOverflow(error: unknown): boolean {
  return error instanceof AgentError && error.kind === "context";
}

/** The error and all that caused it, outermost first. */
export function causesOf(error: unknown): unknown[] {
  const chain = new Set([error]);
  for (const each of chain) {
    if (each instanceof AggregateError) chain.add(each.errors[0]);
    if (each instanceof Error && each.cause !== undefined) chain.add(each.cause);
  }
  return [...chain].filter((each) => each !== undefined);
}

/** Includes the causes, because an outer message such as "Connection error" often hides the useful one. */
export function messageOf(error: unknown): string {
  const messages = causesOf(error).map(ownMessage);
  const distinct = messages.filter((text, index) => !messages.slice(0, index).some((outer) => outer.includes(text)));
  return distinct.filter(Boolean).join(" Caused by: ") || "No reason was given.";
}

function ownMessage(error: unknown): string {
  if (error instanceof Error) return error.message;
  try {
    return typeof error === "object" ? JSON.stringify(error) : String(error);
  } catch {
    return "";
  }
}
