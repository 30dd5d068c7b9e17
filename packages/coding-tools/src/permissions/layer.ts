/**
 * Permissions: ask the user before a call that could do harm.
 *
 * The question comes in `beforeTool`, after every layer's guard has passed. So nobody is asked about a call
 * that would be refused anyway, and no answer, `yes` included, can override plan mode or AgentIgnore.
 */
import { type Call, type Denial, deny, type Layer } from "@mini-hermes/five-module/layer";
import { sessionKey } from "../session-key.ts";
import { concernsOf, confine, maySearch } from "./concerns.ts";
import { dangerIn } from "./seat-belt.ts";

export interface PermissionsOptions {
  /** Puts a question to the user. Without it, whatever needs an answer is denied. */
  ask?(question: Question, context: { signal: AbortSignal }): Answer | Promise<Answer>;
  /** Answers yes to every question, except about a plainly destructive command. */
  yes?: boolean;
  /** Treats a plainly destructive command like any other. */
  allowDestructive?: boolean;
  /** Denies file tools everything outside the project, reads included. */
  restricted?: boolean;
  /** Tools that run without a question, unless their command is plainly destructive. */
  allowTools?: string[];
  /** Tools that ask every time. This wins over `allowTools`. */
  askTools?: string[];
}

export interface Question {
  tool: string;
  args: Record<string, unknown>;
  command: string | undefined;
  /** Why it needs an answer, such as "writes /etc/hosts (outside the project)". */
  reasons: string[];
  /** All that the answer "session" allows; show it. When undefined, "session" counts as "once". */
  sessionScope: string | undefined;
  /** Above 0 when a child agent is asking. */
  depth: number;
}

export type Answer = "once" | "session" | "no";

export function permissions(options: PermissionsOptions = {}): Layer {
  // Not in `session.state`, which is stored: an answer given today must not hold when the session resumes.
  const granted = new Map<string, Set<string>>();

  async function beforeTool(call: Call): Promise<Denial | undefined> {
    const key = sessionKey(call.session);
    const danger = options.allowDestructive ? undefined : await dangerIn(call);
    const alwaysAsks = options.askTools?.includes(call.name);
    if (!danger && (options.yes || (!alwaysAsks && options.allowTools?.includes(call.name)))) return undefined;

    const concerns = (await concernsOf(call)).filter(({ grant }) => !granted.get(key)?.has(grant));
    const everyTime = danger ?? (alwaysAsks ? "is set to always ask" : undefined);
    const reasons = [...new Set(concerns.map(({ reason }) => reason)), ...(everyTime ? [everyTime] : [])];
    if (reasons.length === 0) return undefined;
    if (!options.ask) return nobodyToAsk(reasons, danger);

    const sessionScope = everyTime ? undefined : concerns.map(({ scope }) => scope).join("; ");
    const { name: tool, args, command, session, signal } = call;
    const answer = await options.ask({ tool, args, command, reasons, sessionScope, depth: session.depth }, { signal });
    if (signal.aborted || (answer !== "once" && answer !== "session")) {
      return deny("The user did not allow this call. Do not try it another way; ask what they want instead.");
    }
    if (answer === "session" && sessionScope) {
      granted.set(key, new Set([...(granted.get(key) ?? []), ...concerns.map(({ grant }) => grant)]));
    }
    return undefined;
  }

  return {
    name: "permissions",
    guard: (call) => (options.restricted ? confine(call) : undefined),
    beforeTool,
    visible: (path, call, part) => part === "name" || maySearch(path, call, options.restricted),
    status: (session) => describe(options, granted.get(sessionKey(session))?.size ?? 0),
    sessionDeleted: (id, asker) => void granted.delete(sessionKey(asker, id)),
    close: (session) => void granted.delete(sessionKey(session)),
  };
}

function nobodyToAsk(reasons: string[], danger: string | undefined): Denial {
  const flags = danger ? "--yes --allow-destructive" : "--yes";
  return deny(
    `This call ${reasons.join(" and ")}. That needs approval, and there is nobody to ask. ` +
      `The user can allow it by running again with ${flags}.`,
  );
}

function describe(options: PermissionsOptions, grants: number): string {
  const whenNeeded = options.ask ? "ask when needed" : "deny what needs approval";
  const parts = [
    options.yes ? "yes to every question" : whenNeeded,
    options.allowDestructive ? "seat belt off" : "seat belt on",
    options.restricted && "restricted to the project",
    options.allowTools?.length && `allowed: ${options.allowTools.join(", ")}`,
    options.askTools?.length && `always ask: ${options.askTools.join(", ")}`,
    grants && `${grants} allowed for this session`,
  ];
  return `Permissions: ${parts.filter(Boolean).join("; ")}`;
}
