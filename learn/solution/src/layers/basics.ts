// #from layers
/** Two small layers: one decides whether a call may run, and the other records the calls that did. */
import { appendFileSync } from "node:fs";
import type { Layer } from "../layer.ts";

export function denyTools(names: string[]): Layer {
  return {
    guard({ name }) {
      return names.includes(name) ? `The user has turned ${name} off. Do the work without it.` : undefined;
    },
  };
}

export function auditLog(file: string | undefined): Layer {
  return {
    afterTool({ name, args }) {
      if (file) appendFileSync(file, `${JSON.stringify({ tool: name, args })}\n`);
    },
  };
}
