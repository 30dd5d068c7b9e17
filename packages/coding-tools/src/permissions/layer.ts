/**
 * Permissions: ask the user before a call that could do harm.
 *
 * The question is asked in `beforeTool`, after every layer's guard has passed. So nobody is asked about a call that
 * would be refused anyway, and no answer or rule can override plan mode or AgentIgnore.
 */
import {
  type Call,
  type Denial,
  deny,
  type Layer,
  perSession,
  realPath,
  type Session,
  type Wait,
  wait,
} from "@mini-hermes/five-module/layer";
import { type CommandLine, readCommandLine } from "./command-line.ts";
import { type Concern, concernsOf, confine, maySearch } from "./concerns.ts";
import { dangerIn } from "./destructive.ts";
import { matchesAnyCommand, matchesPath, parseRule, type Rule, rulesFor, widenPath } from "./rules.ts";
import { permissionsCommand, readSavedRules, saveRules } from "./saved-rules.ts";

export interface PermissionsOptions {
  /**
   * Asks the user. Without it, a call that needs approval is denied. Any text that is not an `Answer` means "no".
   * The promise may hold a `string` because TypeScript infers that type for `async () => "once"`.
   */
  ask?(question: Question, context: { signal: AbortSignal; session: Session }): Answer | Promise<Answer | string>;
  /** Answers yes to every question, except about a plainly destructive command. */
  yes?: boolean;
  /** Treats a plainly destructive command like any other. */
  allowDestructive?: boolean;
  /** Denies file tools everything outside the project, reads included. */
  restricted?: boolean;
  /** Tool names, or rules such as `bash(npm test *)`, that run without a question unless plainly destructive. */
  allowTools?: string[];
  /** Tool names or rules that ask every time. This wins over `allowTools` and over saved answers. */
  askTools?: string[];
}

export interface Question {
  /** The id of the call. After the answer "later", `agent.resume` takes it. */
  id: string;
  tool: string;
  args: Record<string, unknown>;
  command: string | undefined;
  /** Why it needs an answer, such as "writes /etc/hosts (outside the project)". */
  reasons: string[];
  /** The unified diff that an edit or a write would make. Show it before asking. */
  diff?: string;
  /** Everything that the answer "session" allows. Show it. If it is undefined, "session" counts as "once". */
  sessionScope: string | undefined;
  /** The rules that the answer "always" saves for this project. Show them. If undefined, "always" counts as "once". */
  rules?: string[];
  /** Above 0 when a child agent is asking. */
  depth: number;
}

/** "later" makes the turn wait for `agent.resume`. The reason in a refusal, such as "use pnpm", goes to the model. */
export type Answer = "once" | "session" | "always" | "later" | "no" | { answer: "no"; reason: string };

/** The ids of the calls that were answered "later". They are stored, as another process may resume them. */
const PUT_OFF = "permissions.later";

