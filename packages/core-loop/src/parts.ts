/** `@mini-hermes/core-loop/parts`: the pieces of step 1 that later steps build on. */

export { decodeText } from "./files/decode.ts";
export { encodeText } from "./files/encode.ts";
export { readText } from "./files/read-text.ts";
export { walk } from "./files/walk.ts";
export { unifiedDiff } from "./io/diff.ts";
export { clip, escapeControls, oneLine, printable } from "./io/display.ts";
export { realPath, resolvePath } from "./io/paths.ts";
export { isProtectedFile, protectFile } from "./io/protected-files.ts";
export { watchProcess } from "./io/watchdog.ts";
export { writeAtomic, writeAtomicSync } from "./io/write-atomic.ts";
export { type Endpoint, findServer, isLoopback } from "./provider/endpoint.ts";
export { environmentWithoutKeys, knownKeys, splitKeys } from "./provider/keys.ts";
export { type Api, PROVIDERS } from "./provider/providers.ts";
export { openSdk } from "./provider/sdk.ts";
export { runShell } from "./shell/run-shell.ts";
export { resultText, type ToolSpec, toolDefinition } from "./tool.ts";
