/** Sends a request and reads its response event by event, giving up if the server goes silent. */
import { isLoopback } from "@mini-hermes/core-loop/parts";
import { createParser } from "eventsource-parser";
import { withLinkedSignal } from "../base/abort.ts";
import { isObject, tryParse } from "../base/json.ts";
import type { Draft } from "./draft.ts";
import { type HttpRequest, sendHttp } from "./http.ts";
import { badReply, errorInReply } from "./provider-error.ts";
import type { WireFormat } from "./wire-format.ts";

const MAX_REPLY_LENGTH = 256 * 1024 * 1024;
/** How long to wait for the token counts after the reply itself has ended. */
const WAIT_FOR_USAGE_MS = 2_000;
/** How many times `stallMs` a reply may take to start. DeepSeek queues a request for up to ten minutes. */
const START_FACTOR = 4;

/** The draft may have ended before the response does, because the token counts come last. */
export function streamResponse(
  request: HttpRequest,
  format: WireFormat,
  draft: Draft,
  { stream, stallMs }: { stream: boolean; stallMs: number },
): Promise<void> {
  return withLinkedSignal([request.signal], async (controller) => {
    const timers = stallTimers(stallMs, isLoopback(request.url.hostname), () => controller.abort());
    const read = format.createReader(draft);
    const events = createParser({
      onEvent({ event, data }) {
        if (event === "error") throw errorInReply(data);
        if (data.startsWith("[DONE]")) draft.hasEnded ||= format.endsWithDone === true;
        else if (data && event !== "ping") {
          timers.sawEvent();
          read(parseObject(data));
        }
      },
      // llama.cpp reports a failure on a line that starts with "error:", which is not a standard field.
      onError({ field, value }) {
        if (field === "error") throw errorInReply(value);
      },
    });

    try {
      const response = await sendHttp({ ...request, signal: controller.signal });
      // Some servers ignore `stream: true`.
      const isStream = stream && !/json|html/.test(response.headers["content-type"] ?? "");
      const decoder = new TextDecoder();
      let wholeBody = "";
      let length = 0;
      for await (const piece of response) {
        length += piece.length;
        if (length > MAX_REPLY_LENGTH) throw badReply("The reply never ends.");
        timers.sawBytes();
        const text = decoder.decode(piece, { stream: true });
        if (isStream) events.feed(text);
        else wholeBody += text;
        if (draft.hasEnded) timers.sawEnd();
      }
      // Some servers send a stream under the content type of JSON. The last event of any stream may lack its blank line.
      if (isStream || /^\s*(data|event):/.test(wholeBody)) return events.feed(`${wholeBody}\n\n`);
      read(parseObject(wholeBody));
      draft.hasEnded ||= format.endsWithDone === true;
    } catch (error) {
      if (request.signal.aborted) throw error;
      const isDropped = controller.signal.aborted || (error as { code?: string }).code === "ECONNRESET";
      // A connection that is lost after the end of the reply costs only the token counts.
      if (isDropped && draft.hasEnded) return;
      throw controller.signal.aborted ? new Error(`Timed out: no reply for over ${stallMs / 1000} s.`) : error;
    } finally {
      timers.stop();
    }
  });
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
