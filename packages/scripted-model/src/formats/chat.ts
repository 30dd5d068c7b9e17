/** OpenAI's Chat Completions format: `POST /chat/completions`. */
import { type Format, halves, openAIError, openAIOverflow, words } from "../format.ts";
import type { Request } from "../request.ts";
import type { Reply } from "../script.ts";
import type { Tokens } from "../usage.ts";

const envelope = ({ id }: Reply): object => ({ id: `chatcmpl-${id}`, created: 0, model: "scripted" });

export const chat: Format<Request> = {
  toChat(body) {
    if (!Array.isArray(body.messages)) throw new Error("The request has no list of messages.");
    return body;
  },

  findMistake({ messages }) {
    for (const [index, { role, content, images, tool_call_id = "" }] of messages.entries()) {
      if (images) return `messages[${index}] has the unknown field "images".`;
      if (tool_call_id.length > 40) return `messages[${index}].tool_call_id is longer than 40 characters.`;
      const hasImage = Array.isArray(content) && content.some((part) => part.type === "image_url");
      if (hasImage && role !== "user") return `messages[${index}]: image URLs are only allowed in user messages.`;
    }
    return undefined;
  },

  whole(reply, _, usage) {
    const { text = null, reasoning, calls, end } = reply;
    const message = { role: "assistant", content: text, reasoning_content: reasoning, tool_calls: calls };
    const choices = [{ index: 0, message, finish_reason: end ? null : finishReason(reply) }];
    return { ...envelope(reply), object: "chat.completion", choices, usage: usage && usageOf(usage) };
  },

  stream(reply, body, usage) {
    const wantsUsage = usage && body.stream_options?.include_usage;
    const usageChunks = wantsUsage ? [{ ...chunk(reply, {}), choices: [], usage: usageOf(usage) }] : [];
    return {
      events: (reply.deltas ?? deltasOf(reply)).map((delta) => chunk(reply, delta)),
      ending: [chunk(reply, {}, finishReason(reply)), ...usageChunks, "data: [DONE]\n\n"],
    };
  },

  errorBody: openAIError,
  errorEvent: (message) => ({ error: { message, type: "server_error", code: 502 } }),
  overflowMessage: openAIOverflow,
};

function deltasOf({ reasoning, text, calls = [] }: Reply): object[] {
  return [
    { role: "assistant", content: "" },
    ...words(reasoning).map((word) => ({ reasoning_content: word })),
    ...words(text).map((word) => ({ content: word })),
    ...calls.flatMap(({ function: { name, arguments: json }, ...rest }, index) => {
      const [first, second] = halves(json);
      return [
        { tool_calls: [{ index, ...rest, function: { name, arguments: first } }] },
        { tool_calls: [{ index, function: { arguments: second } }] },
      ];
    }),
  ];
}

function chunk(reply: Reply, delta: object, finish_reason: string | null = null): object {
  return { ...envelope(reply), object: "chat.completion.chunk", choices: [{ index: 0, delta, finish_reason }] };
}

function finishReason({ finish, calls, deltas }: Reply): string {
  return finish ?? (calls?.length || deltas?.some((delta) => "tool_calls" in delta) ? "tool_calls" : "stop");
}

function usageOf({ input, output, cached }: Tokens): object {
  return {
    prompt_tokens: input,
    completion_tokens: output,
    total_tokens: input + output,
    prompt_tokens_details: { cached_tokens: cached },
  };
}
