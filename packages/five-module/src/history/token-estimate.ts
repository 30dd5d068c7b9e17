/**
 * How full is the context window? Only the provider can count tokens, and it tells us only after a request.
 * So we estimate from the number of bytes, and scale the estimate by how wrong it was last time.
 */
import { isObject } from "../base/json.ts";
import type { Message } from "../types/messages.ts";

/** Every model has its own tokenizer. Four bytes for a token is close enough for English, code and Chinese. */
export const BYTES_PER_TOKEN = 4;
/** Providers scale an image down and charge by its area, so its size in bytes does not matter. */
const TOKENS_PER_IMAGE = 1_000;

export type CompressionReason = "threshold" | "overflow" | "asked";

/** The two sizes are in estimated tokens. */
export interface CompressionTarget {
  reason: CompressionReason;
  /** How much history there is room for. */
  room: number;
  /** How much one request to the model may hold. */
  window: number;
}

export function sizeOf(values: unknown[]): number {
  return values.reduce<number>((sum, value) => sum + sizeOfOne(value), 0);
}

function sizeOfOne(value: unknown): number {
  if (!isObject(value)) return Buffer.byteLength(JSON.stringify(value)) / BYTES_PER_TOKEN;
  // `native` repeats the text beside encrypted reasoning, whose length says little about its tokens.
  const { images, native, ...text } = value;
  const imageTokens = Array.isArray(images) ? images.length * TOKENS_PER_IMAGE : 0;
  return Buffer.byteLength(JSON.stringify(text)) / BYTES_PER_TOKEN + imageTokens;
}

interface Options {
  contextWindow?: number | (() => number | undefined);
  compressAt?: number;
  overhead?: unknown[];
}

export class TokenEstimate {
  private readonly overhead: number;
  private historySize: number;
  private scale = 1;
  /** After a compression, we do not try another until the estimate has grown past this. */
  private nextAttemptAt = 0;

  constructor(
    history: Message[],
    private readonly options: Options,
  ) {
    this.overhead = sizeOf(options.overhead ?? []);
    this.historySize = sizeOf(history);
  }

  /** The size of the next request, in the provider's tokens. */
  tokens(): number {
    return Math.round((this.overhead + this.historySize) * this.scale);
  }

  add(message: Message): void {
    this.historySize += sizeOf([message]);
  }

  /** Takes the provider's own count of the request that was just made. */
  correct(realTokens: number): void {
    this.scale = Math.max(1, realTokens / (this.overhead + this.historySize));
  }

  isOverThreshold(): boolean {
    return this.tokens() > Math.max(this.threshold(), this.nextAttemptAt);
  }

  target(reason: CompressionReason): CompressionTarget {
    // After an overflow, we only know that the real window is smaller than this request.
    const window = reason === "overflow" ? Math.min(this.tokens(), this.window()) : this.window();
    // We divide by the scale because compression measures with `sizeOf`, which is not scaled.
    const room = Math.min(this.threshold(), this.tokens()) / this.scale - this.overhead;
    return { reason, room, window: window / this.scale };
  }

  /** Call this after each attempt to compress, whether or not it helped. */
  restart(history: Message[]): void {
    this.historySize = sizeOf(history);
    const grown = this.tokens() * 1.2;
    this.nextAttemptAt = this.tokens() > this.window() ? grown : Math.min(grown, this.window());
  }

  private window(): number {
    const { contextWindow } = this.options;
    return (typeof contextWindow === "function" ? contextWindow() : contextWindow) ?? 128_000;
  }

  private threshold(): number {
    return this.window() * (this.options.compressAt ?? 0.7);
  }
}
