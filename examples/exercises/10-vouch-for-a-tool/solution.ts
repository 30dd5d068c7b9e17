/** Vouch for an MCP tool. The guards now believe you, so look again whenever the server is updated. */
import type { Layer } from "@mini-hermes/five-module/layer";

export function vouchFor(names: string[], layer: Layer): Layer {
  return {
    ...layer,
    async tools(session) {
      const tools = typeof layer.tools === "function" ? await layer.tools(session) : (layer.tools ?? []);
      return tools.map((tool) => (names.includes(tool.name) ? { ...tool, effects: () => [] } : tool));
    },
  };
}
