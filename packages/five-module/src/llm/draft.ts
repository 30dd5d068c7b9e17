/** A reply arrives in pieces, which collect in a draft. Only a draft that proves to be complete becomes a reply. */
import { randomUUID } from "node:crypto";
import type { ToolCall } from "@mini-hermes/core-loop";
import { storableArguments } from "../base/json.ts";
import type { Emit, Usage } from "../types/events.ts";
import type { Message, RawCall, Reply, StoredAssistantMessage } from "../types/messages.ts";
import type { KnownEndpoint } from "./models.ts";
import { badReply } from "./provider-error.ts";

export interface DraftCall extends RawCall {
  /** Gemini's signature on the call. */
  signature?: unknown;
}

type Mask = (text: string) => string;
type ProviderFields = Omit<StoredAssistantMessage, "role" | "content" | "tool_calls">;

const THINK_START = "<think>";
const THINK_END = "</think>";

export class Draft {
  text = "";
  calls: DraftCall[] = [];
  /** Stored with the reply: who wrote it, and the reasoning that must be sent back to them. */
  readonly fields: ProviderFields;
  finishReason = "";
  /** The provider's own words on why it stopped. */
  finishDetails = "";
  /** The server has said that the reply is over. Without this, a broken stream would look like a short answer. */
  hasEnded = false;
  usage?: Usage;
  /** The part of the input that was written to the prompt cache, which some providers charge more for. */
  cacheWrite = 0;
  /** In US dollars, if the provider says what it charged. */
  cost?: number;
  /** The reply began with reasoning that had a `</think>` but no `<think>`. */
  omitsThinkStart = false;
  /** Ollama names itself in every Chat Completions response. */
  isFromOllama = false;

  private place: "start" | "thinking" | "after-thinking" | "answer" = "start";
  /** Text that may turn out to be the start of a tag. */
  private pending = "";
  /** The end of the text so far, in which a `</think>` may have begun. */
  private tail = "";
  /** While this is true, the text is not shown, because it may turn out to be reasoning. */
  private holdsText: boolean;

  constructor(
    private readonly endpoint: KnownEndpoint,
    private readonly emit: Emit,
  ) {
    const { source, api, omitsThinkStart = false } = endpoint;
    this.fields = api === "chat" ? { source } : { source, api };
    this.holdsText = omitsThinkStart;
  }

  addReasoning(text: string | null | undefined): void {
    if (text) this.emit({ type: "reasoning", text });
  }

  /** Some servers leave the model's reasoning in the text, as a `<think>` block at its start. It is taken out here. */
  addText(piece: string | null | undefined): void {
    this.pending += piece ?? "";
    if (this.place === "start") {
      const start = this.pending.trimStart();
      if (start.startsWith(THINK_START)) {
        this.moveToThinkBlock(this.pending.indexOf(THINK_START) + THINK_START.length);
        this.place = "thinking";
        this.holdsText = false;
      } else if (!THINK_START.startsWith(start)) this.place = "answer";
    }
    if (this.place === "thinking") {
      const end = this.pending.indexOf(THINK_END);
      this.addReasoning(this.moveToThinkBlock(end >= 0 ? end : startOfPartialTag(this.pending)));
      if (end < 0) return;
      this.moveToThinkBlock(THINK_END.length);
      this.place = "after-thinking";
    }
    if (this.place === "after-thinking") {
      this.moveToThinkBlock(this.pending.length - this.pending.trimStart().length);
      if (this.pending) this.place = "answer";
    }
    if (this.place === "answer") this.flushAnswer();
  }

  /** Throws unless the draft is a complete reply. With `mayCallTools` false, any call that the model made is dropped. */
  finish(history: Message[], mayCallTools: boolean, mask: Mask): Reply {
    if (!this.hasEnded) throw badReply("The stream ended before the reply did.");
    if (this.place === "start") this.flushAnswer();
    const end = endingOf(this.finishReason, this.finishDetails);
    if (this.holdsText && this.text) this.emit({ type: "text", text: this.text });
    if (!this.text.trim() && !this.calls.length) {
      // This one is not retried, because asking again would spend the whole cap again.
      if (end === "length") throw badReply("All of it went on reasoning.", "CAP_SPENT");
      throw badReply("The reply was empty.", history.at(-1)?.role === "tool" ? "EMPTY_AFTER_RESULT" : undefined);
    }
    // Calls are run whatever the finish reason is, because many servers say "stop" after a call.
    const calls = mayCallTools ? withUniqueIds(this.calls, history) : [];
    // At the output cap, a call with no arguments was cut off. Unfinished JSON keeps it from being run.
    const last = calls.at(-1);
    if (last && end === "length") last.json ||= "{";

    const text = mask(this.text);
    if (!text.trim() && !calls.length) return { text: "", calls, end };
    // Signed reasoning may go back only to the model that wrote it, so the model's name is stored with it.
    const isSigned = this.fields.native || this.fields.reasoning_details || this.calls.some((call) => call.signature);
    if (isSigned) this.fields.model = this.endpoint.name;
    const message: StoredAssistantMessage = { role: "assistant", content: text || null, ...this.safeFields(mask) };
    if (calls.length) message.tool_calls = calls.map((call) => storedCall(call, mask));
    return { message, text, calls, end };
  }

