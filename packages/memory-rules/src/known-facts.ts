/** The facts of one transaction, looked up by id and by text, so that a large import does not compare all with all. */
import type { Fact } from "./fact.ts";
import type { Proposal } from "./life.ts";
import { normalise } from "./text/words.ts";

export function knownFacts(stored: Fact[]) {
  const byId = new Map<string, Fact>();
  const byText = new Map<string, string[]>();

  function put(fact: Fact): void {
    byId.set(fact.id, fact);
    const text = normalise(fact.text);
    byText.set(text, [...new Set(byText.get(text)).add(fact.id)]);
  }
  stored.forEach(put);

  return {
    put,
    /** Those that a proposal may repeat, and the one that it names. */
    around({ text, replaces, ends }: Proposal): Fact[] {
      const ids = new Set(byText.get(normalise(text))).add(replaces ?? ends ?? "");
      return [...ids].flatMap((id) => byId.get(id) ?? []);
    },
    changed(): Fact[] {
      const unchanged = new Set(stored);
      return [...byId.values()].filter((fact) => !unchanged.has(fact));
    },
  };
}
