/**
 * Step 5: rules in `.agentignore` keep the agent away from some paths, whichever tool it uses.
 *
 * The same verdict is applied in three hooks. `guard` denies a call that names a protected path. `visible` leaves
 * such paths out of listings and searches. `wrapCommand` runs shell commands in a sandbox that enforces the rules.
 */
import { type Call, deny, type Layer, perSession, realPath } from "@mini-hermes/five-module/layer";
import { checkCall } from "./guard.ts";
import { sandboxCommand } from "./mounts.ts";
import { runsCommand } from "./needs/argument-needs.ts";
import { ignoreCommand, statusText } from "./report/explain.ts";
import { hintAfterFailure } from "./report/failure-hint.ts";
import { SessionRules } from "./rule-files/active-rules.ts";
import { withGitFolders } from "./sandbox/history.ts";
import { pathsMatchedByRules, sandboxFiles } from "./sandbox/paths.ts";
import { ShellProtection } from "./sandbox/shell-protection.ts";
import { verdict } from "./verdict.ts";

export interface AgentIgnoreOptions {
  /** More rule files, in addition to the `.agentignore` in the project and the one in `home`. They must exist. */
  files?: string[];
  /** Refuse a command that cannot be sandboxed. Otherwise it runs after a check of its text. Default: false. */
  strict?: boolean;
  /** Use bubblewrap where it works. Default: true. */
  sandbox?: boolean;
  /** Let sandboxed commands use a git repository whose history holds a hidden file, and so read it. Default: false. */
  gitHistory?: boolean;
}

export function agentIgnore(options: AgentIgnoreOptions = {}): Layer {
  const { files = [], strict = false, sandbox = true, gitHistory = false } = options;
  // `rulesOf(session).current()` reads the rule files. `hasUserRules` is false if the user has written no rule.
  const rulesOf = perSession((session) => new SessionRules(session, files));
  // `shell` finds out whether bubblewrap, the sandbox program, works on this machine.
  const shell = new ShellProtection({ sandbox, strict });

  /**
   * Returns undefined if the call needs no sandbox. Otherwise, `works` in the result says whether it gets one.
   * For that, bubblewrap must work, and the tool must start its command through `wrapCommand`.
   */
  function sandboxFor(call: Call) {
    const isNeeded = runsCommand(call) && rulesOf(call.session).current().hasUserRules;
    return isNeeded ? shell.forCall(call) : undefined;
  }

  return {
    name: "agent-ignore",
    commands: [ignoreCommand(rulesOf, shell)],
    status: (session) => statusText(rulesOf(session).current(), shell, session),

    open(session) {
      // `current` throws if a rule file is broken, and `forSession` warns if there is no sandbox.
      // We call both here, so that the user finds out at the start and not in the middle of a task.
      if (rulesOf(session).current().hasUserRules) shell.forSession(session);
    },

    // #region hooks
    guard(call) {
      const touchesNothing = call.effects?.length === 0 && call.command === undefined;
      if (touchesNothing) return undefined;

      rulesOf(call.session).findFilesFor(call);
      const callSandbox = sandboxFor(call);
      if (strict && callSandbox?.works === false) return deny(`${callSandbox.warning} Use the file tools.`);
      const isSandboxed = callSandbox?.works === true;
      return checkCall(call, rulesOf(call.session).current(), isSandboxed);
    },

    visible(path, { session }) {
      // A search asks about every file, so this hook does not read the rule files again each time.
      const active = rulesOf(session).cached(path);
      if (!active.hasUserRules) return true;
      return verdict(active.index, path, realPath(path)).rights.includes("R");
    },

    wrapCommand(argv, { session }) {
      const active = rulesOf(session).current();
      if (!active.hasUserRules) return argv;

      const bubblewrap = shell.forSession(session);
      if (bubblewrap.works) {
        const matched = pathsMatchedByRules(active, session.root);
        const restricted = withGitFolders(matched, active.allRules, gitHistory, session);
        return sandboxCommand(argv, bubblewrap, [...restricted, ...sandboxFiles(session.root, bubblewrap.program)]);
      }
      if (strict) throw new Error(bubblewrap.warning);
      return argv;
    },
    // #endregion hooks

    afterTool(call, result) {
      // If `node_modules` is hidden, `npm test` says only "not found". The model needs to know that a rule may be why.
      if (!sandboxFor(call)?.works) return undefined;
      return hintAfterFailure(call, result, rulesOf(call.session).current());
    },
  };
}
