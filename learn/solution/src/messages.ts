// #from system-prompt
/** A conversation is a list of messages, in the shape that the Chat Completions API uses. */
export type Message = { role: "system" | "user"; content: string } | Reply | ToolResult;

export interface Reply {
  role: "assistant";
  content: string;
  tool_calls?: ToolCall[];
  // #from streaming
  /** What a thinking model wrote before its reply. DeepSeek refuses a history from which this is missing. */
  reasoning_content?: string;
  // #end
}

export interface ToolCall {
  id: string;
  type: "function";
  /** `arguments` is JSON that the model wrote, so it may be broken. */
  function: { name: string; arguments: string };
}

export interface ToolResult {
  role: "tool";
  tool_call_id: string;
  content: string;
}
