export type { Demo } from "./demo.ts";
export type { Scene } from "./scene.ts";
