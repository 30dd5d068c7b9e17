export type { Scene } from "./scene.ts";
export type { Demo } from "./scripted.ts";
