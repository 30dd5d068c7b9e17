/** Sends a request and reads its response event by event, giving up if the server goes silent. */
import { isLoopback } from "@mini-hermes/core-loop/parts";
import { createParser } from "eventsource-parser";
import { withLinkedSignal } from "../base/abort.ts";
import { isObject, tryParse } from "../base/json.ts";
import { type HttpRequest, sendHttp } from "./http.ts";
import { badReply, errorInReply } from "./provider-error.ts";
import type { ResponseReader } from "./wire-format.ts";

interface StreamOptions {
  reader: ResponseReader;
  /** Whether the reader has seen the end of the reply. The token counts may still follow. */
  hasEnded(): boolean;
  expectsStream: boolean;
  stallMs: number;
}

const MAX_REPLY_LENGTH = 256 * 1024 * 1024;
/** How long to wait for the token counts after the reply itself has ended. */
const WAIT_FOR_USAGE_MS = 2_000;
/** How many times `stallMs` a reply may take to start. DeepSeek queues a request for up to ten minutes. */
const START_FACTOR = 4;

export function streamResponse(request: HttpRequest, options: StreamOptions): Promise<void> {
  const { reader, hasEnded, expectsStream, stallMs } = options;
  return withLinkedSignal([request.signal], async (controller) => {
    const timers = stallTimers(stallMs, isLoopback(request.url.hostname), () => controller.abort());
    try {
      const response = await sendHttp({ ...request, signal: controller.signal });
      const isStream = expectsStream && !/json|html/.test(response.headers["content-type"] ?? "");
      const parser = isStream ? eventParser(reader, timers.sawEvent) : wholeBodyParser(reader);
      const decoder = new TextDecoder();
      let length = 0;
      for await (const piece of response) {
        length += piece.length;
        if (length > MAX_REPLY_LENGTH) throw badReply("The reply never ends.");
        timers.sawBytes();
        parser.feed(decoder.decode(piece, { stream: true }));
        if (hasEnded()) timers.sawEnd();
      }
      parser.end();
    } catch (error) {
      if (request.signal.aborted) throw error;
      const isDropped = controller.signal.aborted || (error as { code?: string }).code === "ECONNRESET";
      // A connection that is lost after the end of the reply costs only the token counts.
      if (isDropped && hasEnded()) return;
      throw controller.signal.aborted ? new Error(`Timed out: no reply for over ${stallMs / 1000} s.`) : error;
    } finally {
      timers.stop();
    }
  });
}

interface Parser {
  feed(text: string): void;
  end(): void;
}

function eventParser(reader: ResponseReader, onEvent: () => void): Parser {
  const parser = createParser({
    onEvent({ event, data }) {
      if (event === "error") throw errorInReply(data);
      if (data.startsWith("[DONE]")) reader.done?.();
      else if (data && event !== "ping") {
        onEvent();
        reader.read(parseObject(data));
      }
    },
    // llama.cpp reports a failure on a line that starts with "error:", which is not a standard field.
    onError({ field, value }) {
      if (field === "error") throw errorInReply(value);
    },
  });
  // The last event may lack its blank line.
  return { feed: parser.feed, end: () => parser.feed("\n\n") };
}

/** For `stream: false`, and for servers that ignore `stream: true`. */
function wholeBodyParser(reader: ResponseReader): Parser {
  let text = "";
  return {
    feed(piece) {
      text += piece;
    },
    end() {
      // Some servers send a stream under the content type of JSON.
      if (/^\s*(data|event):/.test(text)) return eventParser(reader, () => {}).feed(`${text}\n\n`);
      reader.read(parseObject(text));
      reader.done?.();
    },
  };
}

function parseObject(json: string): object {
  const value = tryParse(json);
  const object: unknown = Array.isArray(value) ? value[0] : value;
  if (isObject(object)) return object;
  const code = json.trimStart().startsWith("<") ? "WEB_PAGE" : "BAD_REPLY";
  throw badReply(`The server sent something that is not a model's reply: ${json.slice(0, 2000)}`, code);
}

/** A server that has hung looks the same as one that is thinking, so the only remedy is a time limit. */
function stallTimers(stallMs: number, isLocal: boolean, giveUp: () => void) {
  // Keep-alive comments do not reset this one.
  const noEvents = setTimeout(giveUp, Math.min(stallMs * START_FACTOR, 2 ** 31 - 1));
  // A local server sends nothing at all while it reads the prompt, so this one starts with its first event.
  let noBytes = isLocal ? undefined : setTimeout(giveUp, stallMs);
  let noUsage: NodeJS.Timeout | undefined;

  return {
    sawBytes: (): void => void noBytes?.refresh(),
    sawEvent(): void {
      noBytes ??= setTimeout(giveUp, stallMs);
      noEvents.refresh();
      noUsage?.refresh();
    },
    sawEnd(): void {
      noUsage ??= setTimeout(giveUp, WAIT_FOR_USAGE_MS);
    },
    stop(): void {
      for (const timer of [noEvents, noBytes, noUsage]) clearTimeout(timer);
    },
  };
}
