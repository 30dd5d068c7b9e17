/**
 * Exercise 2a. Write a layer: read before write.
 *
 * A model that writes a file which it has never read destroys what was in it. Deny a write to a file that exists,
 * unless this session has read or written it before. Go by `call.effects`, never by a tool's name.
 *
 * A `guard` only judges. Take notes in `beforeTool`, which runs after every guard has passed, and keep them in
 * `call.session.state`. Let a tool that declares no effects pass. `deny(reason)` is exported beside `Layer`.
 */
import type { Layer } from "@mini-hermes/five-module/layer";

export function readBeforeWrite(): Layer {
  return { name: "read-before-write" };
}
