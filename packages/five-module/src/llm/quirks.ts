/** Servers that call themselves compatible disagree about a few fields. A refusal that names one teaches us which. */
import type { Facts } from "./error-classes.ts";

const QUIRKS = {
  needsReasoning: /reasoning_content.*(passed back|missing|required)|(missing|required).*reasoning_content/i,
  refusesStreamOptions: /stream_options|include_usage/,
  mustAlternate: /roles must alternate|successive user/i,
  mustThink: /\b(thinking|reasoning)\b.*(mandatory|cannot be disabled|not supported)/i,
};

export type Quirk = keyof typeof QUIRKS;

/** Says whether something new was learned, so each quirk costs one extra request at most. */
export function learnQuirk(known: Set<Quirk>, { status, text }: Facts): boolean {
  if (status !== 400 && status !== 422 && status !== 500) return false;
  const quirk = (Object.keys(QUIRKS) as Quirk[]).find((name) => !known.has(name) && QUIRKS[name].test(text));
  if (quirk) known.add(quirk);
  return quirk !== undefined;
}
