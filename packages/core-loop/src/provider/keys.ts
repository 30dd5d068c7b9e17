/** Finds the API keys in use, so that they can be masked in text and kept from the commands that the model runs. */

const KEY_VARIABLE = /_API_KEYS?$|^ANTHROPIC_(AUTH_)?TOKEN$|^OPENAI_(ADMIN_KEY|CUSTOM_HEADERS)$/i;

/** The keys of model providers. Other keys, such as a search engine's, may be handed to a tool on purpose. */
const MODEL_PROVIDER =
  /^(MINI_HERMES|DEEPSEEK|(AZURE_)?OPENAI|OPENROUTER|GEMINI|ANTHROPIC|GROQ|MISTRAL|XAI|DASHSCOPE|MOONSHOT|KIMI|ZHIPU|ZAI|GLM|MINIMAX|SILICONFLOW)_/i;

/** Local servers take placeholders such as "none" or "ollama". Hiding those would garble ordinary text. */
const SHORTEST_KEY = 8;
const PLACEHOLDER =
  /^(sk-)?(lm.?studio|llama.?cpp|localhost|not.?(needed|required)|no.?key.?required|placeholder|anything)$/i;

/** Every key worth hiding: the configured ones, and the model providers' in the environment. */
export function knownKeys(configured: string[] = []): string[] {
  const inEnvironment = Object.keys(process.env)
    .filter((name) => KEY_VARIABLE.test(name) && MODEL_PROVIDER.test(name))
    .flatMap((name) => splitKeys(process.env[name]));
  return [...new Set([...configured, ...inEnvironment])].filter(
    (key) => key.length >= SHORTEST_KEY && !PLACEHOLDER.test(key),
  );
}

/**
 * The environment for a child process. Variables are dropped by name, and also by value, because a key may be exported
 * under any name. The names in `passEnv` are kept, unless they hold a model provider's key.
 */
export function environmentWithoutKeys(configured: string[] = [], passEnv: string[] = []): NodeJS.ProcessEnv {
  const keys = knownKeys(configured);
  const isSafe = ([name, value]: [string, string | undefined]): boolean => {
    if (keys.some((key) => value?.includes(key))) return false;
    return !KEY_VARIABLE.test(name) || (passEnv.includes(name) && !MODEL_PROVIDER.test(name));
  };
  return Object.fromEntries(Object.entries(process.env).filter(isSafe));
}

/** One key, or several as a list or with commas between them. */
export function splitKeys(keys: string | string[] = []): string[] {
  return [keys]
    .flat()
    .flatMap((text) => text.split(","))
    .map((key) => key.trim())
    .filter(Boolean);
}