  /** The text so far is kept, and marked. Calls and signed reasoning are dropped, because they may be unfinished. */
  interrupted(mask: Mask): Reply {
    const text = mask(this.text);
    const { native, boundTo, reasoning_details, ...fields } = this.safeFields(mask);
    const content = `${text}\n[interrupted by the user]`;
    const message: StoredAssistantMessage = { role: "assistant", content, ...fields, interrupted: true };
    return { message: text.trim() ? message : undefined, text, calls: [], end: "interrupted" };
  }

  private flushAnswer(): void {
    const text = this.pending;
    this.pending = "";
    this.text += text;
    const recent = this.tail + text;
    this.tail = recent.slice(1 - THINK_END.length);
    if (recent.includes(THINK_END) && this.startsWithReasoning())
      this.takeBackReasoning(this.text.length > text.length);
    else if (text && !this.holdsText) this.emit({ type: "text", text });
  }

  /**
   * Some chat templates write `<think>` into the prompt, so the reply has only the closing tag. An answer that talks
   * about the tag has it after a space or a quote, or inside code.
   */
  private startsWithReasoning(): boolean {
    const { thinkBlock, reasoning_content, reasoning } = this.fields;
    const before = this.text.slice(0, this.text.indexOf(THINK_END));
    const isInCode = before.split("```").length % 2 === 0;
    return !(thinkBlock || reasoning_content || reasoning || isInCode || /<think>|[ `"'(]$/.test(before));
  }

  private takeBackReasoning(hasEarlierText: boolean): void {
    if (hasEarlierText && !this.holdsText) this.emit({ type: "discard" });
    [this.pending, this.text, this.tail, this.place] = [this.text, "", "", "thinking"];
    this.omitsThinkStart = true;
    this.holdsText = false;
    this.addText("");
  }

  private moveToThinkBlock(length: number): string {
    const moved = this.pending.slice(0, length);
    this.pending = this.pending.slice(length);
    this.fields.thinkBlock = (this.fields.thinkBlock ?? "") + moved;
    return moved;
  }

  /** A key must not be stored. It is masked in plain reasoning. Signed reasoning cannot be edited, so it is left out. */
  private safeFields(mask: Mask): ProviderFields {
    const fields = { ...this.fields };
    for (const plain of ["reasoning_content", "reasoning", "thinkBlock"] as const) {
      if (fields[plain]) fields[plain] = mask(fields[plain]);
    }
    for (const signed of ["native", "reasoning_details"] as const) {
      const json = JSON.stringify(fields[signed]);
      if (json && mask(json) !== json) delete fields[signed];
    }
    return fields;
  }
}

/** Where a `</think>` that is split across two pieces may begin. */
function startOfPartialTag(text: string): number {
  const start = text.lastIndexOf("<");
  return start >= 0 && THINK_END.startsWith(text.slice(start)) ? start : text.length;
}

const FINISHED =
  /^(|null|stop(_\w+)?|end(_\w+)?|eos(_token)?|completed?|finish(ed)?|tool_(calls?|use)|function_call)$/i;
const UNFINISHED = /length|max.*tokens|pause_turn/i;
const FILTERED = /filter|safety|prohibited|recitation|blocklist|refusal|sensitive/i;

/** A finish reason that we do not know counts as a failure, so that half a reply is never taken for the answer. */
function endingOf(finishReason: string, details: string): "complete" | "length" {
  if (FINISHED.test(finishReason)) return "complete";
  if (UNFINISHED.test(finishReason)) return "length";
  if (FILTERED.test(finishReason) && !/malformed/i.test(finishReason)) {
    throw badReply(`The provider stopped the reply (${finishReason}). ${details}`.trim(), "content_filter");
  }
  throw badReply(`The server gave up on the reply (${finishReason}).`);
}

/** A result finds its call by id, so an id that is missing or already used is replaced. */
function withUniqueIds(calls: DraftCall[], history: Message[]): DraftCall[] {
  const isUsed = (id: string): boolean => history.some((each) => each.role === "tool" && each.tool_call_id === id);
  const real = calls.filter((call) => call.name || call.json || call.id);
  return real.map((call, index) => {
    const isUnique = call.id && real.findIndex(({ id }) => id === call.id) === index && !isUsed(call.id);
    return isUnique ? call : { ...call, id: `call_${randomUUID().slice(0, 8)}` };
  });
}

/** A name or arguments that a provider would refuse must not enter history, or every later request would fail. */
function storedCall({ id, name, json, signature }: DraftCall, mask: Mask): ToolCall {
  const safeName = name.replace(/[^\w-]/g, "_").slice(0, 64) || "unnamed";
  const safeArguments = mask(storableArguments(json));
  const call: ToolCall = { id, type: "function", function: { name: safeName, arguments: safeArguments } };
  return signature === undefined ? call : { ...call, extra_content: signature };
}
