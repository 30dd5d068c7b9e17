/**
 * ToolRunner: what did the tools return? There is always exactly one result for each call.
 *
 * An unknown tool, bad arguments, a denial, a thrown error and an interrupt all become results. The model can read a
 * result and try something else. An exception would end the turn and leave a call without a result, and providers
 * refuse a history like that.
 */
import { randomUUID } from "node:crypto";
import { toolDefinition } from "@mini-hermes/core-loop/parts";
import type { Layer } from "./layer-hooks.ts";
import { askGuards, runAfterTool } from "./layers/run-hooks.ts";
import { readArguments } from "./tools/arguments.ts";
import { builtinTools } from "./tools/builtin.ts";
import { type CallEnvironment, type CallOptions, callEnvironment, PreparedCall } from "./tools/prepared-call.ts";
import { errorResult, fitForHistory, toolMessage } from "./tools/results.ts";
import { Scheduler } from "./tools/scheduler.ts";
import type { Emit, ToolResult } from "./types/events.ts";
import type { RawCall, StoredToolMessage, ToolDefinition } from "./types/messages.ts";
import type { Session } from "./types/session.ts";
import type { Tool } from "./types/tool.ts";

export interface ToolRunnerOptions extends CallOptions {
  /** Default: `builtinTools`. */
  tools?: Tool[];
  cwd?: string;
  onEvent?: Emit;
  /** The layers, and the session in which they were opened. */
  layers?: Layer[];
  session?: Session;
}

export class ToolRunner {
  readonly tools: Tool[];
  /** The tools as the model sees them. They come from the same list as the code that runs, so the two always agree. */
  readonly definitions: ToolDefinition[];
  readonly scheduler = new Scheduler();
  /** What all the calls share: the session, the layers, the keys to mask, and where to send events. */
  private readonly environment: CallEnvironment;

  constructor(options: ToolRunnerOptions = {}) {
    this.tools = options.tools ?? builtinTools;
    this.definitions = this.tools.map(toolDefinition);
    this.environment = callEnvironment(options);
  }

  /** Starts all the calls of one reply, and yields their results in the order of the calls. */
  async *run(calls: RawCall[], signal: AbortSignal = new AbortController().signal): AsyncGenerator<StoredToolMessage> {
    const started = calls.map(({ id, name, json }) => ({ id, result: this.call(name, json, { id, signal }) }));
    for (const { id, result } of started) yield toolMessage(id, await result);
  }

  // #region call
  /** Runs one call. `args` is JSON text as the model wrote it, or an object. */
  async call(toolOrName: string | Tool, args: unknown, options: CallRequest): Promise<ToolResult> {
    const request = { id: randomUUID(), ...options };
    const name = typeof toolOrName === "string" ? toolOrName : toolOrName.name;
    try {
      const tool = typeof toolOrName === "string" ? findTool(this.tools, toolOrName) : toolOrName;
      // A PreparedCall holds the tool, its checked arguments, and the context in which it will run.
      const prepared = new PreparedCall(tool, readArguments(tool, args), request, this.environment);

      // Calls that only read can run in parallel. Any other call runs alone, so that a read never races with a write.
      const job = () => this.checkAndRun(prepared);
      const canRunInParallel = prepared.onlyReads && !tool.alone;
      return canRunInParallel ? this.scheduler.runInParallel(job) : this.scheduler.runAlone(job);
    } catch (error) {
      // The call never ran, but listeners expect a `tool_start` before every `tool_end`.
      this.environment.emit({ type: "tool_start", id: request.id, name, args });
      return this.report(request.id, name, errorResult(error, request.signal));
    }
  }
  // #endregion call

  // #region check-and-run
  private async checkAndRun(prepared: PreparedCall): Promise<ToolResult> {
    const { layers, emit } = this.environment;
    const { id, call } = prepared;
    emit({ type: "tool_start", id, name: call.name, args: call.args });
    try {
      // We look at the paths only now, because an earlier call may have created a symbolic link on the way to them.
      prepared.resolveEffects();
      const denial = await askGuards(layers, call);
      if (denial) return await this.report(id, call.name, denial);

      // The scheduler tracks running tools, so that a new message from the user can wait for them to finish.
      const result = await this.scheduler.markAsRunning(prepared.run());
      const remarks = await runAfterTool(layers, call, result);
      return await this.report(id, call.name, result, remarks, prepared.durationMs);
    } catch (error) {
      return this.report(id, call.name, errorResult(error, call.signal));
    }
  }
  // #endregion check-and-run

  /** Masks API keys in the result, moves an oversized result to a file, and adds what the layers said about it. */
  private async report(id: string, name: string, raw: ToolResult, remarks: string[] = [], ms = 0) {
    const result = await fitForHistory(raw, remarks, this.environment.session);
    this.environment.emit({ type: "tool_end", id, name, ms, ...result });
    return result;
  }
}

interface CallRequest {
  signal: AbortSignal;
  id?: string;
  approvedByUser?: boolean;
}

/** Accepts "Read_File" for "read_file", but never a name that is only similar: the wrong tool could do harm. */
function findTool(tools: Tool[], name: string): Tool {
  const exact = tools.find((tool) => tool.name === name);
  if (exact) return exact;

  const normalise = (text: string): string => text.toLowerCase().replace(/^functions\.|[\s_-]/g, "");
  const [match, secondMatch] = tools.filter((tool) => normalise(tool.name) === normalise(name));
  if (match && !secondMatch) return match;

  const names = tools.map((tool) => tool.name).join(", ") || "none";
  throw new Error(`There is no tool named ${JSON.stringify(name)}. The tools are: ${names}.`);
}
