/** One tool call with valid arguments: what the layers get to see of it, what the tool is given, and how it is run. */
import { setTimeout as sleep } from "node:timers/promises";
import type { Image } from "@mini-hermes/core-loop";
import { realPath, resolvePath, resultText } from "@mini-hermes/core-loop/parts";
import { untilAborted } from "../base/abort.ts";
import { messageOf } from "../base/errors.ts";
import { createSecrets, type Secrets } from "../base/secrets.ts";
import type { Call, Layer } from "../layer-hooks.ts";
import { createSession } from "../layers/create-session.ts";
import { isVisible } from "../layers/run-hooks.ts";
import type { Emit, ToolResult } from "../types/events.ts";
import { INTERRUPTED_CALL } from "../types/messages.ts";
import type { Session } from "../types/session.ts";
import type { Tool, ToolContext } from "../types/tool.ts";
import { errorResult } from "./results.ts";
import { StoredSeenFiles } from "./seen-files.ts";

export interface CallOptions {
  cwd?: string;
  /** Keys to hide from the model and from commands. The providers' keys in the environment are always hidden. */
  secrets?: string[] | Secrets;
  /** Whether a result can carry images. Default: true. */
  images?: boolean;
  /** The layers, and the session in which they were opened. */
  layers?: Layer[];
  session?: Session;
  onEvent?: Emit;
}

export type CallEnvironment = ReturnType<typeof callEnvironment>;

/** What all the calls of one ToolRunner share. */
export function callEnvironment(options: CallOptions) {
  const { cwd, layers = [], images = true, secrets: given = [], onEvent: emit = () => {} } = options;
  const secrets = Array.isArray(given) ? createSecrets(given) : given;
  const session = options.session ?? createSession({ cwd, layers, secrets, onEvent: emit });
  // The calls that `ToolRunner.check` has passed, by id. Layers recognise a call by its object, so it is used again.
  const checkedCalls = new Map<string, Call>();
  return { session, layers, secrets, images, emit, checkedCalls, seenFiles: new StoredSeenFiles(session.state) };
}

/** How long an interrupted shell command has to hand over what it has printed. */
const LAST_OUTPUT_MS = 1_000;

const MASK_IN_ARGUMENTS =
  "The arguments hold a masked key. Writing the mask would replace the real key, which you cannot see. " +
  "Leave that line as it is, or ask the user to change it.";

export class PreparedCall {
  readonly call: Call;
  readonly onlyReads: boolean;
  /** How long the tool itself ran. The wait for the user's approval is not included. */
  durationMs = 0;
  private readonly context: ToolContext;
  /** What the tool reports through its context while it runs. */
  private readonly extras: Pick<ToolResult, "failed" | "images" | "diff"> = {};

  constructor(
    readonly tool: Tool,
    args: Call["args"],
    { id, signal, approved, approvedByUser }: Pick<Call, "id" | "signal" | "approved" | "approvedByUser">,
    environment: CallEnvironment,
  ) {
    const { session, secrets, checkedCalls } = environment;
    const fields = { id, name: tool.name, args, effects: undefined, command: undefined, session, signal };
    this.call = Object.assign(checkedCalls.get(id) ?? {}, fields);
    checkedCalls.delete(id);
    if (tool.usesWrapCommand) this.call.canBeSandboxed = true;
    if (approvedByUser) this.call.approvedByUser = true;
    if (approved) this.call.approved = true;
    if (tool.preview) this.call.preview = () => this.preview();
    this.context = this.createContext(environment);

    this.onlyReads = tool.effects?.(args, this.context).every(({ access }) => access === "R") ?? false;
    if (!this.onlyReads && secrets.holdsMask(JSON.stringify(args))) throw new Error(MASK_IN_ARGUMENTS);
  }

  /** Fills in the command, and the files that the call will really touch once symbolic links are followed. */
  resolveEffects(): void {
    const { tool, call, context } = this;
    call.signal.throwIfAborted();
    call.command = tool.command?.(call.args, context);
    call.effects = tool.effects?.(call.args, context).map(({ path, access }) => {
      const absolute = resolvePath(context.cwd, path);
      return { path: absolute, realPath: realPath(absolute), access };
    });
  }

  /** Runs the tool. An error or an interrupt is returned as a result. */
  async run(): Promise<ToolResult> {
    const { tool, call, context } = this;
    if (call.signal.aborted) return errorResult(call.signal.reason, call.signal);
    const start = performance.now();
    const running = (async () => resultText(await tool.run(call.args, context)))();
    // An interrupt can make us stop waiting before the tool fails.
    running.catch(() => {});
    try {
      const text = await untilAborted(call.signal, () => running);
      return { outcome: "ok", text, ...this.extras, ...(tool.keepResult && { keep: true }) };
    } catch (error) {
      const result = errorResult(error, call.signal, INTERRUPTED_CALL);
      if (result.outcome !== "interrupted" || call.command === undefined) return result;
      const output = await Promise.race([running.catch(messageOf), sleep(LAST_OUTPUT_MS, "", { ref: false })]);
      return output ? { ...result, text: `${result.text}\nIts output so far:\n${output}` } : result;
    } finally {
      this.durationMs = Math.round(performance.now() - start);
    }
  }

  private async preview(): Promise<string | undefined> {
    const diff = await this.tool.preview?.(this.call.args, this.context);
    return diff && this.call.session.mask(diff);
  }

  private createContext({ session, layers, secrets, images, emit, seenFiles }: CallEnvironment): ToolContext {
    const { call, extras } = this;
    const attachImage = (image: Image): void => {
      extras.images = [...(extras.images ?? []), image];
    };
    return {
      session,
      cwd: session.cwd,
      signal: call.signal,
      env: secrets.env,
      seenFiles,
      progress: (line) => emit({ type: "tool_progress", id: call.id, name: call.name, line: session.mask(line) }),
      visible: (path, part) => isVisible(layers, path, call, part),
      wrapCommand: (argv) => layers.reduce((wrapped, layer) => layer.wrapCommand?.(wrapped, call) ?? wrapped, argv),
      markFailed() {
        extras.failed = true;
      },
      showDiff(diff) {
        extras.diff = session.mask(diff);
      },
      attachImage: images ? attachImage : undefined,
    };
  }
}
