/** Step 1's `tool()`, with what a tool can declare and use once there are sessions, guards and a user who watches. */
import {
  type ToolContext as CoreContext,
  type Tool as CoreTool,
  tool as coreTool,
  type Image,
} from "@mini-hermes/core-loop";
import type { ToolSpec } from "@mini-hermes/core-loop/parts";
import type { z } from "zod";
import type { Session } from "./session.ts";

export interface Tool extends CoreTool<ToolContext>, Declarations<Record<string, unknown>> {}

export const tool: <Schema extends z.ZodType>(
  spec: ToolSpec<Schema, ToolContext> & Declarations<z.output<Schema>>,
) => Tool = coreTool;

interface Declarations<Args> {
  /** With `true`, or a function that returns true, the turn ends as "waiting" until `agent.resume` decides the call. */
  needsApproval?: boolean | ((args: Args) => boolean);
  /** The unified diff that the call would make, for the person who is asked to approve it. */
  preview?(args: Args, context: ToolContext): string | undefined | Promise<string | undefined>;
  /** True if the tool must never run at the same time as another call. */
  alone?: boolean;
  /** True if the tool starts its command through `context.wrapCommand`, so that a layer can sandbox it. */
  usesWrapCommand?: boolean;
  /** True if the result must stay when old tool results are removed to shorten the conversation. */
  keepResult?: boolean;
}

export interface ToolContext extends CoreContext {
  session: Session;
  /** Whether a listing or a search may show the name, or the content, of this absolute path. */
  visible(path: string, part: "name" | "content"): boolean;
  /** Returns the command to start in place of `argv`, such as the same command inside a sandbox. */
  wrapCommand(argv: string[]): string[];
  /** Reports that the tool worked but what it ran failed, such as a command with a non-zero exit code. */
  markFailed?(): void;
  /** Sends an image to the model together with the result. */
  attachImage?(image: Image): void;
  /** Shows a unified diff to the person. The model does not see it. */
  showDiff?(unifiedDiff: string): void;
}
