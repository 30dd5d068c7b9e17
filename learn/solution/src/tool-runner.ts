// #from system-prompt
/** ToolRunner turns every tool call into a result. It never throws: the model reads the error and tries again. */
import type OpenAI from "openai";
import { z } from "zod";
import { parseJson } from "./json.ts";
import type { Call, Layer } from "./layer.ts";
import type { LoopController } from "./loop-controller.ts";
import type { ToolCall, ToolResult } from "./messages.ts";
import { printable } from "./printable.ts";
import { declare, type Tool, type ToolContext } from "./tools.ts";

const MAX_RESULT_CHARS = 8_000; // #from bad-calls

export class ToolRunner {
  readonly declarations: OpenAI.ChatCompletionTool[];

  constructor(
    private tools: Tool[],
    private layers: Layer[], // #from layers
    private controller: LoopController, // #from conversation
  ) {
    this.declarations = tools.map(declare);
  }

  async run({ id, function: { name, arguments: json } }: ToolCall): Promise<ToolResult> {
    // #before approval: console.error(`> ${name} ${json}`);
    console.error(printable(`> ${name} ${json.slice(0, 300)}`));
    const result = await this.execute(name, json).catch(String);
    // #from approval
    // Without this line, a call that failed would look to the user like one that worked.
    if (/^(Error|DENIED):/.test(result)) console.error(printable(`  ${result.split("\n")[0]?.slice(0, 300)}`));
    // #end
    // #before bad-calls: return { role: "tool", tool_call_id: id, content: result };
    return { role: "tool", tool_call_id: id, content: shorten(result) };
  }

  private async execute(name: string, json: string): Promise<string> {
    // #from conversation
    // After Ctrl-C, the calls that are left do not run. They still get a result, as every call must.
    this.controller.signal.throwIfAborted();
    // #end
    const tool = this.tools.find((tool) => tool.name === name);
    const names = this.tools.map((tool) => tool.name).join(", "); // #from bad-calls
    // #before bad-calls: if (!tool) throw new Error(`There is no tool named ${name}.`);
    if (!tool) throw new Error(`There is no tool named ${name}. The tools are: ${names}.`);
    // #before bad-calls: const args = JSON.parse(json);
    const args = parseArguments(tool, json);
    // #from layers

    // #before approval: const call: Call = { name, args };
    const call: Call = { name, args, effects: tool.effects?.(args) };
    for (const layer of this.layers) {
      // #before approval: const reason = layer.guard?.(call);
      const reason = await layer.guard?.(call);
      if (reason) return `DENIED: ${reason}`;
    }
    // #end

    // #before time-limit: const result = await tool.run(args);
    const result = await tool.run(args, this.toolContext());
    for (const layer of this.layers) layer.afterTool?.(call, result); // #from layers
    return result;
  }

  // #from time-limit
  private toolContext(): ToolContext {
    return {
      signal: this.controller.signal,
      isHidden: (path) => this.layers.some((layer) => layer.hides?.(path)), // #from path-rules
      // #from typed-answer
      endTurn: () => {
        this.controller.turnHasEnded = true;
      },
      // #end
    };
  }
  // #end
}

// #from bad-calls
/** Each error says what was wrong, so that the model can correct its call. */
function parseArguments(tool: Tool, json: string): unknown {
  // Some models send no text at all for a tool that has no parameters.
  const value = parseJson(json || "{}");
  if (value === undefined) throw new Error(`The arguments are not valid JSON: ${json}`);

  const parsed = tool.parameters.safeParse(value);
  if (!parsed.success) throw new Error(`The arguments are wrong.\n${z.prettifyError(parsed.error)}`);
  return parsed.data;
}

/** One huge result could fill the context window. We keep both ends, because a log's errors are usually last. */
function shorten(result: string): string {
  if (result.length <= MAX_RESULT_CHARS) return result;
  const start = result.slice(0, MAX_RESULT_CHARS / 2);
  const end = result.slice(-MAX_RESULT_CHARS / 2);
  const shortened = `${start}\n[${result.length - MAX_RESULT_CHARS} characters were left out.]\n${end}`;
  // A cut can split an emoji in two, and providers refuse half a character.
  return shortened.toWellFormed();
}
// #end
