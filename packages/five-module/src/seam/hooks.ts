/** The other side of the seam: how a list of layers is asked, and what happens when one of them throws. */
import { untilAborted } from "../abort.ts";
import { messageOf } from "../errors/causes.ts";
import type { PromptBlock } from "../events.ts";
import type { Command } from "./command.ts";
import { type Awaitable, type Call, type Denial, deny, type Layer, type Lazy } from "./layer.ts";
import type { Session } from "./session.ts";
import type { Tool } from "./tool.ts";

/** Every call passes here. All guards speak before any `beforeTool`, so a user's yes never overrides a rule. */
export async function gate(layers: Layer[], call: Call): Promise<Denial | undefined> {
  for (const hook of ["guard", "beforeTool"] as const) {
    for (const layer of layers.filter((each) => each[hook])) {
      try {
        const denial = await untilAborted(call.signal, () => layer[hook]?.(call));
        if (denial) return denial;
      } catch (error) {
        call.signal.throwIfAborted();
        return deny(`The ${layer.name} layer could not check this call: ${messageOf(error)}`);
      }
    }
  }
  return undefined;
}

export function isVisible(layers: Layer[], path: string, call: Call, part: "name" | "content"): boolean {
  try {
    return layers.every((layer) => !layer.visible || layer.visible(path, call, part));
  } catch {
    return false;
  }
}

/** The same question with no tool call behind it, so nothing that the user allowed for one applies. */
export function isVisibleTo(session: Session, layers: Layer[], path: string, part: "name" | "content"): boolean {
  return isVisible(layers, path, { name: "", args: {}, effects: [], command: undefined, session, signal: NEVER }, part);
}

const NEVER = new AbortController().signal;

export function wrapCommand(layers: Layer[], argv: string[], call: Call): string[] {
  return layers.reduce((wrapped, layer) => layer.wrapCommand?.(wrapped, call) ?? wrapped, argv);
}

/** A layer that cannot do its extra work, such as recall, should not cost the user the turn. */
export async function notifyLayers(
  layers: Layer[],
  hook: (layer: Layer) => Awaitable<void>,
  notice: (text: string) => void,
): Promise<void> {
  for (const layer of layers) {
    try {
      await hook(layer);
    } catch (error) {
      notice(`The ${layer.name} layer failed: ${messageOf(error)}`);
    }
  }
}

export function lastOfEachName<T extends { name: string }>(items: T[]): T[] {
  return [...new Map(items.map((item) => [item.name, item])).values()];
}

export interface Additions {
  tools: (Tool & { origin: string })[];
  commands: (Command & { origin: string })[];
}

/** Opens each layer, in order, and gathers what they add. */
export async function openLayers(layers: Layer[], session: Session): Promise<Additions> {
  for (const layer of layers) await layer.open?.(session);

  const read = async <T>(list: Lazy<T[]> = []): Promise<T[]> => (typeof list === "function" ? list(session) : list);
  const added: Additions = { tools: [], commands: [] };
  for (const layer of layers) {
    added.tools.push(...(await read(layer.tools)).map((tool) => ({ ...tool, origin: layer.name })));
    added.commands.push(...(await read(layer.commands)).map((command) => ({ ...command, origin: layer.name })));
  }
  return { tools: lastOfEachName(added.tools), commands: lastOfEachName(added.commands) };
}

export async function layerBlocks(layers: Layer[], session: Session): Promise<PromptBlock[]> {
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
