/**
 * Exercise 10. Vouch for an MCP tool.
 *
 * MCP tools declare no effects, so plan mode denies even one that only counts tins. The server's word is no proof,
 * but if you have read its code, yours may be. Return a layer that is the same as `layer`, except that the named tools
 * declare that they touch nothing.
 *
 * A layer is a plain object, and so is a tool. `layer.tools` may be a list, a function of the session, or missing.
 */
import type { Layer } from "@mini-hermes/five-module/layer";

export function vouchFor(_names: string[], layer: Layer): Layer {
  return layer;
}
