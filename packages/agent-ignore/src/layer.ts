/**
 * Step 5: some paths are not the agent's business, whichever tool it tries.
 *
 * One verdict is applied in three places. `guard` stops a call that names a protected path, `visible`
 * keeps such paths out of listings and searches, and `wrapCommand` has the kernel bind the shell.
 */
import { deny, type Layer, realPath, resolvePath, type Session, type State } from "@mini-hermes/five-module/layer";
import { describeRules, describeShell, explainPath, listRules } from "./explain.ts";
import { guard } from "./guard.ts";
import { ruleBooks } from "./rule-book.ts";
import { confine, probeSandbox, type Sandbox } from "./shell/sandbox.ts";
import { verdict } from "./verdict.ts";

export interface AgentIgnoreOptions {
  /** Further rule files, beside the `.agentignore` in the project and the one in `home`. They must exist. */
  files?: string[];
  /** Refuse the shell where it cannot be sandboxed, instead of checking its commands as well as text allows. */
  strict?: boolean;
  /** `false` never uses bubblewrap. Default: use it where it works. */
  sandbox?: boolean;
}

export function agentIgnore({ files = [], strict = false, sandbox = true }: AgentIgnoreOptions = {}): Layer {
  const books = ruleBooks(files);
  const told = new WeakSet<State>();
  let probed: Sandbox | undefined = sandbox ? undefined : { works: false, why: "the sandbox is turned off" };

  function shell(session: Session): Sandbox {
    probed ??= probeSandbox();
    if (!probed.works && !told.has(session.state)) session.notice(`AgentIgnore: ${describeShell(probed, strict)}`);
    told.add(session.state);
    return probed;
  }

  function status(session: Session): string {
    const book = books.current(session);
    if (book.written.length === 0) return `AgentIgnore: no rules. Write them in ${session.root}/.agentignore.`;
    return `${describeRules(book)}\n${describeShell(shell(session), strict)}`;
  }

  return {
    name: "agent-ignore",
    open(session) {
      if (books.current(session).written.length > 0) shell(session);
    },

    // #region hooks
    guard(call) {
      if (call.effects?.length === 0 && call.command === undefined) return undefined;
      const book = books.current(call.session);
      const box = call.command !== undefined && book.written.length > 0 ? shell(call.session) : undefined;
      if (strict && box?.works === false) return deny(`${describeShell(box, strict)} Use the file tools.`);
      return guard(call, book, box?.works === true);
    },

    visible(path, { session }) {
      const book = books.recent(session);
      return book.written.length === 0 || verdict(book.index, path, realPath(path)).rights.includes("R");
    },

    wrapCommand(argv, { session }) {
      const book = books.current(session);
      if (book.written.length === 0) return argv;
      const box = shell(session);
      if (strict && !box.works) throw new Error(describeShell(box, strict));
      return box.works ? confine(argv, box, book, session.root) : argv;
    },
    // #endregion hooks

    status,
    commands: [
      {
        name: "ignore",
        usage: "[<path> | --reload]",
        description: "Explain a path's rights, or list the rules",
        run(args, { session }) {
          const path = args.trim().replace(/^(["'])(.*)\1$/, "$2");
          if (path && path !== "--reload") return explainPath(resolvePath(session.cwd, path), books.current(session));
          const book = path ? books.reload(session) : books.current(session);
          return [status(session), ...listRules(book.written)].join("\n");
        },
      },
    ],
  };
}
