/** A mistake in the set-up, which no retry can cure. Its message names the cause and the next step. */
export class ConfigError extends Error {
  override name = "ConfigError";
}
