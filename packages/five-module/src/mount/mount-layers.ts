/**
 * Runs layers in a loop that is not ours. `mountLayers` returns the prompt text, tools and turn hooks of one
 * conversation. Every tool call goes through the same ToolRunner and guards as in our own agent.
 */
import { randomUUID } from "node:crypto";
import { ConfigError } from "@mini-hermes/core-loop";
import { clip, resultText } from "@mini-hermes/core-loop/parts";
import { withLinkedSignal } from "../base/abort.ts";
import { temporaryFolder } from "../base/folders.ts";
import { isObject } from "../base/json.ts";
import { createSecrets } from "../base/secrets.ts";
import { checkUserId } from "../history/backend.ts";
import type { Layer, Turn } from "../layer-hooks.ts";
import { createSession } from "../layers/create-session.ts";
import { collectPromptBlocks, joinBlocks, lastOfEachName, openLayers, runHook, statusOf } from "../layers/run-hooks.ts";
import { ToolRunner } from "../tool-runner.ts";
import { nameOf } from "../tools/arguments.ts";
import type { ToolResult } from "../types/events.ts";
import { type Message, noteMessage } from "../types/messages.ts";
import { createState } from "../types/state.ts";
import type { Tool } from "../types/tool.ts";
import type { CallOptions, Host, Mounted, MountedTool, Saved } from "./types.ts";

const NO_SIGNAL = new AbortController().signal;

export async function mountLayers(given: Layer[], host: Host = {}): Promise<Mounted> {
  if ("userId" in host) checkUserId(host.userId);
  const { saved, userId = saved?.userId, onEvent } = host;
  if (saved) checkSaved(saved, userId);
  const layers = lastOfEachName(given);
  const secrets = createSecrets(host.secrets, host.passEnv);
  const values = new Map(Object.entries(saved?.state ?? {}));
  const origins = new Set(saved?.origins);
  const waitingNotes = [...(saved?.pending ?? [])];
  const folder = temporaryFolder();
  const dir = host.dir ?? saved?.dir;

  const session = createSession({
    ...host,
    id: host.id ?? saved?.id,
    userId,
    dir: () => dir ?? folder.path(),
    state: createState(values),
    note(note) {
      origins.add(note.origin);
      waitingNotes.push(noteMessage(note).content);
    },
    hasNote: (origin) => origins.has(origin),
    layers,
    secrets,
  });

  let closed: Promise<void> | undefined;
  function close(): Promise<void> {
    closed ??= runHook(layers, (layer) => layer.close?.(session), session).then(folder.cleanUp);
    return closed;
  }
  // If opening fails, the caller gets nothing to close, so we stop what the earlier layers have started.
  const closeAndThrow = (error: unknown): Promise<never> => close().then(() => Promise.reject(error));

  const { tools, commands } = await openLayers(layers, session, host.tools).catch(closeAndThrow);
  const prompt = joinBlocks(await collectPromptBlocks(layers, session).catch(closeAndThrow));
  const runner = new ToolRunner({ tools, session, layers, secrets, onEvent, images: false });

  /** The turn that has begun and not ended. It may have begun before the state was saved. */
  let turn: Turn | undefined = saved?.turn && { ...structuredClone(saved.turn), session, signal: NO_SIGNAL, text: "" };

  async function run(tool: string | Tool, args: unknown, options: CallOptions = {}): Promise<ToolResult> {
    const { id = randomUUID(), signal = NO_SIGNAL } = options;
    const result = await runner.call(tool, args, { ...options, id, signal });
    if (result.outcome === "waiting") return result;
    turn?.messages.push(...callMessages(id, nameOf(tool), secrets.mask(resultText(args)), result));
    // During a turn, a tool result is our only way into the other loop's history, so waiting notes go with it.
    return { ...result, text: [result.text, ...waitingNotes.splice(0)].join("\n\n") };
  }
  async function call(tool: string | Tool, args: unknown, ...context: unknown[]): Promise<string> {
    return (await withLinkedSignal(signalsIn(context), ({ signal }) => run(tool, args, { signal }))).text;
  }
  function wrap(tool: Tool): MountedTool {
    const { name, description, jsonSchema } = tool;
    return { name, description, jsonSchema, execute: (args, ...context) => call(tool, args, ...context) };
  }

  function turnWithAnswer(answer: string, caller: string): Turn {
    if (!turn) throw new Error(`${caller} was called without a turn. Call beforeTurn with the user's message first.`);
    const text = secrets.mask(answer);
    return { ...turn, messages: [...turn.messages, { role: "assistant", content: text }], text };
  }

  return {
    prompt,
    tools: tools.map(wrap),
    definitions: runner.definitions,
    call,
    run,
    check: (tool, args, options) => runner.check(tool, args, { ...options, signal: options?.signal ?? NO_SIGNAL }),
    commands,
    session,
    wrap,
    guarded({ name, effects, command, alone }, body) {
      const described = { name, effects, command, alone, description: "", jsonSchema: {} };
      return (args, ...rest) =>
        call({ ...described, run: (read) => lastValue(body(read as typeof args, ...rest)) }, args, ...rest);
    },
    async beforeTurn(typed, { signal = NO_SIGNAL } = {}) {
      const input = secrets.mask(typed);
      const begun: Turn = { session, input, signal, messages: [], text: "" };
      await runHook(layers, (layer) => layer.beforeTurn?.(begun), session);
      turn = { ...begun, messages: [{ role: "user", content: input }] };
      return [...waitingNotes.splice(0), input].map((content) => ({ role: "user", content }));
    },
    async beforeAnswer(answer) {
      const answered = turnWithAnswer(answer, "beforeAnswer");
      const objections = await runHook(layers, (layer) => layer.beforeAnswer?.(answered), session);
      if (objections.length === 0) return undefined;
      for (const objection of objections) session.note(objection);
      return waitingNotes.splice(0).join("\n\n");
    },
    async afterTurn(answer) {
      const ended = turnWithAnswer(answer, "afterTurn");
      turn = undefined;
      await runHook(layers, (layer) => layer.afterTurn?.(ended), session);
    },
    status: () => statusOf(layers, session),
    sessionDeleted: async (id) => void (await runHook(layers, (layer) => layer.sessionDeleted?.(id, session), session)),
    save: () => ({
      version: 1,
      id: session.id,
      userId,
      dir: dir ?? folder.pathIfUsed(),
      state: Object.fromEntries(values),
      origins: [...origins],
      pending: [...waitingNotes],
      turn: turn && { input: turn.input, messages: [...turn.messages] },
    }),
    close,
  };
}

