import { createModel, resolveEndpoint } from "@mini-hermes/core-loop";
import { PROVIDERS } from "@mini-hermes/core-loop/parts";
import { scriptedModel } from "@mini-hermes/scripted-model";
import { afterEach, describe, expect, it, vi } from "vitest";

afterEach(() => vi.unstubAllEnvs());

const variables = (prefix, baseURL) => ({
  [`${prefix}_API_KEY`]: "gateway-key",
  [`${prefix}_BASE_URL`]: baseURL,
  [`${prefix}_MODEL`]: "gateway-model",
});
const hosted = Object.entries(PROVIDERS).flatMap(([provider, { keyVariable, baseURL }]) =>
  keyVariable ? [{ provider, baseURL, prefix: keyVariable.replace("_API_KEY", "") }] : [],
);

describe.each(hosted)("$prefix with its own BASE_URL and MODEL", ({ provider, baseURL, prefix }) => {
  const env = variables(prefix, "https://gateway.test/v1");
  const gateway = { baseURL: "https://gateway.test/v1", name: "gateway-model", keys: ["gateway-key"] };

  it.each([{}, { provider }, { baseURL: gateway.baseURL }])("is obeyed, given %j", (given) => {
    expect(resolveEndpoint(given, env)).toMatchObject({ ...gateway, keyVariable: `${prefix}_API_KEY` });
  });

  it("keeps the key and the model from the maker, and from any other address", () => {
    expect(() => resolveEndpoint({ baseURL }, env)).toThrow(`only sent to the address in ${prefix}_BASE_URL`);
    const withOwnKey = resolveEndpoint({ baseURL, apiKey: "own" }, env);
    expect(withOwnKey).toMatchObject({ baseURL, keys: ["own"], name: PROVIDERS[provider].model });
    expect(resolveEndpoint({ provider, baseURL: "https://other.test/v1" }, env).keys).toEqual([]);
  });
});

it("refuses an address that it cannot read, and does not fall back to the maker", () => {
  expect(() => resolveEndpoint({}, variables("OPENAI", "localhost:8080"))).toThrow("OPENAI_BASE_URL is not a web");
});

it("recognises the provider that the address belongs to", () => {
  const endpoint = resolveEndpoint({}, variables("OPENAI", "https://api.deepseek.com/v1"));
  expect(endpoint).toMatchObject({ provider: "deepseek", api: "chat", keys: ["gateway-key"] });
});

it("uses the named provider's key at a gateway that serves two", () => {
  const baseURL = "https://gateway.test/v1";
  const env = { ...variables("OPENAI", baseURL), ...variables("ANTHROPIC", baseURL), ANTHROPIC_API_KEY: "second" };
  expect(resolveEndpoint({ provider: "anthropic", baseURL }, env).keys).toEqual(["second"]);
});

it("lets the MINI_HERMES_ variables win", () => {
  const env = { ...variables("OPENAI", "https://gateway.test/v1"), MINI_HERMES_MODEL: "mine" };
  expect(resolveEndpoint({}, env).name).toBe("mine");
  expect(resolveEndpoint({}, { ...env, MINI_HERMES_BASE_URL: "https://own.test/v1" }).keys).toEqual([]);
});

it.each(["https://gateway.test", "https://open.bigmodel.cn/api/anthropic", "https://gateway.test/apps/anthropic"])(
  "adds /v1 to %s for Messages, as Anthropic's SDK does",
  (url) => {
    const expected = { api: "messages", baseURL: `${url}/v1` };
    expect(resolveEndpoint({}, variables("ANTHROPIC", url))).toMatchObject(expected);
    expect(resolveEndpoint({ baseURL: `${url}/`, api: "messages", name: "m", apiKey: "k" }, {})).toMatchObject(
      expected,
    );
  },
);

it("sends step 1's model call to OPENAI_BASE_URL", async () => {
  const server = await scriptedModel(["ok"]);
  for (const [name, value] of Object.entries(variables("OPENAI", server.baseURL))) vi.stubEnv(name, value);
  expect(resolveEndpoint().baseURL).toBe(server.baseURL);
  await createModel()([{ role: "user", content: "hi" }], []);

  expect(server.requests[0].model).toBe("gateway-model");
  expect(server.requests[0].headers.authorization).toBe("Bearer gateway-key");
});
