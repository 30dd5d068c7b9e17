/** A mistake in the set-up, which no retry can cure. Its message names the cause and the next step. */
export class ConfigError extends Error {
  override name = "ConfigError";
  /** Set when a model's name or a key was not given, so that a program can ask for it. */
  declare readonly missing?: "model" | "key";

  constructor(message?: string, options?: ErrorOptions & { missing?: "model" | "key" }) {
    super(message, options);
    if (options?.missing) this.missing = options.missing;
  }
}
