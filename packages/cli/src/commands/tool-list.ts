/** `--list-tools` and `/tools`, read from the same registry as the model's own list. */
import type { Tool } from "@mini-hermes/five-module";
import type { App } from "../app.ts";
import { oneLine } from "../output/printable.ts";

export async function toolList({ agent }: App): Promise<string> {
  const { tools } = await agent.inspect();
  return tools.map((tool) => `${usageOf(tool)}\n    ${oneLine(tool.description, 300)}`).join("\n");
}

export interface Parameter {
  name: string;
  type: unknown;
  isRequired: boolean;
}

export function parametersOf({ jsonSchema }: Tool): Parameter[] {
  const { properties = {}, required = [] } = jsonSchema as {
    properties?: Record<string, { type?: unknown }>;
    required?: string[];
  };
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    type: schema?.type,
    isRequired: required.includes(name),
  }));
}

export function usageOf(tool: Tool): string {
  const parameters = parametersOf(tool).map(({ name, isRequired }) => (isRequired ? `<${name}>` : `[${name}]`));
  return oneLine([tool.name, ...parameters].join(" "), 300);
}
