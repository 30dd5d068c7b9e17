/**
 * What the three framework adapters have in common. The framework is called the host. A bridge is `mountLayers` for one
 * turn, plus a way to run the host's own tools behind the layers' guards without changing the form of their results.
 */
import type { Host, Layer, Saved, Tool, ToolResult } from "@mini-hermes/five-module/layer";
import { maskStrings, mountLayers } from "@mini-hermes/five-module/layer";
import { type DeclaredEffects, describeCall } from "./effects.ts";

export interface LayerOptions extends Omit<Host, "tools"> {
  /** What each of your own tools touches, by the tool's name. A tool that is not listed may touch anything. */
  effects?: Record<string, DeclaredEffects>;
}

export type Bridge = Awaited<ReturnType<typeof openBridge>>;
/** `approved` is true if a person has approved the call through the host. */
type HostCall = { id: string; name: string; args: unknown; signal?: AbortSignal; approved?: boolean };
/** `output` is what the tool returned, `added` is the text that the layers add to it, and `error` is what it threw. */
type HostResult = ToolResult & { output?: unknown; added?: string; error?: unknown };

/** The layers see at most this much of a result. The host gets all of it. */
const MAX_SHOWN = 50_000;
const warningsGiven = new Set<string>();

/** `history` is all that the model will be sent. Leave it out if the host keeps its history out of our sight. */
export async function openBridge(layers: Layer[], options: LayerOptions, history?: unknown[]) {
  // What a layer says as it opens is about the set-up, such as a missing sandbox. It must be seen with no listener too.
  let isOpening = true;
  const onEvent = options.onEvent ?? ((event) => isOpening && event.type === "notice" && warnOnce(event.text));
  const saved = withoutLostNotes(options.saved, history);
  const mounted = await mountLayers(layers, { ...options, tools: [], onEvent, saved });
  isOpening = false;

  const effects = new Map(Object.entries(options.effects ?? {}));
  const verdicts = new Map<string, ToolResult | undefined>();
  // Some servers give several calls the same id, so the id alone does not say which call was checked.
  const keyOf = ({ id, name, args }: HostCall): string => JSON.stringify([id, name, args]);
  const isLayerTool = (name: string): boolean => mounted.tools.some((tool) => tool.name === name);
  function toolFor({ name, args }: HostCall, run: () => unknown = () => {}): Tool | string {
    if (isLayerTool(name)) return name;
    const declared = effects.get(name);
    return { name, description: "", jsonSchema: {}, run, ...(declared && describeCall(declared, Object(args))) };
  }

  /** Asks the layers ahead of time, for a host that must know whether a call needs approval before it runs the call. */
  async function checkCall(call: HostCall): Promise<ToolResult | undefined> {
    const verdict = await mounted.check(toolFor(call), call.args, { ...call, canWait: true });
    if (verdict?.outcome !== "waiting") verdicts.set(keyOf(call), verdict);
    return verdict;
  }

  /** `invoke` runs the host's own tool. It is not used if the tool belongs to a layer. */
  async function runCall(call: HostCall, invoke: () => unknown): Promise<HostResult> {
    // `beforeTool` may have asked a person, so a call that was checked ahead of time is not put to them again.
    const refusal = verdicts.get(keyOf(call));
    const request = { ...call, canWait: true, checked: verdicts.delete(keyOf(call)) };
    if (refusal) return refusal;

    let own: { output?: unknown; error?: unknown; shown: string } | undefined;
    async function run(): Promise<string> {
      try {
        const output = maskOutput(await invoke(), mounted.session.mask);
        own = { output, shown: asText(output).slice(0, MAX_SHOWN) || "(no output)" };
        return own.shown;
      } catch (error) {
        own = { error, shown: "" };
        throw error;
      }
    }
    const result = await mounted.run(toolFor(call, run), call.args, request);
    if (!own) return { ...result, output: result.text };
    return { ...result, ...own, added: result.text.slice(own.shown.length).trim() };
  }

  /** The caller may keep its own copy of the user's earlier messages, so all of them are masked for each request. */
  const maskInput = <M extends object>(messages: M[]): M[] =>
    messages.map((each) => (isFromUser(each) ? maskStrings(each, mounted.session.mask) : each));

  /** Starts a turn with the last of the user's messages, and returns the messages with the layers' notes before it. */
  async function beginTurn<M extends object>(given: M[], signal?: AbortSignal) {
    const messages = maskInput(given);
    const index = Math.max(0, messages.findLastIndex(isFromUser));
    const input = wordsOf(Object(messages.findLast(isFromUser)).content);
    const notes = (await mounted.beforeTurn(input, { signal })).slice(0, -1);
    return [...messages.slice(0, index), ...notes, ...messages.slice(index)];
  }

  /** Tells the user which hooks cannot reach the host's tools. */
  function reportLimits(hostTools: { name: string; runsHere: boolean }[]): void {
    const report = options.onEvent ? mounted.session.notice : warnOnce;
    const all = hostTools.map(({ name }) => name).join(", ");
    const elsewhere = hostTools.flatMap(({ name, runsHere }) => (runsHere ? [] : name)).join(", ");
    for (const { name, visible, wrapCommand, guard, beforeTool, afterTool } of layers) {
      if ((visible || wrapCommand) && all) report(`The ${name} layer can deny a call to ${all}. ${NOT_INSIDE}`);
      if ((guard || beforeTool || afterTool) && elsewhere) {
        report(`The ${name} layer cannot follow calls to ${elsewhere}, which the framework does not run itself.`);
      }
    }
  }

  return { ...mounted, isLayerTool, checkCall, runCall, maskInput, beginTurn, reportLimits };
}

const NOT_INSIDE =
  "Its hooks `visible` and `wrapCommand` do not work inside a framework's tool. If one lists files or runs commands, " +
  "make it with our tool() and add it in a layer.";

function warnOnce(text: string): void {
  if (!warningsGiven.has(text)) process.emitWarning(text, "LayerWarning");
  warningsGiven.add(text);
}

/** A host may trim its history, or never store our notes. A layer that finds its note gone adds it again. */
function withoutLostNotes(saved: Saved | undefined, history: unknown[] | undefined): Saved | undefined {
  if (!history || !Array.isArray(saved?.origins)) return saved;
  const sent = JSON.stringify([history, saved.pending]);
  return { ...saved, origins: saved.origins.filter((origin) => sent.includes(`<note from=\\"${origin}\\"`)) };
}

/** An output with no key in it stays the same object. One with a key becomes plain JSON data, with the key masked. */
function maskOutput(output: unknown, mask: (text: string) => string): unknown {
  const text = asText(output);
  return mask(text) === text ? output : maskStrings(JSON.parse(JSON.stringify(output)), mask);
}

function isFromUser(message: object): boolean {
  return "role" in message && message.role === "user";
}

export function asText(value: unknown): string {
  return typeof value === "string" ? value : (JSON.stringify(value) ?? "");
}

/** A message's content is a string, or a list of parts of which some have text. */
function wordsOf(content: string | object[] = ""): string {
  if (typeof content === "string") return content;
  return content.flatMap((part) => ("text" in part ? part.text : [])).join("\n");
}
