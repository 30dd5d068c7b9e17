/** Decides whether a command gets the sandbox, and tells the user once about each case in which it does not. */
import { type Call, oneLine, perSession, type Session } from "@mini-hermes/five-module/layer";
import { type Bubblewrap, findBubblewrap } from "./bubblewrap.ts";

type Sandbox = ({ works: true } & Bubblewrap) | { works: false; warning: string };

export interface ShellProtection {
  /** The sandbox for commands that we start. */
  forSession(session: Session): Sandbox;
  /** The sandbox for this call's command. A tool that starts its own process gets none. */
  forCall(call: Call): Sandbox;
  /** For `/ignore` and `/status`. */
  describe(session: Session): string;
}

const SANDBOXED =
  "A command runs in bubblewrap only if its tool starts it through wrapCommand, as the built-in bash does. " +
  "The kernel then enforces R and W, and X is checked in the command's text.";

export function shellProtection(options: { sandbox: boolean; strict: boolean }): ShellProtection {
  const warningsGiven = perSession(() => new Set<string>());
  let onThisMachine: Sandbox | undefined;

  function noSandbox(reason: string): Sandbox {
    const warning = options.strict
      ? `The shell is refused: strict mode needs the sandbox, and ${reason}.`
      : `Shell protection is best effort (${reason}): only paths spelled out in a command are checked.`;
    return { works: false, warning };
  }

  function probe(): Sandbox {
    if (!options.sandbox) return noSandbox("the sandbox is turned off");
    const found = findBubblewrap();
    return "problem" in found ? noSandbox(found.problem) : { works: true, ...found };
  }

  function warnOnce(sandbox: Sandbox, session: Session): Sandbox {
    if (sandbox.works || warningsGiven(session).has(sandbox.warning)) return sandbox;
    warningsGiven(session).add(sandbox.warning);
    session.notice(`AgentIgnore: ${sandbox.warning}`);
    return sandbox;
  }

  function forSession(session: Session): Sandbox {
    onThisMachine ??= probe();
    return warnOnce(onThisMachine, session);
  }

  return {
    forSession,
    forCall({ name, canBeSandboxed, session }) {
      const sandbox = forSession(session);
      if (canBeSandboxed || !sandbox.works) return sandbox;
      const reason = `the tool ${oneLine(name, 64)} does not declare usesWrapCommand, so it may run outside the sandbox`;
      return warnOnce(noSandbox(reason), session);
    },
    describe(session) {
      const sandbox = forSession(session);
      if (!sandbox.works) return sandbox.warning;
      const warnings = [...warningsGiven(session)];
      if (warnings.length > 0) return [...warnings, "Only tools that use wrapCommand get the sandbox."].join("\n");
      return `${SANDBOXED}\nAny other tool's command is ${options.strict ? "refused" : "checked only by its text"}.`;
    },
  };
}
