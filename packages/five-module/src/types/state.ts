/** A session's state holds only JSON, so that a layer reads the same value now as it would after a restart. */

/** Small JSON values. A change is stored only by `set`. Setting `undefined` removes the key. */
export interface State {
  get<T>(key: string): T | undefined;
  set(key: string, value: unknown): void;
}

export function createState(
  values = new Map<string, unknown>(),
  onChange?: (key: string, value: unknown) => void,
): State {
  return {
    get: <T>(key: string) => {
      const value = values.get(key);
      // We return a copy. Otherwise a change in place would seem to work, and be lost at the next restart.
      return (typeof value === "object" ? structuredClone(value) : value) as T | undefined;
    },
    set(key, given) {
      const json: string | undefined = JSON.stringify(given, (_, value) => requireJson(key, value));
      if (json === JSON.stringify(values.get(key))) return;
      if (json === undefined) values.delete(key);
      else values.set(key, JSON.parse(json));
      onChange?.(key, values.get(key));
    },
  };
}

/** JSON.stringify would quietly turn a Set or a Map into `{}`, and NaN into `null`. */
function requireJson(key: string, value: unknown): unknown {
  const isInfiniteOrNaN = typeof value === "number" && !Number.isFinite(value);
  const kind = isInfiniteOrNaN ? String(value) : Object.prototype.toString.call(value).slice("[object ".length, -1);
  if (["Object", "Array", "String", "Number", "Boolean", "Null", "Undefined"].includes(kind)) return value;
  throw new TypeError(
    `session.state holds JSON values only, but the value for "${key}" contains this: ${kind}. ` +
      "Store arrays, plain objects, strings and numbers. For example, store [...set] in place of a Set.",
  );
}
