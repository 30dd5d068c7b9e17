/** A session's state holds JSON only, so a layer sees the same value now as after a restart. */
import type { State } from "./session.ts";

export function stateOver(values: Map<string, unknown>, onChange?: (key: string, value: unknown) => void): State {
  return {
    get: <T>(key: string) => {
      const value = values.get(key);
      // A copy, so that changing it in place cannot look as if it had been stored.
      return (typeof value === "object" ? structuredClone(value) : value) as T | undefined;
    },
    set(key, given) {
      const json: string | undefined = JSON.stringify(given);
      if (json === JSON.stringify(values.get(key))) return;
      if (json === undefined) values.delete(key);
      else values.set(key, JSON.parse(json));
      onChange?.(key, values.get(key));
    },
  };
}
