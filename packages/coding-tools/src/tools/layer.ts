/** The tools for working on code: edit, diff, git, tree, project_overview and run_tests. */
import type { Layer } from "@mini-hermes/five-module/layer";
import { gitTool } from "../git/tool.ts";
import { diff } from "./diff.ts";
import { edit } from "./edit.ts";
import { projectOverview } from "./project-overview.ts";
import { runTests } from "./run-tests.ts";
import { tree } from "./tree.ts";

export interface CodingToolsOptions {
  /** What `run_tests` runs. Default: found from the project's own files. */
  testCommand?: string;
}

export function codingTools({ testCommand }: CodingToolsOptions = {}): Layer {
  return {
    name: "coding-tools",
    tools: [edit, diff, gitTool, tree, projectOverview(testCommand), runTests(testCommand)],
  };
}
