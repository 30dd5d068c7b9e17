/** Calls the hooks of a list of layers, and decides what happens when one of them throws. */
import { unlessAborted } from "../base/abort.ts";
import { messageOf } from "../base/errors.ts";
import type { Call, Layer, Lazy } from "../layer-hooks.ts";
import type { PromptBlock, ToolResult } from "../types/events.ts";
import type { Note } from "../types/messages.ts";
import type { Command, Session } from "../types/session.ts";
import type { Tool } from "../types/tool.ts";
import { warnOfUnknownMembers } from "./unknown-members.ts";

/** Each tool and command comes with the name of the layer that added it. */
export interface Additions {
  tools: (Tool & { origin: string })[];
  commands: (Command & { origin: string })[];
}

/** Opens each layer in order, and collects what they add. A layer's tool replaces an earlier tool of the same name. */
export async function openLayers(layers: Layer[], session: Session, ownTools: Tool[] = []): Promise<Additions> {
  for (const layer of layers) {
    warnOfUnknownMembers(layer, session);
    await layer.open?.(session);
  }

  const read = async <T>(list: Lazy<T[]> = []): Promise<T[]> => (typeof list === "function" ? list(session) : list);
  const added: Additions = { tools: ownTools.map((tool) => ({ ...tool, origin: "agent" })), commands: [] };
  for (const layer of layers) {
    added.tools.push(...(await read(layer.tools)).map((tool) => ({ ...tool, origin: layer.name })));
    added.commands.push(...(await read(layer.commands)).map((command) => ({ ...command, origin: layer.name })));
  }
  return { tools: lastOfEachName(added.tools), commands: lastOfEachName(added.commands) };
}

export function lastOfEachName<T extends { name: string }>(items: T[]): T[] {
  return [...new Map(items.map((item) => [item.name, item])).values()];
}

export async function collectPromptBlocks(layers: Layer[], session: Session): Promise<PromptBlock[]> {
  const blocks: PromptBlock[] = [];
  for (const layer of layers) {
    const text = await layer.prompt?.(session);
    if (text) blocks.push({ origin: layer.name, text: session.mask(text) });
  }
  return blocks;
}

export function joinBlocks(blocks: PromptBlock[]): string {
  return blocks.map((block) => block.text).join("\n\n");
}

export async function statusOf(layers: Layer[], session: Session): Promise<{ layer: string; text: string }[]> {
  const lines = await runHook(layers, (layer) => layer.status?.(session), session);
  return lines.map(({ origin, text }) => ({ layer: origin, text }));
}

export function isVisible(layers: Layer[], path: string, call: Call, part: "name" | "content"): boolean {
  try {
    return layers.every((layer) => !layer.visible || layer.visible(path, call, part));
  } catch {
    return false;
  }
}

/** Returns the texts that the layers want to add to this result. After an interrupt, we do not wait for them. */
export async function runAfterTool(layers: Layer[], call: Call, result: ToolResult): Promise<string[]> {
  const listeners = layers.filter((layer) => layer.afterTool);
  if (listeners.length === 0) return [];
  const masked = { ...result, text: call.session.mask(result.text) };
  const running = runHook(listeners, (layer) => layer.afterTool?.(call, masked), call.session);
  const remarks = await unlessAborted(call.signal, () => running);
  return remarks?.map(({ text }) => text) ?? [];
}

/**
 * Calls one hook on each layer in turn, and returns any text that they give back.
 * A layer that fails at its extra work, such as recalling memories, must not end the turn. The user gets a notice.
 */
export async function runHook(layers: Layer[], hook: (layer: Layer) => unknown, session: Session): Promise<Note[]> {
  const texts: Note[] = [];
  for (const layer of layers) {
    try {
      const text = await hook(layer);
      if (typeof text === "string" && text.trim()) texts.push({ origin: layer.name, text: session.mask(text) });
    } catch (error) {
      session.notice(`The ${layer.name} layer failed: ${messageOf(error)}`);
    }
  }
  return texts;
}
