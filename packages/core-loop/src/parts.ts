/** `@mini-hermes/core-loop/parts`: the pieces of step 1 that later steps build on. */

export { decodeText } from "./files/decode.ts";
export { encodeText } from "./files/encode.ts";
export { readText } from "./files/read-text.ts";
export { resolvePath } from "./files/resolve-path.ts";
export { walk } from "./files/walk.ts";
export { writeAtomic } from "./files/write-atomic.ts";
export type { Endpoint } from "./provider/endpoint.ts";
export { environmentWithoutKeys, knownKeys, splitKeys } from "./provider/keys.ts";
export { openSdk } from "./provider/sdk.ts";
export { runShell } from "./shell/run-shell.ts";
export { resultText, type ToolSpec, toolDefinition } from "./tool.ts";
