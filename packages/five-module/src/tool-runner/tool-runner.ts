/**
 * ToolRunner: what did the tools return? Always exactly one text for each call.
 *
 * An unknown name, bad arguments, a denial, a thrown error and an interrupt are all results. The model can
 * read a result and try something else; an exception would end the turn and leave its call unanswered.
 */
import { randomUUID } from "node:crypto";
import type { ToolMessage } from "@mini-hermes/core-loop";
import { resultText, toolDefinition } from "@mini-hermes/core-loop/parts";
import { untilAborted } from "../abort.ts";
import { messageOf } from "../errors/causes.ts";
import type { Emit, ToolResult } from "../events.ts";
import type { RawCall } from "../llm-client/reply.ts";
import { INTERRUPTED_CALL } from "../message-store/repair.ts";
import { gate, isVisible, wrapCommand } from "../seam/hooks.ts";
import type { Call, Layer } from "../seam/layer.ts";
import { resolveEffect } from "../seam/real-path.ts";
import type { Session } from "../seam/session.ts";
import type { Tool, ToolContext } from "../seam/tool.ts";
import type { Secrets } from "../secrets.ts";
import { readArguments } from "./arguments.ts";
import { saveIfOversized } from "./oversized.ts";
import { findTool } from "./registry.ts";
import { oneQuestionAtATime, scheduler } from "./scheduler.ts";

export type ToolDefinition = ReturnType<typeof toolDefinition>;

interface Parts {
  session: Session;
  layers: Layer[];
  secrets: Secrets;
  emit: Emit;
}

export class ToolRunner {
  /** What the model is told. It comes from the same list as the handlers, so the two cannot drift apart. */
  readonly definitions: ToolDefinition[];
  private readonly schedule = scheduler();

  constructor(
    readonly tools: Tool[],
    private readonly parts: Parts,
  ) {
    this.definitions = tools.map(toolDefinition);
  }

  /** Hands all calls to the scheduler at once, and yields the results in the order of the calls. */
  async *run(calls: RawCall[], signal: AbortSignal): AsyncGenerator<ToolMessage> {
    const started = calls.map(({ id, name, json }) => ({ id, result: this.call(name, json, signal, id) }));
    for (const { id, result } of started) yield { role: "tool", tool_call_id: id, content: (await result).text };
  }

  /** Finds the tool, reads the arguments (JSON text or an object), and waits for the call's place in the schedule. */
  async call(
    wanted: string | Tool,
    given: unknown,
    signal: AbortSignal,
    id: string = randomUUID(),
  ): Promise<ToolResult> {
    const { session, secrets } = this.parts;
    try {
      const tool = typeof wanted === "string" ? findTool(this.tools, wanted) : wanted;
      const args = readArguments(tool, given);
      const call: Call = { name: tool.name, args, effects: undefined, command: undefined, session, signal };
      const context = this.contextFor(call, id);
      const onlyReads = tool.effects?.(args, context).every(({ access }) => access === "R") ?? false;
      if (!onlyReads && secrets.holdsMask(JSON.stringify(args))) throw new Error(MASK_IN_ARGUMENTS);

      const job = (): Promise<ToolResult> => this.checkAndRun(tool, call, context);
      return this.schedule({ alone: tool.alone || !onlyReads }, () => this.report(id, call, job));
    } catch (error) {
      const name = typeof wanted === "string" ? wanted : wanted.name;
      // A call that cannot even start is reported like one that failed.
      return this.report(id, { name, args: given, signal }, () => Promise.reject(error));
    }
  }

  // #region check-and-run
  /** Effects are read again and judged only now, since an earlier call may have made a link or changed the state. */
  private async checkAndRun(tool: Tool, call: Call, context: ToolContext): Promise<ToolResult> {
    const { session, layers } = this.parts;
    call.effects = tool.effects?.(call.args, context).map((effect) => resolveEffect(effect, session.cwd));
    call.command = tool.command?.(call.args, context);

    const denial = await oneQuestionAtATime(session, () => gate(layers, call));
    if (denial) return { outcome: "denied", text: `DENIED: ${denial.reason}` };

    call.signal.throwIfAborted();
    return { outcome: "ok", text: resultText(await tool.run(call.args, context)) };
  }
  // #endregion check-and-run

  /** Turns whatever happens into a result that is fit for history, and tells the listener as it happens. */
  private async report(
    id: string,
    { name, args, signal }: { name: string; args: unknown; signal: AbortSignal },
    work: () => Promise<ToolResult>,
  ): Promise<ToolResult> {
    const { session, emit } = this.parts;
    const start = performance.now();
    emit({ type: "tool_start", id, name, args });
    const { outcome, text } = await untilAborted(signal, work).catch((error): ToolResult => {
      if (signal.aborted) return { outcome: "interrupted", text: INTERRUPTED_CALL };
      return { outcome: "error", text: `Error: ${messageOf(error)}` };
    });
    const result = { outcome, text: await saveIfOversized(session.mask(text), session) };
    emit({ type: "tool_end", id, name, ms: Math.round(performance.now() - start), ...result });
    return result;
  }

  private contextFor(call: Call, id: string): ToolContext {
    const { session, layers, secrets, emit } = this.parts;
    return {
      session,
      cwd: session.cwd,
      signal: call.signal,
      env: secrets.env,
      progress: (line) => emit({ type: "tool_progress", id, name: call.name, line: session.mask(line) }),
      visible: (path, part) => isVisible(layers, path, call, part),
      wrapCommand: (argv) => wrapCommand(layers, argv, call),
    };
  }
}

const MASK_IN_ARGUMENTS =
  "The arguments hold a masked key. Writing the mask would replace the real key, which you cannot see. " +
  "Leave that line as it is, or ask the user to change it.";
