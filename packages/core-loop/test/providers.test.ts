import { createModel, estimateCost, resolveEndpoint } from "@mini-hermes/core-loop";
import { environmentWithoutKeys, knownKeys, PROVIDERS } from "@mini-hermes/core-loop/parts";
import { scriptedModel } from "@mini-hermes/scripted-model";
import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";

afterEach(() => vi.unstubAllEnvs());

const resolve = (given) => resolveEndpoint({ apiKey: "k", ...given }, {});

describe("the choice of provider", () => {
  it.each([
    ["ANTHROPIC_API_KEY", "anthropic", "api.anthropic.com", "messages"],
    ["DASHSCOPE_API_KEY", "qwen", "dashscope.aliyuncs.com", "chat"],
    ["MOONSHOT_API_KEY", "kimi", "api.moonshot.cn", "chat"],
    ["ZHIPU_API_KEY", "glm", "open.bigmodel.cn", "chat"],
    ["ZAI_API_KEY", "glm", "api.z.ai", "chat"],
    ["MINIMAX_API_KEY", "minimax", "api.minimaxi.com", "chat"],
    ["SILICONFLOW_API_KEY", "siliconflow", "api.siliconflow.cn", "chat"],
    ["SILICONFLOW_CN_API_KEY", "siliconflow", "api.siliconflow.cn", "chat"],
  ])("%s is enough, comes after every other key, and is hidden", (variable, provider, host, api) => {
    const env = { [variable]: "the-new-key" };
    const endpoint = resolveEndpoint({}, env);
    expect(endpoint).toMatchObject({ provider, api, keys: ["the-new-key"], keyVariable: variable });
    expect(new URL(endpoint.baseURL).host).toBe(host);

    expect(resolveEndpoint({}, { ...env, GEMINI_API_KEY: "g" }).provider).toBe("gemini");
    expect(resolveEndpoint({}, { ...env, MINI_HERMES_API_KEY: "m" }).provider).toBe("deepseek");
    expect(resolveEndpoint({ apiKey: "m" }, env).provider).toBe("deepseek");
    expect(resolveEndpoint({ baseURL: endpoint.baseURL }, { ...env, MINI_HERMES_API_KEY: "m" }).keys).toEqual(["m"]);
    expect(resolveEndpoint({ provider, baseURL: "https://proxy.test/v1" }, env).keys).toEqual([]);

    vi.stubEnv(variable, "the-new-key");
    expect(knownKeys()).toContain("the-new-key");
  });

  it("knows a provider's other addresses", () => {
    const abroad = resolveEndpoint({ baseURL: "https://api.moonshot.ai/v1" }, { MOONSHOT_API_KEY: "k" });
    expect(abroad).toMatchObject({ provider: "kimi", keys: ["k"] });
    expect(resolveEndpoint({}, { MOONSHOT_API_KEY: "sk-kimi-1" }).baseURL).toBe("https://api.kimi.com/coding/v1");
  });

  it.each([
    [{ provider: "ollama" }, "model"],
    [{ provider: "anthropic" }, "key"],
  ])("says in a field what %j lacks", (given, missing) => {
    expect(() => resolveEndpoint(given, {})).toThrow(expect.objectContaining({ missing }));
  });

  it.each([
    [{ api: "soap" }, "Choose chat, responses or messages"],
    [{ price: { input: 1 } }, "price needs"],
    [{ headers: { "X-Token": "hunter2\r\nHost: x" } }, '"X-Token" cannot be sent'],
    [{ headers: { "X-Token: hunter2": "" } }, '"X-Token" cannot be sent'],
  ])("refuses %j", (given, advice) => {
    expect(() => resolve(given)).toThrow(advice);
    expect(() => resolve(given)).not.toThrow("hunter2");
  });
});

it.each([
  ["responses", { provider: "openai" }],
  ["responses", { baseURL: "https://api.openai.com/v1/responses" }],
  ["responses", { provider: "openai", body: { service_tier: "flex" } }],
  ["responses", { provider: "openai", body: { reasoning: { effort: "high" } } }],
  ["chat", { provider: "openai", body: { reasoning_effort: "none" } }],
  ["chat", { provider: "openai", body: { temperature: 0 } }],
  ["chat", { provider: "openai", baseURL: "https://proxy.test/v1" }],
  ["chat", { provider: "openai", api: "chat" }],
  ["chat", { baseURL: "https://own.test/v1", name: "m" }],
  ["chat", { baseURL: "https://api.anthropic.com/v1", body: { stop: ["x"] } }],
  ["messages", { provider: "anthropic", baseURL: "https://proxy.test/v1" }],
  ["messages", { baseURL: "https://api.minimax.io/anthropic" }],
])("the format is %s for %j", (api, given) => expect(resolve(given).api).toBe(api));

describe("windows and prices", () => {
  it.each([
    [{ provider: "openai", name: "gpt-4o" }, 128_000],
    [{ provider: "openai", name: "gpt-6.2-sol" }, 922_000],
    [{ provider: "openai" }, 922_000],
    [{ provider: "gemini" }, 1_000_000],
    [{ provider: "anthropic", name: "claude-haiku-4-5" }, 200_000],
    [{ provider: "openrouter", name: "anthropic/claude-opus-5-6" }, 1_000_000],
    [{ provider: "ollama", name: "deepseek-v4-flash" }, 64_000],
    [{ provider: "gemini", contextWindow: 9000 }, 9000],
  ])("the window of %j is %i", (given, tokens) => expect(resolve(given).contextWindow).toBe(tokens));

  it("prices cache reads and writes apart, and gives no figure for an unknown or a local model", () => {
    const usage = { input: 100_000, cached: 50_000, cacheWrite: 20_000, output: 10_000 };
    const cost = (given) => estimateCost(resolve(given), usage);
    expect(cost({ provider: "anthropic", name: "claude-sonnet-4-6" })).toBeCloseTo(0.09 + 0.015 + 0.075 + 0.15);
    expect(cost({ provider: "openai", price: { input: 1, output: 10, cached: 0 } })).toBeCloseTo(0.15);
    expect(cost({ provider: "openai", name: "unheard-of" })).toBeUndefined();
    expect(cost({ provider: "ollama", name: "gpt-oss-20b" })).toBeUndefined();
  });
});

it("step 1 finds llama.cpp on its new port or its old one, and sends the given headers", async () => {
  const row = PROVIDERS["llama.cpp"];
  expect([row.baseURL, row.olderBaseURL]).toEqual(["http://localhost:9931/v1", "http://localhost:8080/v1"]);
  const [current, older] = [await scriptedModel(["new"]), await scriptedModel(["old"])];
  PROVIDERS["llama.cpp"] = { ...row, baseURL: current.baseURL, olderBaseURL: older.baseURL };
  onTestFinished(() => void Object.assign(PROVIDERS, { "llama.cpp": row }));

  const model = createModel({ provider: "llama.cpp", headers: { "X-Team": "a" } });
  const ask = async () => (await model([{ role: "user", content: "hi" }], [])).content;
  expect(await ask()).toBe("new");
  await current.close();
  expect([await ask(), older.requests[0].headers["x-team"]]).toEqual(["old", "a"]);
});

it("passEnv lets a named variable through, but never a model provider's key", () => {
  const variables = { TILES_API_KEY: "tiles-value", OPENAI_API_KEY: "openai-value", COPY_API_KEY: "openai-value" };
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  const env = environmentWithoutKeys([], Object.keys(variables));
  expect(Object.keys(variables).filter((name) => name in env)).toEqual(["TILES_API_KEY"]);
});
