/** Why a server says that a reply ended. Only a reason known to mean "finished" is believed to. */
import { badReply } from "./bad-reply.ts";

const AT_THE_CAP = /length|max.*tokens/i;
const FILTERED = /filter|safety|prohibited|recitation|blocklist/i;
const FINISHED =
  /^(|null|stop(_\w+)?|end(_\w+)?|eos(_token)?|completed?|finish(ed)?|tool_(calls?|use)|function_call)$/i;

export function endingOf(finishReason: string): "complete" | "length" {
  if (FINISHED.test(finishReason)) return "complete";
  if (AT_THE_CAP.test(finishReason)) return "length";
  if (FILTERED.test(finishReason) && !/malformed/i.test(finishReason)) {
    throw Object.assign(new Error(`The provider stopped the reply (${finishReason}).`), { code: "content_filter" });
  }
  throw badReply(`The server gave up on the reply (${finishReason}).`);
}
