/** Finds the tool that the model meant. Only spelling is forgiven: running a merely similar tool could do harm. */
import type { Tool } from "../seam/tool.ts";

export function findTool(tools: Tool[], name: string): Tool {
  const exact = tools.find((tool) => tool.name === name);
  if (exact) return exact;

  const [match, another] = tools.filter((tool) => plain(tool.name) === plain(name));
  if (match && !another) return match;

  const names = tools.map((tool) => tool.name).join(", ") || "none";
  throw new Error(`There is no tool named ${JSON.stringify(name)}. The tools are: ${names}.`);
}

function plain(name: string): string {
  return name.toLowerCase().replace(/^functions\.|[\s_-]/g, "");
}
