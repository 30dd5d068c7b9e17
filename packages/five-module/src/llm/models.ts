/** The models that an agent may use, and what it has learned of each. Its sessions and children all share this. */
import { type ModelOptions, resolveEndpoint } from "@mini-hermes/core-loop";
import { type Endpoint, splitKeys } from "@mini-hermes/core-loop/parts";
import type { Secrets } from "../base/secrets.ts";
import type { Quirk } from "./quirks.ts";

export interface KnownEndpoint extends Endpoint {
  quirks: Set<Quirk>;
  /** After it has failed, a fallback goes first until this time. */
  restsUntil: number;
}

export interface Models {
  /** In the order to try them. This is the credential check: it throws if a key is missing. */
  chain(): KnownEndpoint[];
  active(): KnownEndpoint;
  use(model: ModelOptions): void;
}

export function createModels(model: ModelOptions | undefined, fallbacks: ModelOptions[], secrets: Secrets): Models {
  secrets.add([model, ...fallbacks].flatMap((each) => splitKeys(each?.apiKey)));
  // Resolved on first use, so that an agent with no key can still list and run its tools.
  let endpoints: KnownEndpoint[] | undefined;

  function chain(): KnownEndpoint[] {
    endpoints ??= resolveAll(model, fallbacks);
    const isResting = (endpoint: KnownEndpoint): number => Number(endpoint.restsUntil > Date.now());
    return endpoints.toSorted((a, b) => isResting(a) - isResting(b));
  }

  return {
    chain,
    active: () => chain()[0] as KnownEndpoint,
    use(next) {
      endpoints = resolveAll(next, fallbacks);
      secrets.add(splitKeys(next.apiKey));
    },
  };
}

function resolveAll(model: ModelOptions | undefined, fallbacks: ModelOptions[]): KnownEndpoint[] {
  const main = resolveEndpoint(model);
  // These variables describe the main model. Its key must not follow a fallback to another address.
  const env = { ...process.env, MINI_HERMES_BASE_URL: "", MINI_HERMES_API_KEY: "", MINI_HERMES_MODEL: "" };
  const sameServer = { ...model, provider: main.provider, baseURL: main.baseURL, apiKey: main.keys };
  const others = fallbacks.map((each) =>
    resolveEndpoint(each.provider || each.baseURL ? each : { ...sameServer, ...each }, env),
  );
  return [main, ...others].map((endpoint) => ({ ...endpoint, quirks: new Set(), restsUntil: 0 }));
}
