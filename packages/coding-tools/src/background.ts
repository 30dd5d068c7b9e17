/** Commands that keep running after their tool call has returned. Checkpoints watch the project until they end. */
import { perSession } from "@mini-hermes/five-module/layer";

/** One promise for each running command of a session. It resolves when the command ends. */
export const backgroundCommands = perSession(() => new Set<Promise<void>>());
