/** `@mini-hermes/core-loop/parts`: the pieces of step 1 that later steps build on. */

export { isExplanation } from "./io/arguments.ts";
export { unifiedDiff } from "./io/diff.ts";
export { clip, escapeControls, oneLine, printable } from "./io/display.ts";
export { decodeText, encodeText } from "./io/encoding.ts";
export { readText } from "./io/files.ts";
export { resolveExactPath } from "./io/look-alikes.ts";
export { realPath, resolvePath } from "./io/paths.ts";
export { isProtectedFile, protectFile } from "./io/protected-files.ts";
export { decodeFile, trackOwnChanges } from "./io/seen-files.ts";
export { runShell } from "./io/shell.ts";
export { walk } from "./io/walk.ts";
export { watchProcess } from "./io/watchdog.ts";
export { writeAtomic, writeAtomicSync } from "./io/write-atomic.ts";
export { type Endpoint, findServer, isLoopback } from "./provider/endpoint.ts";
export { environmentWithoutKeys, knownKeys, splitKeys } from "./provider/keys.ts";
export { type Api, PROVIDERS } from "./provider/providers.ts";
export { fetchThroughProxy, proxyFor } from "./provider/proxy.ts";
export { resultText, type ToolSpec, toolDefinition } from "./tool.ts";
