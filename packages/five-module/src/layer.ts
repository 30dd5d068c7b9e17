/** `@mini-hermes/five-module/layer`: what it takes to write a layer, or to mount one in another loop. */
export { ConfigError, type Effect, type Image } from "@mini-hermes/core-loop";
export {
  clip,
  decodeFile,
  decodeText,
  encodeText,
  escapeControls,
  fetchThroughProxy,
  isProtectedFile,
  oneLine,
  printable,
  protectFile,
  readText,
  realPath,
  resolveExactPath,
  resolvePath,
  runShell,
  trackOwnChanges,
  unifiedDiff,
  walk,
  watchProcess,
  writeAtomic,
  writeAtomicSync,
} from "@mini-hermes/core-loop/parts";
export { untilAborted } from "./base/abort.ts";
export { isObject, tryParse } from "./base/json.ts";
export { containsMaskedKey } from "./base/secrets.ts";
export {
  type Call,
  type Denial,
  deny,
  type Layer,
  type ResolvedEffect,
  type Turn,
  type Wait,
  wait,
} from "./layer-hooks.ts";
export { lastValue, mountLayers } from "./mount/mount-layers.ts";
export type { CallOptions, Host, Mounted, MountedTool, Saved } from "./mount/types.ts";
export { maskStrings } from "./tools/results.ts";
export type { ToolResult } from "./types/events.ts";
export type { Message, Note } from "./types/messages.ts";
export {
  type Command,
  type CommandResult,
  perSession,
  type Session,
  type SpawnOptions,
  type UndoneWork,
} from "./types/session.ts";
export type { State } from "./types/state.ts";
export { type Tool, type ToolContext, tool } from "./types/tool.ts";
