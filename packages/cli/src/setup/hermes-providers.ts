/** What Hermes Agent 0.19 knows about the providers that take an API key, and how it chooses a wire format. */
import type { Api } from "@mini-hermes/core-loop/parts";

export interface HermesProvider {
  /** The first is the one that Hermes stores. */
  names: string[];
  baseURL: string;
  /** The variables that hold its key, in the order that Hermes tries them. */
  keyVariables: string[];
  /** The variable that replaces its address. */
  addressVariable?: string;
  /** Set if Hermes always uses this wire format with the provider. */
  mode?: string;
}

function row(names: string, baseURL: string, keys: string, addressVariable?: string, mode?: string): HermesProvider {
  return { names: names.split(" "), baseURL, keyVariables: keys.split(" "), addressVariable, mode };
}

// biome-ignore format: a table reads best with one row a line
export const HERMES_PROVIDERS: HermesProvider[] = [
  row("openrouter", "https://openrouter.ai/api/v1", "OPENROUTER_API_KEY", "OPENROUTER_BASE_URL"),
  row("openai-api openai", "https://api.openai.com/v1", "OPENAI_API_KEY", "OPENAI_BASE_URL"),
  row("gemini google", "https://generativelanguage.googleapis.com/v1beta", "GOOGLE_API_KEY GEMINI_API_KEY", "GEMINI_BASE_URL"),
  row("zai glm z-ai zhipu", "https://api.z.ai/api/paas/v4", "GLM_API_KEY ZAI_API_KEY Z_AI_API_KEY", "GLM_BASE_URL"),
  row("kimi-coding kimi moonshot", "https://api.moonshot.ai/v1", "KIMI_API_KEY KIMI_CODING_API_KEY", "KIMI_BASE_URL"),
  row("kimi-coding-cn kimi-cn", "https://api.moonshot.cn/v1", "KIMI_CN_API_KEY"),
  row("arcee", "https://api.arcee.ai/api/v1", "ARCEEAI_API_KEY", "ARCEE_BASE_URL"),
  row("gmi", "https://api.gmi-serving.com/v1", "GMI_API_KEY", "GMI_BASE_URL"),
  row("alibaba", "https://dashscope-intl.aliyuncs.com/compatible-mode/v1", "DASHSCOPE_API_KEY", "DASHSCOPE_BASE_URL"),
  row("deepseek", "https://api.deepseek.com/v1", "DEEPSEEK_API_KEY", "DEEPSEEK_BASE_URL"),
  row("xai grok", "https://api.x.ai/v1", "XAI_API_KEY", "XAI_BASE_URL", "codex_responses"),
  row("nvidia", "https://integrate.api.nvidia.com/v1", "NVIDIA_API_KEY", "NVIDIA_BASE_URL"),
  row("kilocode kilo", "https://api.kilo.ai/api/gateway", "KILOCODE_API_KEY", "KILOCODE_BASE_URL"),
  row("huggingface hf", "https://router.huggingface.co/v1", "HF_TOKEN", "HF_BASE_URL"),
  row("xiaomi mimo", "https://api.xiaomimimo.com/v1", "XIAOMI_API_KEY", "XIAOMI_BASE_URL"),
  row("ollama-cloud", "https://ollama.com/v1", "OLLAMA_API_KEY", "OLLAMA_BASE_URL"),
  row("lmstudio lm-studio", "http://127.0.0.1:1234/v1", "LM_API_KEY", "LM_BASE_URL"),
  row("anthropic claude", "https://api.anthropic.com", "ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL", "anthropic_messages"),
  row("minimax", "https://api.minimax.io/anthropic", "MINIMAX_API_KEY", "MINIMAX_BASE_URL"),
  row("minimax-cn", "https://api.minimaxi.com/anthropic", "MINIMAX_CN_API_KEY", "MINIMAX_CN_BASE_URL"),
];

/** Hermes takes all of these to mean "the server at `model.base_url`". */
export const CUSTOM_PROVIDER_NAMES = ["custom", "ollama", "vllm", "llamacpp", "llama.cpp", "llama-cpp"];

/** Kimi's subscription for coding has an address of its own. Its keys are recognised by their prefix. */
export const KIMI_CODING_PLAN = { keyPrefix: "sk-kimi-", baseURL: "https://api.kimi.com/coding" };

/** Hermes' names for the wire formats, and ours. We do not have the last two. */
export const API_MODES = new Map<string, Api | undefined>([
  ["chat_completions", "chat"],
  ["codex_responses", "responses"],
  ["anthropic_messages", "messages"],
  ["bedrock_converse", undefined],
  ["codex_app_server", undefined],
]);

/** The wire format that Hermes uses for an address when its configuration names none. */
export function modeOfAddress(baseURL: string): string {
  if (!URL.canParse(baseURL)) return "chat_completions";
  const { hostname, pathname } = new URL(baseURL.toLowerCase());
  if (hostname === "api.openai.com" || hostname === "api.x.ai") return "codex_responses";
  const isKimiPlan = hostname === "api.kimi.com" && pathname.includes("/coding");
  const hasAnthropicPath = /\/anthropic(\/v1)?\/*$/.test(pathname);
  return hostname === "api.anthropic.com" || isKimiPlan || hasAnthropicPath ? "anthropic_messages" : "chat_completions";
}
