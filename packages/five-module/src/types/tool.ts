/** Step 1's `tool()`, whose context now also holds the session. */
import { type ToolContext as CoreContext, type Tool as CoreTool, tool as coreTool } from "@mini-hermes/core-loop";
import type { ToolSpec } from "@mini-hermes/core-loop/parts";
import type { z } from "zod";
import type { Session } from "./session.ts";

export interface ToolContext extends CoreContext {
  session: Session;
}

/** With `true`, or a function that returns true, the turn ends as "waiting" until `agent.resume` decides the call. */
type NeedsApproval<Args> = boolean | ((args: Args) => boolean);

export interface Tool extends CoreTool<ToolContext> {
  needsApproval?: NeedsApproval<Record<string, unknown>>;
}

export const tool: <Schema extends z.ZodType>(
  spec: ToolSpec<Schema, ToolContext> & { needsApproval?: NeedsApproval<z.output<Schema>> },
) => Tool = coreTool;
