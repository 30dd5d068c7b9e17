/** A mistake in what the reader typed, or in their learn.json. The command prints the message and exits with 2. */
export class UsageError extends Error {}
