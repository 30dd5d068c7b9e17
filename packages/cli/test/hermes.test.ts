import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, expect, it, vi } from "vitest";
import { hermesModel } from "../src/setup/hermes.ts";

afterEach(() => vi.unstubAllEnvs());

/** Only reads the configuration. No server is contacted. */
function modelFor(config, env = "") {
  const home = mkdtempSync(join(tmpdir(), "hermes-"));
  writeFileSync(join(home, "config.yaml"), config);
  writeFileSync(join(home, ".env"), env);
  vi.stubEnv("HERMES_HOME", home);
  return hermesModel("m");
}
const named = (fields) => `model: {provider: box}\nproviders:\n  box: {api: "http://box.test/v1", ${fields}}`;
const custom = (url, fields = "") => `model: {provider: custom, base_url: "${url}", ${fields}}`;
const builtIn = (provider) => `model: {provider: ${provider}}`;

it.each([
  [named("transport: anthropic_messages"), "", "messages", "http://box.test/v1"],
  [named("apiMode: codex_responses"), "", "responses", "http://box.test/v1"],
  [named("api_mode: chat_completions, transport: anthropic_messages"), "", "chat", "http://box.test/v1"],
  [named("transport: nonsense"), "", "chat", "http://box.test/v1"],
  [custom("http://box.test/anthropic/"), "", "messages", "http://box.test/anthropic/v1"],
  [custom("http://box.test", "api_mode: anthropic_messages"), "", "messages", "http://box.test/v1"],
  [custom("http://box.test/v1", "api_mode: codex_responses"), "", "chat", "http://box.test/v1"],
  [builtIn("openai-api"), "OPENAI_API_KEY=k", "responses", "https://api.openai.com/v1"],
  [builtIn("openai-api"), "OPENAI_API_KEY=k\nOPENAI_BASE_URL=http://box.test/v1", "chat", "http://box.test/v1"],
  [builtIn("xai"), "XAI_API_KEY=k", "responses", "https://api.x.ai/v1"],
  [builtIn("anthropic"), "ANTHROPIC_API_KEY=k", "messages", "https://api.anthropic.com/v1"],
  [builtIn("minimax"), "MINIMAX_API_KEY=k", "messages", "https://api.minimax.io/anthropic/v1"],
  [builtIn("kimi-coding"), "KIMI_API_KEY=sk-kimi-1", "messages", "https://api.kimi.com/coding/v1"],
  [builtIn("kimi-coding"), "KIMI_API_KEY=sk-1", "chat", "https://api.moonshot.ai/v1"],
])("follows Hermes' choice of format for %j with %j", async (config, env, api, baseURL) => {
  expect(await modelFor(config, env)).toMatchObject({ api, baseURL });
});

it("uses an entry's api_key_env, extra_headers, extra_body and limits", async () => {
  const fields =
    // biome-ignore lint/suspicious/noTemplateCurlyInString: Hermes fills in such references
    'api_key_env: K, extra_headers: {X-Token: "${T}", X-Number: 7, X-Empty: null}, extra_body: {top_k: 3}, ' +
    "max_output_tokens: 99, models: {m: {context_length: 5000}}";
  expect(await modelFor(named(fields), "K=the-key\nT=the-token")).toEqual({
    baseURL: "http://box.test/v1",
    api: "chat",
    name: "m",
    apiKey: ["the-key"],
    headers: { "X-Token": "the-token", "X-Number": "7" },
    body: { top_k: 3 },
    maxTokens: 99,
    contextWindow: 5000,
  });
});

it.each([
  [named("transport: bedrock_converse"), /api_mode "bedrock_converse"/],
  [named("enabled: false"), /"box", which is disabled/],
  // biome-ignore lint/suspicious/noTemplateCurlyInString: Hermes fills in such references
  [named('extra_headers: {X-Token: "${NOT_SET}"}'), /Set NOT_SET/],
  [`model: ${"[".repeat(20_000)}${"]".repeat(20_000)}`, /config\.yaml/],
])("refuses what it cannot honour, case %#", async (config, message) => {
  await expect(modelFor(config)).rejects.toMatchObject({
    name: "ConfigError",
    message: expect.stringMatching(message),
  });
});
