import { ConfigError, createModel, resolveEndpoint } from "@mini-hermes/core-loop";
import { environmentWithoutKeys, knownKeys } from "@mini-hermes/core-loop/parts";
import { scriptedModel } from "@mini-hermes/scripted-model";
import { afterEach, describe, expect, it, vi } from "vitest";

afterEach(() => vi.unstubAllEnvs());

const own = { MINI_HERMES_BASE_URL: "http://own.test/v1", MINI_HERMES_MODEL: "mine", MINI_HERMES_API_KEY: "own-key" };

describe("resolveEndpoint", () => {
  it.each([
    ["DEEPSEEK_API_KEY", "api.deepseek.com", "deepseek-flash"],
    ["OPENAI_API_KEY", "api.openai.com", "gpt-6-luna"],
    ["OPENROUTER_API_KEY", "openrouter.ai", "deepseek/deepseek-v4.1-flash"],
    ["GEMINI_API_KEY", "generativelanguage.googleapis.com", "gemini-3.8-flash"],
  ])("needs nothing but %s", (variable, host, name) => {
    const endpoint = resolveEndpoint({}, { [variable]: " key\r\n" });
    expect(endpoint).toMatchObject({ name, keys: ["key"], keyVariable: variable });
    expect(new URL(endpoint.baseURL).host).toBe(host);
  });

  it("prefers DeepSeek, unless another provider is named", () => {
    const env = { OPENAI_API_KEY: "o", DEEPSEEK_API_KEY: "d1, d2" };
    expect(resolveEndpoint({}, env).keys).toEqual(["d1", "d2"]);
    expect(resolveEndpoint({ provider: "OpenAI" }, env).keys).toEqual(["o"]);
  });

  it("needs no key for a local server", () => {
    expect(resolveEndpoint({ provider: "llama.cpp" }, {})).toMatchObject({ name: "default", keys: [] });
    expect(resolveEndpoint({ provider: "ollama", name: "m" }, {}).baseURL).toBe("http://localhost:11434/v1");
  });

  it("sets the whole custom endpoint aside when a provider is named", () => {
    const env = { ...own, OPENAI_API_KEY: "o" };
    expect(resolveEndpoint({}, env)).toMatchObject({ provider: "custom", name: "mine", keys: ["own-key"] });
    expect(resolveEndpoint({ provider: "openai" }, env)).toMatchObject({ name: "gpt-6-luna", keys: ["o"] });
    expect(resolveEndpoint({ provider: "custom" }, env)).toMatchObject({ name: "mine", keys: ["own-key"] });
  });

  it.each(["https://api.openai.com.other.test/v1", "http://api.openai.com/v1", "https://api.openai.com:8443/v1"])(
    "keeps OpenAI's key from %s",
    (baseURL) => {
      expect(resolveEndpoint({ provider: "openai", baseURL }, { OPENAI_API_KEY: "o" }).keys).toEqual([]);
    },
  );

  it("knows a provider by its address, even a pasted request address", () => {
    const endpoint = resolveEndpoint(
      { baseURL: "https://api.deepseek.com/v1/chat/completions/" },
      { DEEPSEEK_API_KEY: "d" },
    );
    expect(endpoint).toMatchObject({ provider: "deepseek", baseURL: "https://api.deepseek.com/v1", keys: ["d"] });
  });

  it.each([
    [
      { provider: "openai", maxTokens: 9 },
      { reasoning_effort: "none", max_completion_tokens: 9 },
    ],
    [{ provider: "openai", name: "gpt-4o-mini" }, {}],
    [
      { provider: "deepseek", maxTokens: 9, body: { temperature: 0 } },
      { max_tokens: 9, temperature: 0 },
    ],
  ])("adds the fields that %j needs", (given, body) => {
    expect(resolveEndpoint({ ...given, apiKey: "k" }, {}).body).toEqual(body);
  });

  it.each([
    [{}, "Set DEEPSEEK_API_KEY"],
    [{ provider: "gemini" }, "Set GEMINI_API_KEY"],
    [{ provider: "constructor" }, "Choose one of deepseek"],
    [{ provider: "ollama" }, "Set MINI_HERMES_MODEL"],
    [{ baseURL: "localhost:8080" }, "Write it in full"],
    [{ baseURL: "https://me:hunter2@own.test" }, "holds a password"],
    [{ apiKey: "“hunter2”" }, "Copy it into DEEPSEEK_API_KEY"],
    [{ apiKey: "k", contextWindow: Number.NaN }, "contextWindow"],
    [{ apiKey: "k", maxTokens: -1 }, "maxTokens"],
  ])("says what to do about %j", (given, advice) => {
    const resolve = () => resolveEndpoint(given, {});
    expect(resolve).toThrow(ConfigError);
    expect(resolve).toThrow(advice);
    expect(resolve).not.toThrow("hunter2");
  });
});

describe("keys", () => {
  it.each([undefined, "given-key"])("nothing from an OPENAI_ variable reaches another address (%s)", async (apiKey) => {
    const [server, other] = await Promise.all([scriptedModel(["ok"]), scriptedModel([])]);
    for (const name of ["API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"]) vi.stubEnv(`OPENAI_${name}`, "leaked");
    vi.stubEnv("OPENAI_CUSTOM_HEADERS", "X-Team: leaked\r\n authorization : Bearer leaked\nContent-Type: leaked");
    vi.stubEnv("OPENAI_BASE_URL", other.baseURL);
    await createModel({ baseURL: server.baseURL, name: "m", apiKey })([{ role: "user", content: "hi" }], []);

    const { headers } = server.requests[0];
    expect(JSON.stringify(headers)).not.toContain("leaked");
    expect(headers).toMatchObject({ authorization: `Bearer ${apiKey ?? "none"}`, "content-type": "application/json" });
    expect(other.requests).toEqual([]);
  });

  it("are dropped from a child's environment by name and by value, but placeholders are not hunted", () => {
    const variables = { other_api_key: "ollama", COPY: "x configured-key x", FOLDER: "/opt/ollama" };
    for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
    const env = environmentWithoutKeys(["configured-key"]);

    expect(Object.keys(variables).filter((name) => name in env)).toEqual(["FOLDER"]);
    expect(knownKeys(["configured-key"])).toContain("configured-key");
    expect(knownKeys()).not.toContain("ollama");
  });

  it.each(["lm-studio", "not-needed", "sk-no-key-required"])(
    "do not include %s, which would cost a command its PATH",
    (key) => {
      vi.stubEnv("PATH", `/opt/${key}/bin`);
      expect(environmentWithoutKeys([key]).PATH).toBe(`/opt/${key}/bin`);
    },
  );
});
