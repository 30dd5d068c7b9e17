/**
 * Exercise 2a. Write a layer: read before write.
 *
 * A model that writes a file which it has never read destroys what was in it. Deny a write to a file that exists,
 * unless this session has read or written it before. Go by `call.effects`, never by a tool's name.
 *
 * Use `guard` to deny a call, and `afterTool` to record the files that a call has seen. Count only calls that
 * succeeded, and keep the list in `call.session.state`. Allow a tool that declares no effects.
 * `deny(reason)` is exported beside `Layer`.
 */
import type { Layer } from "@mini-hermes/five-module/layer";

export function readBeforeWrite(): Layer {
  return { name: "read-before-write" };
}
