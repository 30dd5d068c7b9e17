/**
 * The little that SQLite and PostgreSQL must agree on, so that every query is written once.
 *
 * In sql`…`, a value is always sent as a parameter, so nobody's text can become part of a statement.
 */

export interface Queries {
  all<Row>(query: Sql): Promise<Row[]>;
}

export interface Database extends Queries {
  /** Where it is, fit to be shown: never with a password. */
  name: string;
  /** One writer at a time for this user, across processes. It must wait for nothing but its own queries. */
  transaction<T>(userId: string, work: (tx: Queries) => Promise<T>): Promise<T>;
  /** The function that gives the cosine distance of two vectors. */
  distance: Sql;
  /** Whether a search must narrow down the vectors itself, before it has them compared. */
  needsShortlist: boolean;
  /** Removes what deleted rows have left in the files. */
  scrub(): Promise<void>;
  /** Waits for running queries. A later call connects again. */
  close(): Promise<void>;
}

/** A list stands for "is one of these", and a Map for a table with the columns `key` and `value`. */
export type Value = string | number | null | Float32Array | (string | number)[] | Map<string, number>;

export class Sql {
  constructor(
    readonly parts: readonly string[],
    readonly values: (Value | Sql)[],
  ) {}

  /** The statement's text. `bind` takes each value, and gives the text that stands for it. */
  text(bind: (value: Value) => string): string {
    const filled = this.values.map((value) => (value instanceof Sql ? value.text(bind) : bind(checked(value))));
    return this.parts.map((part, index) => part + (filled[index] ?? "")).join("");
  }
}

export function sql(parts: TemplateStringsArray, ...values: (Value | Sql)[]): Sql {
  return new Sql(parts, values);
}

/** A condition that applies only if its value was given. */
export function when<T>(value: T | undefined, condition: (value: T) => Sql): Sql {
  return value === undefined ? sql`` : condition(value);
}

/** SQLite would cut or mend such text, so that two different ids could name the same user. */
function checked(value: Value): Value {
  if (typeof value === "string" && (value.includes("\0") || !value.isWellFormed())) {
    throw new Error("An id holds a NUL or half of a character. Use plain text.");
  }
  return value;
}
