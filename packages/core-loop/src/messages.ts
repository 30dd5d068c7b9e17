/** A conversation is a list of messages in the Chat Completions shape, which every provider here speaks. */
export type Message = SystemMessage | UserMessage | AssistantMessage | ToolMessage;

export interface SystemMessage {
  role: "system";
  content: string;
}

export interface UserMessage {
  role: "user";
  content: string;
  images?: Image[];
}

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
  /** `arguments` is JSON as the model wrote it, so it may not parse. */
  function: { name: string; arguments: string };
  /** Gemini's signature on the call, which must go back unchanged. */
  extra_content?: unknown;
}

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
