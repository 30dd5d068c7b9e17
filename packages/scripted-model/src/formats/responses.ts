/** OpenAI's Responses format, without stored state: `POST /responses`. */
import { type Format, halves, openAIError, openAIOverflow, sign, words } from "../format.ts";
import { chatTool, type SentMessage, textOf } from "../request.ts";
import type { Reply } from "../script.ts";
import type { Tokens } from "../usage.ts";

interface Body {
  model: string;
  instructions?: string;
  input: string | Item[];
  tools?: { name: string; description?: string; parameters?: unknown }[];
  tool_choice?: unknown;
  max_output_tokens?: number;
}

/** A message, a reasoning item, a function call, or a call's output. */
interface Item {
  type?: string;
  id?: string;
  status?: string;
  role?: string;
  phase?: string;
  content?: string | Part[];
  summary?: Part[];
  encrypted_content?: string;
  call_id?: string;
  name?: string;
  arguments?: string;
  output?: string | Part[];
}

interface Part {
  type: string;
  text?: string;
  image_url?: unknown;
  annotations?: unknown[];
}

const CHAT_FIELDS = ["messages", "max_tokens", "max_completion_tokens", "reasoning_effort", "response_format"];

export const responses: Format<Body> = {
  toChat(body) {
    const messages: SentMessage[] = body.instructions ? [{ role: "system", content: body.instructions }] : [];
    let reasoning: string | undefined;
    const currentReply = (): SentMessage => {
      if (messages.at(-1)?.role !== "assistant" || reasoning !== undefined) {
        messages.push({ role: "assistant", content: null, reasoning_content: reasoning });
      }
      reasoning = undefined;
      return messages.at(-1) as SentMessage;
    };
    for (const item of itemsOf(body)) {
      const { type, role = "", call_id: id = "", name = "", arguments: json = "" } = item;
      if (type === "reasoning") reasoning = textOf(item.summary);
      else if (type === "function_call_output") {
        messages.push({ role: "tool", tool_call_id: id, content: chatContent(item.output) });
      } else if (type === "function_call") {
        const reply = currentReply();
        reply.tool_calls = [...(reply.tool_calls ?? []), { id, function: { name, arguments: json } }];
      } else if (role === "assistant") {
        const reply = currentReply();
        reply.content = `${reply.content ?? ""}${textOf(item.content)}`;
      } else messages.push({ role, content: chatContent(item.content) });
    }
    const tools = body.tools?.map((tool) => chatTool(tool, tool.parameters));
    return { messages, tools: body.tool_choice === "none" ? undefined : tools };
  },

  findMistake(body) {
    const chatField = CHAT_FIELDS.find((field) => field in body);
    if (chatField) return `Unsupported parameter: '${chatField}'. It belongs to Chat Completions.`;
    if ((body.max_output_tokens ?? 16) < 16) return "max_output_tokens must be 16 or more.";
    const items = itemsOf(body);
    return items.map((item, index) => checkItem(item, index, items, body.model)).find(Boolean);
  },

  whole: (reply, body, usage) => responseOf(reply, outputOf(reply, body), usage),

  stream(reply, body, usage) {
    const output = outputOf(reply, body);
    const response = responseOf(reply, output, usage);
    const created = { type: "response.created", response: { ...response, status: "in_progress", output: [] } };
    const events = [created, ...output.flatMap(eventsOf)];
    // A broken stream also lacks the event that finishes its last item.
    const lastItemDone = output.length ? events.splice(-1) : [];
    return { events, ending: [...lastItemDone, { type: `response.${response.status}`, response }] };
  },

  errorBody: openAIError,
  errorEvent: (message) => ({ type: "error", code: "server_error", message }),
  overflowMessage: openAIOverflow,
};

function itemsOf({ input }: Body): Item[] {
  if (typeof input === "string") return [{ role: "user", content: input }];
  if (!Array.isArray(input)) throw new Error("The request has no input.");
  return input;
}

