/** A key is for its provider alone. A command that the model wrote must not be able to print one. */

const KEY_VARIABLE = /_API_KEYS?$|^ANTHROPIC_(AUTH_)?TOKEN$|^OPENAI_(ADMIN_KEY|CUSTOM_HEADERS)$/i;

/** The ones that pay for a model. A user may hand another, such as a search engine's, to an MCP server on purpose. */
const MODEL_PROVIDER = /^(MINI_HERMES|DEEPSEEK|(AZURE_)?OPENAI|OPENROUTER|GEMINI|ANTHROPIC|GROQ|MISTRAL|XAI)_/i;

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

/** Drops variables by name, and also by value, since a key may be exported under any name. */
export function environmentWithoutKeys(configured: string[] = []): NodeJS.ProcessEnv {
  const keys = knownKeys(configured);
  const isSafe = ([name, value]: [string, string | undefined]): boolean =>
    !KEY_VARIABLE.test(name) && !keys.some((key) => value?.includes(key));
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
