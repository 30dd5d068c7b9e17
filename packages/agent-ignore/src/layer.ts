/**
 * Step 5: rules in `.agentignore` keep the agent away from some paths, whichever tool it uses.
 *
 * The same verdict is applied in three hooks. `guard` denies a call that names a protected path. `visible` leaves
 * such paths out of listings and searches. `wrapCommand` runs shell commands in a sandbox that enforces the rules.
 */
import { type Call, deny, type Layer, realPath } from "@mini-hermes/five-module/layer";
import { checkCall } from "./guard.ts";
import { sandboxCommand } from "./mounts.ts";
import { runsCommand } from "./needs/argument-needs.ts";
import { ignoreCommand, statusText } from "./report/explain.ts";
import { hintAfterFailure } from "./report/failure-hint.ts";
import { ruleLoader } from "./rule-files/active-rules.ts";
import { pathsToMount } from "./sandbox/paths.ts";
import { shellProtection } from "./sandbox/shell-protection.ts";
import { verdict } from "./verdict.ts";

export interface AgentIgnoreOptions {
  /** More rule files, in addition to the `.agentignore` in the project and the one in `home`. They must exist. */
  files?: string[];
  /** Refuse a command that cannot be sandboxed. Otherwise it runs after a check of its text. Default: false. */
  strict?: boolean;
  /** Use bubblewrap where it works. Default: true. */
  sandbox?: boolean;
}

export function agentIgnore({ files = [], strict = false, sandbox = true }: AgentIgnoreOptions = {}): Layer {
  const rules = ruleLoader(files);
  const shell = shellProtection({ sandbox, strict });

  /** There is a sandbox only if bubblewrap works on this machine, and the tool lets us start its command. */
  function sandboxFor(call: Call) {
    const isNeeded = runsCommand(call) && rules.current(call.session).hasUserRules;
    return isNeeded ? shell.forCall(call) : undefined;
  }

  return {
    name: "agent-ignore",
    commands: [ignoreCommand(rules, shell)],
    status: (session) => statusText(rules, shell, session),

    open(session) {
      // A broken rule file stops the start. If there is no sandbox, the user is told now and not in mid-task.
      if (rules.current(session).hasUserRules) shell.forSession(session);
    },

    // #region hooks
    guard(call) {
      const touchesNothing = call.effects?.length === 0 && call.command === undefined;
      if (touchesNothing) return undefined;

      const box = sandboxFor(call);
      if (strict && box?.works === false) return deny(`${box.warning} Use the file tools.`);
      return checkCall(call, rules.current(call.session), box?.works === true);
    },

    visible(path, { session }) {
      // A search asks about every file, so this hook does not read the rule files again each time.
      const active = rules.cached(session);
      if (!active.hasUserRules) return true;
      return verdict(active.index, path, realPath(path)).rights.includes("R");
    },

    wrapCommand(argv, { session }) {
      const active = rules.current(session);
      if (!active.hasUserRules) return argv;

      const box = shell.forSession(session);
      if (box.works) return sandboxCommand(argv, box, pathsToMount(active, session.root, box.program));
      if (strict) throw new Error(box.warning);
      return argv;
    },
    // #endregion hooks

    afterTool(call, result) {
      // If `node_modules` is hidden, `npm test` says only "not found". The model needs to know that a rule may be why.
      if (!sandboxFor(call)?.works) return undefined;
      return hintAfterFailure(call, result, rules.current(call.session));
    },
  };
}
