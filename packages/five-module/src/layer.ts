/** `@mini-hermes/five-module/layer`: what it takes to write a layer, or to mount one in another loop. */
export { ConfigError, type Effect, type Image } from "@mini-hermes/core-loop";
export {
  clip,
  decodeText,
  encodeText,
  escapeControls,
  isProtectedFile,
  oneLine,
  printable,
  protectFile,
  readText,
  realPath,
  resolvePath,
  runShell,
  unifiedDiff,
  walk,
  watchProcess,
  writeAtomic,
  writeAtomicSync,
} from "@mini-hermes/core-loop/parts";
export type { Message } from "./messages.ts";
export type { Command, CommandResult } from "./seam/command.ts";
export type { Host, Mounted, MountedTool } from "./seam/host.ts";
export {
  type Call,
  type Denial,
  deny,
  type Layer,
  type ResolvedEffect,
  type Turn,
} from "./seam/layer.ts";
export { mountLayers } from "./seam/mount.ts";
export type { Saved } from "./seam/saved.ts";
export type { Note, Session, SpawnOptions, State } from "./seam/session.ts";
export { type Tool, type ToolContext, tool } from "./seam/tool.ts";
