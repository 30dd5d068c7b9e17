/** Decides whether a command gets the sandbox, and tells the user once about each case in which it does not. */
import { type Call, oneLine, perSession, type Session } from "@mini-hermes/five-module/layer";
import { type Bubblewrap, findBubblewrap } from "./bubblewrap.ts";

type Sandbox = ({ works: true } & Bubblewrap) | { works: false; warning: string };

const SANDBOXED =
  "A command runs in bubblewrap only if its tool starts it through wrapCommand, as the built-in bash does. " +
  "The kernel then enforces R and W, and X is checked in the command's text.";

export class ShellProtection {
  private readonly warningsGiven = perSession(() => new Set<string>());
  private onThisMachine: ReturnType<typeof findBubblewrap> | undefined;

  constructor(private readonly options: { sandbox: boolean; strict: boolean }) {}

  /** The sandbox for commands that we start. */
  forSession(session: Session): Sandbox {
    if (!this.options.sandbox) return this.noSandbox("the sandbox is turned off", session);
    this.onThisMachine ??= findBubblewrap();
    const found = this.onThisMachine;
    return "problem" in found ? this.noSandbox(found.problem, session) : { works: true, ...found };
  }

  /** The sandbox for this call's command. A tool that starts its own process gets none. */
  forCall({ name, canBeSandboxed, session }: Call): Sandbox {
    const sandbox = this.forSession(session);
    if (canBeSandboxed || !sandbox.works) return sandbox;
    const reason = `the tool ${oneLine(name, 64)} does not declare usesWrapCommand, so it may run outside the sandbox`;
    return this.noSandbox(reason, session);
  }

  /** For `/ignore` and `/status`. */
  describe(session: Session): string {
    const sandbox = this.forSession(session);
    if (!sandbox.works) return sandbox.warning;
    const warnings = [...this.warningsGiven(session)];
    if (warnings.length > 0) return [...warnings, "Only tools that use wrapCommand get the sandbox."].join("\n");
    return `${SANDBOXED}\nAny other tool's command is ${this.options.strict ? "refused" : "checked only by its text"}.`;
  }

  private noSandbox(reason: string, session: Session): Sandbox {
    const warning = this.options.strict
      ? `The shell is refused: strict mode needs the sandbox, and ${reason}.`
      : `Shell protection is best effort (${reason}): only paths spelled out in a command are checked.`;
    if (!this.warningsGiven(session).has(warning)) session.notice(`AgentIgnore: ${warning}`);
    this.warningsGiven(session).add(warning);
    return { works: false, warning };
  }
}
