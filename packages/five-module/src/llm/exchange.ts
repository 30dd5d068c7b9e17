/**
 * One request and its response, read into a draft.
 *
 * The SDK sends the request, but we read the stream ourselves: its reader ends in the same quiet way after
 * a whole reply, a dropped connection, an `error:` line and a web page, and it has no timer for a stall.
 */
import { type Endpoint, openSdk } from "@mini-hermes/core-loop/parts";
import { createParser } from "eventsource-parser";
import type { OpenAI } from "openai";
import { withLinkedSignal } from "../base/abort.ts";
import { isObject, tryParse } from "../base/json.ts";
import { badReply, providerError } from "./bad-reply.ts";
import { isLoopback } from "./diagnose.ts";
import { addChunk, type Chunk, type Draft } from "./reply.ts";
import { watchForStall } from "./stall.ts";
import { transport } from "./transport.ts";

const MAX_BYTES = 256 * 1024 * 1024;

interface Exchange {
  endpoint: Endpoint;
  key: string | undefined;
  body: Record<string, unknown>;
  stallMs: number;
}

export function sendRequest(
  draft: Draft,
  { endpoint, key, body, stallMs }: Exchange,
  interrupt: AbortSignal,
): Promise<void> {
  return withLinkedSignal([interrupt], async (controller) => {
    const sdk = await sdkFor(endpoint, key);
    const watch = watchForStall(stallMs, isLoopback(new URL(endpoint.baseURL).hostname), () => controller.abort());
    const hasEnded = (): boolean => Boolean(draft.finishReason || draft.closed);
    try {
      const response = await sdk.post("/chat/completions", { body, signal: controller.signal }).asResponse();
      const isStream = body.stream && !/json|html/.test(response.headers.get("content-type") ?? "");
      const reader = isStream ? eventReader(draft, watch.data) : wholeReader(draft);
      const decoder = new TextDecoder();
      let bytes = 0;
      for await (const piece of response.body ?? []) {
        bytes += piece.length;
        if (bytes > MAX_BYTES) throw badReply("The reply never ends.");
        watch.bytes();
        reader.feed(decoder.decode(piece, { stream: true }));
        if (hasEnded()) watch.replyEnded();
      }
      reader.end();
    } catch (error) {
      if (interrupt.aborted) throw error;
      const isDropped = controller.signal.aborted || (error as { code?: string }).code === "ECONNRESET";
      // A connection lost after the end of the reply costs only the token counts.
      if (isDropped && hasEnded()) return;
      throw controller.signal.aborted ? new Error(`Timed out: no reply for over ${stallMs / 1000} s.`) : error;
    } finally {
      watch.stop();
    }
  });
}

interface Reader {
  feed(text: string): void;
  end(): void;
}

function eventReader(draft: Draft, onData: () => void): Reader {
  const parser = createParser({
    onEvent({ event, data }) {
      if (event === "error") throw providerError(data);
      if (data.startsWith("[DONE]")) draft.closed = true;
      else if (data && event !== "ping") {
        onData();
        addChunk(draft, parseChunk(data));
      }
    },
    onError({ field, value }) {
      if (field === "error") throw providerError(value);
    },
  });
  // The last event may lack its blank line.
  return { feed: parser.feed, end: () => parser.feed("\n\n") };
}

/** For `stream: false`, and for servers that ignore `stream: true`. */
function wholeReader(draft: Draft): Reader {
  let text = "";
  return {
    feed(piece) {
      text += piece;
    },
    end() {
      if (text.trimStart().startsWith("data:")) return eventReader(draft, () => {}).feed(`${text}\n\n`);
      addChunk(draft, parseChunk(text));
      draft.closed = true;
    },
  };
}

function parseChunk(json: string): Chunk {
  const value = tryParse(json);
  const chunk: unknown = Array.isArray(value) ? value[0] : value;
  if (isObject(chunk)) return chunk;
  throw badReply(`The server sent something that is not a chat completion: ${json.slice(0, 2000)}`);
}

const sdks = new WeakMap<Endpoint, { key: string | undefined; sdk: Promise<OpenAI> }>();

function sdkFor(endpoint: Endpoint, key: string | undefined): Promise<OpenAI> {
  const cached = sdks.get(endpoint);
  if (cached && cached.key === key) return cached.sdk;
  // Our own timers do the timing.
  const sdk = transport(endpoint.baseURL).then((fetch) =>
    openSdk(endpoint.baseURL, key, { fetch, timeout: 2 ** 31 - 1 }),
  );
  sdks.set(endpoint, { key, sdk });
  return sdk;
}
