export { solutionCode, solutionFiles } from "./solution.ts";
export { STAGES, type Stage, type StageId } from "./stages.ts";
export { readTask, type Task } from "./tasks.ts";
