// #from approval
/** Approval: the agent works freely on the project's ordinary files, and asks the user before anything else. */
import { relative, sep } from "node:path";
import { inspect } from "node:util";
import type { Layer } from "../layer.ts";
import { realPath } from "../real-path.ts";

/** By default `inspect` shortens long values, but the user must see all that they approve. */
const IN_FULL = { depth: null, maxArrayLength: null, maxStringLength: null };

/** Returns true if the answer is yes. */
export type Ask = (question: string) => Promise<boolean>;

// #from path-rules
/** `approves` says yes by itself if AGENT_APPROVE is set to yes. `ask` always asks the user. */
// #end
// #before path-rules: export function approval(approves: Ask): Layer {
export function approval(approves: Ask, ask: Ask): Layer {
  return {
    // #before path-rules: async guard({ name, args, effects }) {
    async guard({ name, args, effects, warning }) {
      // A tool that does not declare its effects, such as bash, could do anything.
      if (effects?.every(({ path }) => isOrdinaryFile(path))) return undefined;

      const question = `Allow ${name} ${inspect(args, IN_FULL)}?`;
      // #before path-rules: const isApproved = await approves(question);
      const isApproved = warning ? await ask(`${warning}\n${question}`) : await approves(question);
      return isApproved ? undefined : "The user did not approve this call. Do not try another way; ask what they want.";
    },
  };
}

/** A name that starts with a dot may leave the project (`..`), hold keys (`.env`) or run code later (`.git`). */
export function isOrdinaryFile(path: string): boolean {
  // #before real-paths: const names = relative(".", path).split(sep);
  const names = [path, realPath(path)].flatMap((each) => relative(".", each).split(sep));
  return !names.some((name) => name.startsWith("."));
}
