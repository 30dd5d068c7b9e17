export { delegation } from "./layer.ts";
export type { DelegationOptions } from "./limits.ts";
