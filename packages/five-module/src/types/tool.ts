/** Step 1's `tool()`, whose context now also holds the session. */
import { type ToolContext as CoreContext, type Tool as CoreTool, tool as coreTool } from "@mini-hermes/core-loop";
import type { ToolSpec } from "@mini-hermes/core-loop/parts";
import type { z } from "zod";
import type { Session } from "./session.ts";

export interface ToolContext extends CoreContext {
  session: Session;
}

export type Tool = CoreTool<ToolContext>;

export const tool: <Schema extends z.ZodType>(spec: ToolSpec<Schema, ToolContext>) => Tool = coreTool;
