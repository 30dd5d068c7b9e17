/** The error that arrives is rarely the one that explains. "Connection error" wraps the refusal that does. */

/** The error and all that caused it, outermost first. */
export function causesOf(error: unknown): unknown[] {
  const chain = new Set([error]);
  for (const each of chain) {
    if (each instanceof AggregateError) chain.add(each.errors[0]);
    if (each instanceof Error && each.cause !== undefined) chain.add(each.cause);
  }
  return [...chain].filter((each) => each !== undefined);
}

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
