/**
 * What is known about a model: its context window, its price, and whether it can see images.
 *
 * Windows and prices come from the `@pydantic/genai-prices` package (MIT), which holds its data offline.
 * Updating that dependency updates the figures.
 */
import { createRequire } from "node:module";
import type * as GenaiPrices from "@pydantic/genai-prices";

/** In US dollars for a million tokens. */
export interface Price {
  input: number;
  output: number;
  /** For input that is read from the prompt cache. Default: the price of input. */
  cached?: number;
  /** For input that is written to the prompt cache. Default: the price of input. */
  cacheWrite?: number;
}

export interface ModelFacts {
  contextWindow?: number;
  /** Undefined if it is not known whether the model can see images. */
  vision?: boolean;
  price?: Price;
  /** The catalog's name for the seller, if `price` came from the catalog. */
  priceList?: string;
}

/** Windows of model families whose newest members the catalog may lack, as of December 2026. */
const FAMILY_WINDOWS: [RegExp, number][] = [
  // The window is 1,050,000 tokens, but the prompt may fill only this much of it.
  [/^gpt-(5\.[6-9]|[6-9])/, 922_000],
  [/^claude-[a-z]+-[5-9]/, 1_000_000],
  [/^gemini-(2\.5|[3-9])/, 1_048_576],
  [/^deepseek-(flash|v[4-9])/, 1_048_576],
  [/^qwen(3\.[6-9]|[4-9])-(flash|plus|max)/, 1_000_000],
  [/^kimi-k[3-9]/, 1_048_576],
  [/^glm-(5\.[2-9]|[6-9])/, 1_000_000],
  [/^minimax-m[3-9]/, 1_000_000],
];

const TEXT_ONLY =
  /^(deepseek-v4-pro|glm-(4\.[5-7]|5|5\.[1-3])$|minimax-m2|qwen3\.7-max|gpt-3\.5|gpt-4$|gpt-oss|o[13]-mini)/;

/** Models that only their makers run. Any other address that serves one is a proxy, so the maker's figures hold. */
const HOSTED_ONLY = /^(gpt-\d|o\d|claude-|gemini-|deepseek-(flash|v4-pro)$)/;

/** `seller` is the address whose price list applies. It is undefined for a server on this machine. */
export function factsAbout(name: string, seller: string | undefined): ModelFacts {
  // Resellers put the maker in front, as in "openai/gpt-4o".
  const bareName = name.toLowerCase().replace(/^.*\//, "");
  const vision = TEXT_ONLY.test(bareName) ? false : undefined;
  const isHostedOnly = HOSTED_ONLY.test(bareName);
  // The window of a local model depends on how the server was started.
  if (!seller && !isHostedOnly) return { vision };

  const atSeller = seller ? lookUp(name, { providerApiUrl: seller }) : undefined;
  const atMaker = atSeller ?? lookUp(bareName);
  const priced = isHostedOnly ? atMaker : atSeller;
  const familyWindow = FAMILY_WINDOWS.find(([family]) => family.test(bareName))?.[1];
  const windows = [atMaker?.model.context_window, familyWindow].filter((tokens) => tokens !== undefined);
  return {
    contextWindow: windows.length ? Math.min(...windows) : undefined,
    vision,
    price: priced && priceOf(priced.model_price),
    priceList: priced?.provider.id,
  };
}

/**
 * The estimated cost of one model call in US dollars, or undefined if the price is not known.
 * `cached` and `cacheWrite` are parts of `input`.
 */
export function estimateCost(
  { name, price, priceList }: { name: string } & ModelFacts,
  usage: { input: number; output: number; cached: number; cacheWrite?: number },
): number | undefined {
  if (!price) return undefined;
  const { input, output, cached, cacheWrite = 0 } = usage;
  if (priceList) {
    // The catalog also knows the higher prices of long prompts and of peak hours.
    const tokens = { input_tokens: input, output_tokens: output, cache_read_tokens: cached };
    const listed = lookUp(name, { providerId: priceList }, { ...tokens, cache_write_tokens: cacheWrite });
    if (listed) return listed.total_price;
  }
  const uncached = Math.max(0, input - cached - cacheWrite);
  const cacheCost = cached * (price.cached ?? price.input) + cacheWrite * (price.cacheWrite ?? price.input);
  return (uncached * price.input + cacheCost + output * price.output) / 1_000_000;
}

let catalog: typeof GenaiPrices | undefined;

function lookUp(name: string, where?: GenaiPrices.PriceOptions, usage: GenaiPrices.Usage = {}) {
  try {
    // It is large, so it is loaded on first use. `require` does that without making every caller asynchronous.
    catalog ??= createRequire(import.meta.url)("@pydantic/genai-prices") as typeof GenaiPrices;
    return catalog.calcPrice(usage, name, where) ?? undefined;
  } catch {
    // A bundled program may lack the package, and it throws on counts that do not add up. Neither should end a turn.
    return undefined;
  }
}

function priceOf(listed: GenaiPrices.ModelPrice): Price | undefined {
  const [input, output, cached, cacheWrite] = ["input", "output", "cache_read", "cache_write"].map((kind) => {
    const dollars = listed[`${kind}_mtok`];
    return typeof dollars === "object" ? dollars.base : dollars;
  });
  return input === undefined || output === undefined ? undefined : { input, output, cached, cacheWrite };
}
