/**
 * A conversation is a list of messages. We use the shape of OpenAI's Chat Completions API, which most providers accept.
 *
 * A turn with one tool call adds four messages:
 *
 *   user       "What is in a.txt?"
 *   assistant  tool_calls: [{ id: "1", function: { name: "read", arguments: '{"path":"a.txt"}' } }]
 *   tool       tool_call_id: "1", content: "hello"
 *   assistant  "It says hello."
 */
export type Message = SystemMessage | UserMessage | AssistantMessage | ToolMessage;

/** Instructions for the whole conversation. If there is one, it comes first. */
export interface SystemMessage {
  role: "system";
  content: string;
}

export interface UserMessage {
  role: "user";
  content: string;
  images?: Image[];
}

/** A reply from the model: text, requests to run tools, or both. */
export interface AssistantMessage {
  role: "assistant";
  content: string | null;
  tool_calls?: ToolCall[];
  /** The model's thinking. DeepSeek refuses a conversation that does not send it back. */
  reasoning_content?: string;
}

export interface ToolCall {
  id: string;
  type: "function";
  /** `arguments` is a string of JSON that the model wrote, so it may be invalid. */
  function: { name: string; arguments: string };
  /** Gemini puts a signature here, which we must send back unchanged. */
  extra_content?: unknown;
}

/** The result of the call whose `id` is `tool_call_id`. */
export interface ToolMessage {
  role: "tool";
  tool_call_id: string;
  content: string;
  images?: Image[];
}

/** A picture that goes with a message. Step 2 sends these to the model; step 1 does not. */
export interface Image {
  /** For example "image/png". */
  mediaType: string;
  /** The bytes, in base64. */
  data: string;
}
