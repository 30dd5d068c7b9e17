/**
 * What SQLite and PostgreSQL have in common, so that every query is written once.
 *
 * In sql`…`, a value is always sent as a parameter, so nobody's text can become part of a statement.
 */

export interface Queries {
  all<Row>(query: Sql): Promise<Row[]>;
}

/** An open SQLite file or a PostgreSQL pool. `signal` stops an operation that is waiting for a lock or for the server. */
export interface Connection {
  /** Connects now and checks the schema. Without this call, the first operation does it. */
  open(signal: AbortSignal): Promise<unknown>;
  all<Row>(query: Sql, signal: AbortSignal): Promise<Row[]>;
  /** Each user has one writer at a time, across processes. `work` must wait for nothing but its own queries. */
  transaction<T>(userId: string, work: (tx: Queries) => Promise<T>, signal: AbortSignal): Promise<T>;
  /** Removes deleted text from the files. Returns false if another process is in the way; it is then tried later. */
  eraseDeletedText(): Promise<boolean>;
  close(): Promise<void>;
  /** True if the file was deleted or replaced after it was opened. */
  isStale?(): boolean;
}

/** Stands for the cosine distance between the column `vector` and this vector. */
export class DistanceTo {
  constructor(readonly vector: Float32Array) {}
}

/** An array stands for "is one of these", and a Map for a table with the columns `key` and `value`. */
export type Value = string | number | null | Float32Array | DistanceTo | (string | number)[] | Map<string, number>;

export class Sql {
  constructor(
    readonly parts: readonly string[],
    readonly values: (Value | Sql)[],
  ) {}

  /** Builds the statement. `bind` turns a value and its position (from 1) into a placeholder and a parameter. */
  compile(bind: (value: Value, position: number) => [string, unknown]): { text: string; parameters: unknown[] } {
    const parameters: unknown[] = [];
    const textOf = (piece: Value | Sql): string => {
      if (piece instanceof Sql) {
        const filled = piece.values.map(textOf);
        return piece.parts.map((part, index) => part + (filled[index] ?? "")).join("");
      }
      const [placeholder, parameter] = bind(refuseBrokenText(piece), parameters.length + 1);
      parameters.push(parameter);
      return placeholder;
    };
    return { text: textOf(this), parameters };
  }
}

export function sql(parts: TemplateStringsArray, ...values: (Value | Sql)[]): Sql {
  return new Sql(parts, values);
}

/** A condition that applies only if its value was given. */
export function when<T>(value: T | undefined, condition: (value: T) => Sql): Sql {
  return value === undefined ? sql`` : condition(value);
}

/** SQLite cuts text at a NUL and replaces half a surrogate pair, so two different ids could name the same user. */
function refuseBrokenText(value: Value): Value {
  if (typeof value === "string" && (value.includes("\0") || !value.isWellFormed())) {
    throw new Error("An id contains a NUL or half of a surrogate pair. Use plain text.");
  }
  return value;
}