function checkItem(item: Item, index: number, items: Item[], model: string): string | undefined {
  const { type, id = "", call_id = "", role, content } = item;
  if (call_id.length > 64) return `input[${index}].call_id is longer than 64 characters.`;
  if (type === "reasoning") {
    if (!item.encrypted_content) return `Item with id '${id}' not found. Items are not stored.`;
    if (item.encrypted_content !== encrypt(model, id, textOf(item.summary))) {
      return `The encrypted content for item ${id} could not be verified.`;
    }
    const next = items[index + 1];
    if (next?.type === "function_call" || next?.role === "assistant") return undefined;
    return `Item '${id}' of type 'reasoning' was provided without its required following item.`;
  }
  if (type === "function_call" && id && !id.startsWith("fc")) return `input[${index}].id must begin with 'fc'.`;
  const reasoningId = /rs_[\da-f]+/.exec(id)?.[0];
  if (reasoningId && !items.some((each) => each.id === reasoningId)) {
    return `Item '${id}' was provided without its required 'reasoning' item: '${reasoningId}'.`;
  }
  const allowed = role === "assistant" ? /^(output_text|refusal)$/ : /^input_/;
  const wrongPart = Array.isArray(content) ? content.find((part) => !allowed.test(part.type)) : undefined;
  return wrongPart && `input[${index}] has a part of type '${wrongPart.type}', which the role '${role}' cannot have.`;
}

function outputOf({ reasoning, text, calls = [] }: Reply, body: Body): Item[] {
  const replyId = sign(itemsOf(body).length, reasoning, text, calls).slice(0, 12);
  // The ids of the other items name the reasoning item, so that `checkItem` can tell when it is missing.
  const id = reasoning === undefined ? replyId : `rs_${replyId}`;
  const output: Item[] = [];
  if (reasoning !== undefined) {
    const summary = [{ type: "summary_text", text: reasoning }];
    output.push({ type: "reasoning", id, summary, encrypted_content: encrypt(body.model, id, reasoning) });
  }
  if (text) {
    const content = [{ type: "output_text", text, annotations: [] }];
    const phase = calls.length ? "commentary" : "final_answer";
    output.push({ type: "message", id: `msg_${id}`, status: "completed", role: "assistant", phase, content });
  }
  for (const [index, { id: call_id, function: called }] of calls.entries()) {
    output.push({ type: "function_call", id: `fc_${id}_${index}`, status: "completed", call_id, ...called });
  }
  return output;
}

function responseOf({ id, finish = "stop", end }: Reply, output: Item[], usage: Tokens | undefined) {
  const isComplete = finish === "stop" || finish === "tool_calls";
  const status = isComplete ? "completed" : "incomplete";
  return {
    id: `resp_${id}`,
    object: "response",
    model: "scripted",
    status: end ? "in_progress" : status,
    incomplete_details: isComplete ? null : { reason: finish === "length" ? "max_output_tokens" : finish },
    output,
    usage: usage && {
      input_tokens: usage.input,
      input_tokens_details: { cached_tokens: usage.cached },
      output_tokens: usage.output,
      total_tokens: usage.input + usage.output,
    },
  };
}

function eventsOf(item: Item, output_index: number): object[] {
  const event = (type: string, fields: object): object => ({ type: `response.${type}`, output_index, ...fields });
  const added = (empty: Item): object => event("output_item.added", { item: { ...item, ...empty } });
  const deltas = (type: string, pieces: string[], place?: object): object[] =>
    pieces.map((delta) => event(`${type}.delta`, { item_id: item.id, ...place, delta }));
  const done = event("output_item.done", { item });

  if (item.type === "function_call") {
    const pieces = deltas("function_call_arguments", halves(item.arguments ?? ""));
    return [added({ status: "in_progress", arguments: "" }), ...pieces, done];
  }
  if (item.type === "reasoning") {
    const place = { summary_index: 0 };
    return [
      // As at OpenAI, the encrypted content is complete only when the item is done.
      added({ summary: [], encrypted_content: "partial" }),
      event("reasoning_summary_part.added", { ...place, part: { type: "summary_text", text: "" } }),
      ...deltas("reasoning_summary_text", words(textOf(item.summary)), place),
      done,
    ];
  }
  const place = { content_index: 0 };
  return [
    added({ status: "in_progress", content: [] }),
    event("content_part.added", { ...place, part: { type: "output_text", text: "", annotations: [] } }),
    ...deltas("output_text", words(textOf(item.content)), place),
    done,
  ];
}

function encrypt(model: string, id: string, reasoning: string): string {
  return `encrypted-${sign(model, id, reasoning)}`;
}

function chatContent(content: Item["content"]): SentMessage["content"] {
  if (!Array.isArray(content)) return content;
  if (!content.some((part) => part.image_url)) return textOf(content);
  return content.map(({ text, image_url: url }) =>
    url ? { type: "image_url", image_url: { url: String(url) } } : { type: "text", text },
  );
}
