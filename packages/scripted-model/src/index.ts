export type { Request } from "./request.ts";
export { type Call, call, type Reply, type Script, type Step } from "./script.ts";
export { type ScriptedModel, type ScriptedOptions, scriptedModel } from "./server.ts";
