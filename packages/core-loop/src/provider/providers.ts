/** Providers all speak the same protocol. What differs between them is data. */
export interface Provider {
  baseURL: string;
  /** The variable that holds its key. A local server needs none. */
  keyVariable?: string;
  /** The model to use when none is named. */
  model?: string;
  contextWindow: number;
  /** Request fields that a model needs before it will call tools. */
  body?(model: string): Record<string, unknown>;
  /** Request fields that turn thinking off, for background calls. */
  noThinking?: Record<string, unknown>;
  /** What it calls the cap on output, if not `max_tokens`. */
  capField?: string;
}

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
    contextWindow: 922_000,
    // From GPT-5.6 on, tools are refused unless reasoning is off. Older models refuse the field itself.
    body: (model) => (/^gpt-(5\.[6-9]|[6-9])/.test(model) ? { reasoning_effort: "none" } : {}),
    capField: "max_completion_tokens",
  },
  openrouter: {
    baseURL: "https://openrouter.ai/api/v1",
    keyVariable: "OPENROUTER_API_KEY",
    model: "deepseek/deepseek-v4.1-flash",
    contextWindow: 128_000,
    noThinking: { reasoning: { enabled: false } },
  },
  gemini: {
    baseURL: "https://generativelanguage.googleapis.com/v1beta/openai",
    keyVariable: "GEMINI_API_KEY",
    model: "gemini-3.8-flash",
    contextWindow: 128_000,
  },
  ollama: { baseURL: "http://localhost:11434/v1", contextWindow: 64_000 },
  // The server runs one model, and answers to any name.
  "llama.cpp": { baseURL: "http://localhost:8080/v1", model: "default", contextWindow: 32_000 },
};
