/** The providers that can be chosen by name. Everything that differs between them is in this table. */

/** A wire format: OpenAI's Chat Completions, OpenAI's Responses, or Anthropic's Messages. */
export type Api = "chat" | "responses" | "messages";

export interface Provider extends Address {
  /** Further addresses of the same provider, such as the one for accounts outside China. */
  otherAddresses?: Address[];
  /** Where to look for a local server if nothing listens at `baseURL`. */
  olderBaseURL?: string;
  /** Default: "chat". Step 1 always uses "chat", which every provider here also serves. */
  api?: Api;
  /** In tokens. It is used only for a model whose own window is unknown. Default: 128,000. */
  contextWindow?: number;
  /** It is chosen automatically only when no other key is given, because its variable is often set for other tools. */
  chosenLast?: boolean;
  /** Chat Completions fields that a model needs in every request. */
  body?(model: string): Record<string, unknown>;
  /** Chat Completions fields that turn thinking off, for background calls. */
  noThinking?: Record<string, unknown>;
  /** The Chat Completions field that caps the output, if it is not `max_tokens`. */
  capField?: string;
}

export interface Address {
  baseURL: string;
  /** The variable that holds the key. A local server needs none. */
  keyVariable?: string;
  /** Keys that start with this work only at this address. */
  keyPrefix?: string;
  /** The model to use when none is named. */
  model?: string;
}

/** When no provider is named, the first one whose key is set is used. */
export const PROVIDERS: Record<string, Provider> = {
  deepseek: {
    baseURL: "https://api.deepseek.com",
    keyVariable: "DEEPSEEK_API_KEY",
    model: "deepseek-flash",
    contextWindow: 1_048_576,
    noThinking: { thinking: { type: "disabled" } },
  },
  openai: {
    baseURL: "https://api.openai.com/v1",
    keyVariable: "OPENAI_API_KEY",
    model: "gpt-6-luna",
    api: "responses",
    // From GPT-5.6 on, Chat Completions refuses tools unless reasoning is off. Older models refuse the field itself.
    body: (model) => (/^gpt-(5\.[6-9]|[6-9])/.test(model) ? { reasoning_effort: "none" } : {}),
    capField: "max_completion_tokens",
  },
  openrouter: {
    baseURL: "https://openrouter.ai/api/v1",
    keyVariable: "OPENROUTER_API_KEY",
    model: "deepseek/deepseek-v4.1-flash",
    noThinking: { reasoning: { enabled: false } },
  },
  gemini: {
    baseURL: "https://generativelanguage.googleapis.com/v1beta/openai",
    keyVariable: "GEMINI_API_KEY",
    model: "gemini-3.8-flash",
  },
  anthropic: {
    baseURL: "https://api.anthropic.com/v1",
    keyVariable: "ANTHROPIC_API_KEY",
    model: "claude-haiku-5-5",
    api: "messages",
    contextWindow: 200_000,
    chosenLast: true,
  },
  qwen: {
    baseURL: "https://dashscope.aliyuncs.com/compatible-mode/v1",
    keyVariable: "DASHSCOPE_API_KEY",
    model: "qwen3.8-flash",
    otherAddresses: [{ baseURL: "https://dashscope-intl.aliyuncs.com/compatible-mode/v1" }],
    noThinking: { enable_thinking: false },
    chosenLast: true,
  },
  kimi: {
    baseURL: "https://api.moonshot.cn/v1",
    keyVariable: "MOONSHOT_API_KEY",
    model: "kimi-k3",
    otherAddresses: [
      { baseURL: "https://api.moonshot.ai/v1" },
      { baseURL: "https://api.kimi.com/coding/v1", keyPrefix: "sk-kimi-", model: "kimi-for-coding" },
    ],
    chosenLast: true,
  },
  glm: {
    baseURL: "https://open.bigmodel.cn/api/paas/v4",
    keyVariable: "ZHIPU_API_KEY",
    model: "glm-5.3-flash",
    otherAddresses: [{ baseURL: "https://api.z.ai/api/paas/v4", keyVariable: "ZAI_API_KEY" }],
    chosenLast: true,
  },
  minimax: {
    baseURL: "https://api.minimaxi.com/v1",
    keyVariable: "MINIMAX_API_KEY",
    model: "MiniMax-M3",
    otherAddresses: [{ baseURL: "https://api.minimax.io/v1" }],
    // Without this, the model's thinking arrives inside the answer.
    body: () => ({ reasoning_split: true }),
    capField: "max_completion_tokens",
    chosenLast: true,
  },
  siliconflow: {
    baseURL: "https://api.siliconflow.cn/v1",
    keyVariable: "SILICONFLOW_API_KEY",
    model: "deepseek-ai/DeepSeek-V4-Flash",
    otherAddresses: [
      { baseURL: "https://api.siliconflow.cn/v1", keyVariable: "SILICONFLOW_CN_API_KEY" },
      { baseURL: "https://api.siliconflow.com/v1" },
    ],
    chosenLast: true,
  },
  ollama: { baseURL: "http://localhost:11434/v1", contextWindow: 64_000 },
  "llama.cpp": {
    baseURL: "http://localhost:9931/v1",
    olderBaseURL: "http://localhost:8080/v1",
    // The server runs one model, and answers to any name.
    model: "default",
    contextWindow: 32_000,
  },
};

/** All of a provider's addresses, the main one first. Each has the provider's variable and model unless it names its own. */
export function addressesOf({ baseURL, keyVariable, model, otherAddresses = [], olderBaseURL }: Provider): Address[] {
  const older = olderBaseURL ? [{ baseURL: olderBaseURL }] : [];
  return [{ baseURL }, ...otherAddresses, ...older].map((address) => ({ keyVariable, model, ...address }));
}
