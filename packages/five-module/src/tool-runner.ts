/**
 * ToolRunner: what did the tools return? There is always exactly one result for each call.
 *
 * An unknown tool, bad arguments, a denial, a thrown error and an interrupt all become results. The model can read a
 * result and try something else. An exception would end the turn and leave a call without a result, and providers
 * refuse a history like that. A call that waits for approval gets its result later, before the next model call.
 */
import { randomUUID } from "node:crypto";
import { toolDefinition } from "@mini-hermes/core-loop/parts";
import { askGuards, type CheckOptions } from "./guards.ts";
import type { Call } from "./layer-hooks.ts";
import { runAfterTool } from "./layers/run-hooks.ts";
import { findTool, nameOf, readArguments } from "./tools/arguments.ts";
import { builtinTools } from "./tools/builtin.ts";
import { type CallEnvironment, type CallOptions, callEnvironment, PreparedCall } from "./tools/prepared-call.ts";
import { errorResult, fitForHistory, maskStrings, toolMessage } from "./tools/results.ts";
import { Scheduler } from "./tools/scheduler.ts";
import type { ToolResult } from "./types/events.ts";
import type { RawCall, StoredToolMessage, ToolDefinition } from "./types/messages.ts";
import type { Tool } from "./types/tool.ts";
import type { WaitingCalls } from "./waiting/waiting-calls.ts";

export interface ToolRunnerOptions extends CallOptions {
  /** Default: `builtinTools`. */
  tools?: Tool[];
  /** Where calls wait for approval. Without it, a call that needs approval is denied. */
  waiting?: WaitingCalls;
  /** The tool that carries a typed answer. Layers check an answer with `beforeAnswer`, so it is not guarded. */
  answerTool?: Tool;
}

export class ToolRunner {
  readonly tools: Tool[];
  /** The tools as the model sees them. They come from the same list as the code that runs, so the two always agree. */
  readonly definitions: ToolDefinition[];
  readonly scheduler = new Scheduler();
  /** What all the calls share: the session, the layers, the keys to mask, and where to send events. */
  private readonly environment: CallEnvironment;

  constructor(private readonly options: ToolRunnerOptions = {}) {
    this.tools = options.tools ?? builtinTools;
    this.definitions = this.tools.map(toolDefinition);
    this.environment = callEnvironment(options);
  }

  // #region run
  /** Starts all the calls of one reply, and yields their results in the order of the calls. */
  async *run(calls: RawCall[], signal: AbortSignal = new AbortController().signal): AsyncGenerator<StoredToolMessage> {
    const { waiting } = this.options;
    const reply = { isWaiting: false };
    const started = calls.map((call) => {
      const { id, name, json } = call;
      const request = { id, signal, reply, canWait: waiting?.canHold(id), approved: waiting?.isApproved(id) };
      return { call, running: this.call(name, json, request) };
    });

    for (const [index, { call, running }] of started.entries()) {
      const result = await running;
      if (result.outcome === "waiting") {
        waiting?.hold(call, calls.slice(index + 1));
        break;
      }
      yield toolMessage(call.id, result);
    }
    // The calls behind a waiting one do not run, but their events must come before the turn ends.
    await Promise.all(started.map(({ running }) => running));
  }
  // #endregion run

  // #region call
  /** Runs one call. `args` is JSON text as the model wrote it, or an object. */
  async call(toolOrName: string | Tool, args: unknown, options: CallRequest): Promise<ToolResult> {
    const request = { ...options, id: options.id ?? randomUUID() };
    try {
      const prepared = this.prepare(toolOrName, args, request);

      // Calls that only read can run in parallel. Any other call runs alone, so that a read never races with a write.
      const job = () => this.checkAndRun(prepared, request);
      const canRunInParallel = prepared.onlyReads && !prepared.tool.alone;
      return this.scheduler.schedule(job, { alone: !canRunInParallel });
    } catch (error) {
      return this.reportNotRun({ id: request.id, name: nameOf(toolOrName), args }, errorResult(error, request.signal));
    }
  }
  // #endregion call

  // #region check-and-run
  private async checkAndRun(prepared: PreparedCall, request: CallRequest): Promise<ToolResult> {
    const { call } = prepared;
    this.announce(call);
    try {
      const objection = await this.askGuards(prepared, request);
      if (objection) return await this.report(call, objection);
      await this.options.waiting?.beforeRun(call.id);

      // The scheduler tracks running tools, so that a new message from the user can wait for them to finish.
      const result = await this.scheduler.markAsRunning(prepared.run());
      const remarks = await runAfterTool(this.environment.layers, call, result);
      return await this.report(call, result, remarks, prepared.durationMs);
    } catch (error) {
      return this.report(call, errorResult(error, call.signal));
    }
  }
  // #endregion check-and-run

  /** For a loop that checks a call and runs it at different times. It returns undefined if the call may run. */
  async check(toolOrName: string | Tool, args: unknown, options: CallRequest): Promise<ToolResult | undefined> {
    const request = { ...options, id: options.id ?? randomUUID() };
    let objection: ToolResult | undefined;
    try {
      const prepared = this.prepare(toolOrName, args, request);
      objection = await this.askGuards(prepared, request);
      if (!objection) this.environment.checkedCalls.set(prepared.call.id, prepared.call);
    } catch (error) {
      objection = errorResult(error, request.signal);
    }
    if (!objection || objection.outcome === "waiting") return objection;
    return this.reportNotRun({ id: request.id, name: nameOf(toolOrName), args }, objection);
  }

  /** Listeners expect a `tool_start` before every `tool_end`, even for a call that never ran. */
  reportNotRun(call: CallName & { args: unknown }, result: ToolResult): Promise<ToolResult> {
    this.announce(call);
    return this.report(call, result);
  }

  /** A PreparedCall holds the tool, its checked arguments, and the context in which it will run. */
  private prepare(toolOrName: string | Tool, args: unknown, request: CallRequest & { id: string }): PreparedCall {
    const tool = typeof toolOrName === "string" ? findTool(this.tools, toolOrName) : toolOrName;
    return new PreparedCall(tool, readArguments(tool, args), request, this.environment);
  }

  private askGuards(prepared: PreparedCall, request: CallRequest): Promise<ToolResult | undefined> {
    const { tool, call } = prepared;
    // We look at the paths only now, because an earlier call may have created a symbolic link on the way to them.
    prepared.resolveEffects();
    const layers = tool === this.options.answerTool ? [] : this.environment.layers;
    return askGuards(layers, tool, call, request);
  }

  private announce({ id, name, args }: CallName & { args: unknown }): void {
    const { emit, session } = this.environment;
    emit({ type: "tool_start", id, name, args: maskStrings(args, session.mask) });
  }

  /** Masks API keys in the result, moves an oversized result to a file, and adds what the layers said about it. */
  private async report({ id, name }: CallName, raw: ToolResult, remarks: string[] = [], ms = 0) {
    const result = await fitForHistory(raw, remarks, this.environment.session);
    this.environment.emit({ type: "tool_end", id, name, ms, ...result });
    return result;
  }
}

type CallName = Pick<Call, "id" | "name">;

interface CallRequest extends CheckOptions, Pick<Call, "signal" | "approved" | "approvedByUser"> {
  id?: string;
}