export function permissions(options: PermissionsOptions = {}): Layer {
  const allowRules = (options.allowTools ?? []).map(parseRule);
  const askRules = (options.askTools ?? []).map(parseRule);
  // `read(notes/**)` is about those files, so grep and git must not show them without a question either.
  const pathsOf = (tool: string): Rule[] => rulesFor(tool, askRules).filter(({ pattern }) => pattern !== undefined);
  const askToRead = options.yes ? [] : pathsOf("read").flatMap(widenPath);
  // In the same way, a rule for `edit` or `write(notes/**)` is about every tool that writes.
  const askToWrite = [...rulesFor("edit", askRules), ...pathsOf("write")].flatMap(widenPath);
  // This is not in `session.state`, which is stored: "for this session" must end when the program does.
  const memoryOf = perSession(() => ({ grants: new Map<string, string>(), lastProblem: "" }));

  // #region before-tool
  async function beforeTool(call: Call): Promise<Denial | Wait | undefined> {
    if (call.approvedByUser || wasApprovedLater(call)) return undefined;
    const { session } = call;
    const line = call.command === undefined ? undefined : await readCommandLine(call.command, session.cwd);
    const danger = line && !options.allowDestructive ? dangerIn(line, session) : undefined;
    if (options.yes && !danger) return undefined;

    // These two ask every time, whatever was allowed before.
    const everyTime = danger ?? ((await isSetToAsk(call, line)) ? "is set to always ask" : undefined);

    const rules = everyTime ? [] : rulesFor(call.name, [...allowRules, ...(await savedRules(session))]);
    if (rules.some(({ pattern }) => pattern === undefined)) return undefined;
    const { grants } = memoryOf(session);
    const concerns = (await concernsOf(call, line, rules, askToRead)).filter(({ grant }) => !grants.has(grant));

    const reasons = [...new Set(concerns.map(({ reason }) => reason))];
    if (everyTime) return askUser(call, [...reasons, everyTime], [], danger !== undefined);
    return concerns.length > 0 ? askUser(call, reasons, concerns, false) : undefined;
  }
  // #endregion before-tool

  async function isSetToAsk(call: Call, line: CommandLine | undefined): Promise<boolean> {
    if (usesPath(call, askToRead, "R") || usesPath(call, askToWrite, "W")) return true;
    const rules = rulesFor(call.name, askRules);
    if (rules.length === 0) return false;
    if (rules.some(({ pattern }) => pattern === undefined)) return true;
    if (line) return matchesAnyCommand(line, rules);
    // A tool that does not declare its effects could touch any path.
    return !call.effects || usesPath(call, rules.flatMap(widenPath), "RWX");
  }

  /** `concerns` is what an answer may allow beyond this one call. */
  async function askUser(call: Call, reasons: string[], concerns: Concern[], isDestructive: boolean) {
    const { id, name: tool, args, command, session, signal } = call;
    if (!options.ask) return nobodyToAsk(reasons, isDestructive);

    const sessionScope = concerns.map(({ scope }) => scope).join("; ") || undefined;
    const rules = rulesToSave(concerns, session);
    // A preview fails if the call itself would, as when an edit does not match. The user is then asked without a diff.
    const preview = await call.preview?.().catch(() => undefined);
    const diff = preview ? session.mask(preview) : undefined;
    const question = { id, tool, args, command, reasons, diff, sessionScope, rules, depth: session.depth };
    const answer = await options.ask(question, { signal, session });
    if (answer === "later") {
      session.state.set(PUT_OFF, [id, ...(session.state.get<string[]>(PUT_OFF) ?? [])].slice(0, 20));
      return wait();
    }
    if (signal.aborted || (answer !== "once" && answer !== "session" && answer !== "always")) return refusal(answer);

    if (answer === "session") for (const { grant, scope } of concerns) memoryOf(session).grants.set(grant, scope);
    if (answer === "always" && rules) {
      await saveRules(session, rules).catch((error) => session.notice(`The answer was not saved. ${error.message}`));
    }
    return undefined;
  }

  /** A file that cannot be read allows nothing, and the user is told once. */
  async function savedRules(session: Session): Promise<Rule[]> {
    try {
      return (await readSavedRules(session)).map(parseRule);
    } catch (error) {
      const { message } = error as Error;
      if (memoryOf(session).lastProblem !== message) session.notice(message);
      memoryOf(session).lastProblem = message;
      return [];
    }
  }

  function describeOthers(session: Session): string[] {
    const lists = {
      "Allowed for this session": [...memoryOf(session).grants.values()],
      "Allowed by flags or settings": options.allowTools ?? [],
      "Set to always ask": options.askTools ?? [],
    };
    return Object.entries(lists).flatMap(([title, items]) => (items.length ? `${title}: ${items.join(", ")}` : []));
  }

  return {
    name: "permissions",
    commands: [permissionsCommand(describeOthers)],
    guard: (call) => (options.restricted ? confine(call) : undefined),
    beforeTool,
    visible(path, call, part) {
      if (part === "name") return true;
      const wasAsked = usesPath(call, askToRead, "R");
      if (!wasAsked && askToRead.some((rule) => matchesPath(rule, realPath(path), call.session))) return false;
      return maySearch(path, call, options.restricted);
    },
    status: async (session) => describe(options, memoryOf(session).grants.size, (await savedRules(session)).length),
    close: (session) => memoryOf(session).grants.clear(),
  };
}

/** An approval that another layer or a tool asked for does not count, so it cannot override a refusal of this layer. */
function wasApprovedLater({ approved, id, session }: Call): boolean {
  return approved === true && session.state.get<string[]>(PUT_OFF)?.includes(id) === true;
}

/** Whether the call uses, in one of these ways, a path that a rule matches. */
function usesPath({ effects = [], session }: Call, rules: Rule[], ways: string): boolean {
  const paths = effects.filter(({ access }) => ways.includes(access)).flatMap(({ path, realPath }) => [path, realPath]);
  return rules.some((rule) => paths.some((path) => matchesPath(rule, path, session)));
}

/** "Always" is offered only if every concern has a rule, and no rule would put a key into a file. */
function rulesToSave(concerns: Concern[], session: Session): string[] | undefined {
  const rules = concerns.flatMap(({ rule }) => (rule && session.mask(rule) === rule ? rule : []));
  return rules.length > 0 && rules.length === concerns.length ? [...new Set(rules)] : undefined;
}

function refusal(answer: Answer | string | undefined): Denial {
  const reason = typeof answer === "object" ? answer?.reason?.trim() : undefined;
  if (reason) return deny(`The user did not allow this call, and said: ${reason}`);
  return deny("The user did not allow this call. Do not try it another way; ask what they want instead.");
}

function nobodyToAsk(reasons: string[], isDestructive: boolean): Denial {
  const flags = isDestructive ? "--yes --allow-destructive" : "--yes";
  return deny(
    `This call ${reasons.join(" and ")}. That needs approval, and there is nobody to ask. ` +
      `The user can allow it by running again with ${flags}.`,
  );
}

function describe(options: PermissionsOptions, grants: number, saved: number): string {
  const whenNeeded = options.ask ? "ask when needed" : "deny what needs approval";
  const parts = [
    options.yes ? "yes to every question" : whenNeeded,
    options.allowDestructive ? "destructive commands are treated like others" : "destructive commands always ask",
    options.restricted && "restricted to the project",
    options.allowTools?.length && `allowed: ${options.allowTools.join(", ")}`,
    options.askTools?.length && `always ask: ${options.askTools.join(", ")}`,
    grants && `${grants} allowed for this session`,
    saved && `${saved} always allowed in this project`,
  ];
  return `Permissions: ${parts.filter(Boolean).join("; ")}`;
}