/** State that is only partly read could lift a restriction such as plan mode, so we refuse anything doubtful. */
function checkSaved(saved: Saved, userId: string | undefined): void {
  if (saved.version > 1) {
    throw new ConfigError(`The saved state has format version ${saved.version}; this release reads 1. Upgrade.`);
  }
  if (saved.version !== 1 || !isObject(saved.state) || ![saved.origins, saved.pending].every(Array.isArray)) {
    throw new ConfigError("`saved` is not what save() returned. If you stored it as JSON text, parse it first.");
  }
  if (saved.userId === undefined && userId !== undefined) {
    throw new ConfigError("The saved state has no user. If it belongs to this one, pass `{ ...saved, userId }`.");
  }
  if (saved.userId !== userId) {
    throw new ConfigError("The saved state belongs to another user. Keep one for each conversation.");
  }
}

/** The other loop keeps the real history. Layers read a turn's calls from this shortened copy, in our own format. */
function callMessages(id: string, name: string, json: string, { text }: ToolResult): Message[] {
  return [
    { role: "assistant", content: null, tool_calls: [{ id, type: "function", function: { name, arguments: json } }] },
    { role: "tool", tool_call_id: id, content: clip(text, 8_000) },
  ];
}

/** The body of an `async function*` tool runs only while its values are read. The last value is its result. */
export async function lastValue(result: unknown, onValue?: (value: unknown) => void): Promise<unknown> {
  if (!(Symbol.asyncIterator in Object(result))) return result;
  let last: unknown;
  for await (last of result as AsyncIterable<unknown>) onValue?.(last);
  return last;
}

/** The OpenAI Agents SDK calls it `signal`, and the Vercel AI SDK calls it `abortSignal`. */
function signalsIn(context: unknown[]): AbortSignal[] {
  const found = context.filter(isObject).flatMap(({ signal, abortSignal }) => [signal, abortSignal]);
  return found.filter((each) => each instanceof AbortSignal);
}
