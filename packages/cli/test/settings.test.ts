import { join } from "node:path";
import { call, scriptedModel } from "@mini-hermes/scripted-model";
import { describe, expect, it } from "vitest";
import { workplace } from "./command.ts";

const always = (step) => scriptedModel(() => step);
const GO = ["--step", "2", "go"];
const sent = ({ requests }) => requests.map(({ model, headers }) => [model, headers.authorization]);

describe("settings.json", () => {
  it("chooses the language of the system prompt", async () => {
    const model = await always("ok");
    const settings = { model: { baseURL: model.baseURL, name: "filed" }, promptLanguage: "zh" };
    await workplace(undefined, { "~/settings.json": settings }).run(GO);

    expect(model.requests[0].messages[0].content).toMatch(/^\p{Script=Han}.*你是 mini-hermes/su);
  });

  it("yields to the environment, which yields to flags, and its key follows neither to another server", async () => {
    const [filed, other] = [await always("ok"), await always("ok")];
    const model = { baseURL: filed.baseURL, name: "filed", apiKey: "filed-key-123" };
    const place = workplace(undefined, { "~/settings.json": { model } });
    const env = { MINI_HERMES_MODEL: "env", MINI_HERMES_API_KEY: "env-key-12345" };

    await place.run(GO);
    await place.run(GO, { env });
    await place.run(["--model", "flag", ...GO], { env });
    await place.run(GO, { env: { MINI_HERMES_BASE_URL: other.baseURL, MINI_HERMES_MODEL: "env" } });
    await place.run(["--base-url", other.baseURL, "--model", "flag", ...GO]);

    expect(sent(filed)).toEqual([
      ["filed", "Bearer filed-key-123"],
      ["env", "Bearer env-key-12345"],
      ["flag", "Bearer env-key-12345"],
    ]);
    expect(other.requests.map(({ model }) => model)).toEqual(["env", "flag"]);
    expect(JSON.stringify(sent(other))).not.toContain("filed-key");
  });

  it("yields to OPENAI_MODEL at OPENAI_BASE_URL", async () => {
    const model = await always("ok");
    const env = { OPENAI_API_KEY: "openai-key-123", OPENAI_BASE_URL: model.baseURL, OPENAI_MODEL: "env" };
    await workplace(undefined, { "~/settings.json": { model: { name: "filed" } } }).run(GO, { env });
    expect(sent(model)).toEqual([["env", "Bearer openai-key-123"]]);
  });

  it.each([
    ["OPENAI", "chat"],
    ["ANTHROPIC", "messages"],
  ])("never takes %s_API_KEY away from its own address and model", async (prefix, api) => {
    const [own, other] = [await always("ok"), await always("ok")];
    const variables = { API_KEY: "own-key-123", BASE_URL: own.baseURL, MODEL: "env" };
    const env = Object.fromEntries(Object.entries(variables).map(([name, value]) => [`${prefix}_${name}`, value]));
    const provider = prefix.toLowerCase();
    for (const model of [
      {},
      { name: "filed" },
      { provider, name: "filed" },
      { baseURL: other.baseURL, name: "filed" },
    ]) {
      await workplace(undefined, { "~/settings.json": { model } }).run(GO, { env });
    }

    const summary = ({ api, model, headers }) => [api, model, JSON.stringify(headers).includes("own-key-123")];
    expect(own.requests.map(summary)).toEqual(Array(3).fill([api, "env", true]));
    expect(other.requests.map(summary)).toEqual([["chat", "filed", false]]);
  });

  it("chooses the provider that it has keys for, and sends them nowhere else", async () => {
    const local = await always("ok");
    const place = workplace(undefined, { "~/settings.json": { keys: { openai: ["openai-key-123"] } } });
    expect((await place.run(["--step", "2", "/status"])).stdout).toContain("api.openai.com");
    await place.run(["--provider", "openai", "--base-url", local.baseURL, ...GO]);
    expect(local.requests).toHaveLength(1);
    expect(JSON.stringify(sent(local))).not.toContain("openai-key");
  });

  it("rotates a list of keys, then falls back to another model", async () => {
    const [main, spare] = [await always({ status: 401 }), await always("From the spare.")];
    const settings = {
      model: { baseURL: main.baseURL, name: "main", apiKey: ["first-key-123", "second-key-123"] },
      fallbacks: [{ baseURL: spare.baseURL, name: "spare", apiKey: "spare-key-123" }],
    };
    const { stdout } = await workplace(undefined, { "~/settings.json": settings }).run(GO);
    expect(stdout).toBe("From the spare.\n");
    expect([...sent(main), ...sent(spare)].map(([, key]) => key.split(/[ -]/)[1])).toEqual([
      "first",
      "second",
      "spare",
    ]);
  });

  it("hides every key in it from the model, used or not", async () => {
    const settings = {
      keys: { gemini: "unused-SECRET-1" },
      fallbacks: [{ name: "b", apiKey: ["fallback-SECRET-2"] }],
      memory: {
        enabled: false,
        url: "postgres://me:db-SECRET-3@db/x",
        embedder: { baseURL: "http://e/v1", name: "e", apiKey: "embed-SECRET-4" },
      },
    };
    const model = await scriptedModel([call("bash", { command: "cat ../home/settings.json" }), "ok"]);
    const { stdout } = await workplace(model, { "~/settings.json": settings }).run(["--yes", "--json", "go"]);
    expect(model.lastToolResult().match(/masked key/g)).toHaveLength(4);
    expect(stdout).not.toContain("SECRET");
  });

  it.each([
    ["comments, a trailing comma, a BOM and CRLF", '\ufeff{\r\n// safer\r\n"permissions": {"restricted": true,},\r\n}'],
    ["UTF-16", Buffer.from('\ufeff{"permissions": {"restricted": true}}', "utf16le")],
  ])("is read with %s", async (_, content) => {
    const place = workplace(undefined, { "~/settings.json": content, "../outside.txt": "x" });
    expect((await place.run(["read ../outside.txt"])).stderr).toContain("DENIED");
  });

  it.each([
    [
      '{\n"permissions": {\n"restrictd": true}}',
      /line 3: permissions\.restrictd: there is no such setting.*restricted/,
    ],
    ['{"fallbacks": [{"contextWindow": "big"}]}', /fallbacks\[0\]\.contextWindow: expected number/],
    ['{"fallbacks": [{"provider": "openai"}]}', /fallbacks\[0\]: There is no API key/],
    ['{"model": {"provider": "deepsek"}}', /model\.provider: there is no such provider/],
    ['{"model": {"apiKey": "SECRET"}}', /model\.apiKey: say whose key/],
    ['{"keys":\n{"openai": SECRET}}', /line 2: this is not valid JSON/],
    ['{"maxSteps": 1,\n"maxSteps": 2}', /line 2: "maxSteps" is set twice/],
    ['{"version": 2, "new": 1}', /has version 2/],
    ["[]", /expected object/],
  ])("names the mistake in %j", async (content, message) => {
    const { code, stderr } = await workplace(undefined, { "~/settings.json": content }).run(GO);
    expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
    expect(stderr).not.toContain("SECRET");
  });

  it.each([["[".repeat(20_000) + "]".repeat(20_000)], [`{"model":{"body":${'{"a":'.repeat(20_000)}`]])(
    "refuses settings that are nested 20,000 deep, case %#",
    async (content) => {
      const { code, stderr } = await workplace(undefined, { "~/settings.json": content }).run(GO);
      expect([code, stderr]).toEqual([2, expect.stringContaining("line 1: this is nested more than 100 deep")]);
    },
  );
});

describe("--provider hermes", () => {
  function run(files, args = GO) {
    const place = workplace(
      undefined,
      Object.fromEntries(Object.entries(files).map(([name, text]) => [`../hermes/${name}`, text])),
    );
    const env = { HERMES_HOME: join(place.cwd, "../hermes"), MINI_HERMES_API_KEY: "our-own-key-123" };
    return place.run(["--provider", "hermes", ...args], { env });
  }
  const pool = (name, entries) => ({ version: 1, providers: {}, credential_pool: { [name]: entries } });

  it.each([
    [
      "a provider whose key is in .env",
      (url) => ({
        "config.yaml":
          "model:\n  default: m\n  provider: deepseek\n  base_url: ''\n  context_length:\ntoolsets: [web]\n",
        ".env": `# keys\r\nnot a setting\r\nexport DEEPSEEK_API_KEY="the-key-123" # mine\r\nDEEPSEEK_BASE_URL=${url}\r\n`,
      }),
    ],
    [
      "a custom server with a reference to a variable",
      (url) => ({
        "config.yaml": `model: {default: m, provider: custom, base_url: "${url}", api_key: "\${K}"}`,
        ".env": "K=the-key-123",
      }),
    ],
    [
      "a named provider in the active profile",
      (url) => ({
        active_profile: "work\n",
        "profiles/work/config.yaml": `model: {provider: "custom:my-box"}\nproviders:\n  box: {name: My Box, api: "${url}", key_env: K, default_model: m}`,
        "profiles/work/.env": "K=the-key-123",
      }),
    ],
    [
      "a key in the pool of auth.json",
      (url) => ({
        "config.yaml": `model: {default: m, provider: box}\ncustom_providers:\n  - {name: box, base_url: "${url}"}`,
        "auth.json": pool("custom:box", [
          { auth_type: "oauth", access_token: "a-login-123" },
          { auth_type: "api_key", access_token: "the-key-123", base_url: null },
        ]),
      }),
    ],
    [
      "a bare model name, and no provider",
      (url) => ({ "config.yaml": "model: m", ".env": `OPENROUTER_API_KEY=the-key-123\nOPENROUTER_BASE_URL=${url}` }),
    ],
  ])("reads %s", async (_, files) => {
    const model = await always("ok");
    expect(await run(files(model.baseURL))).toMatchObject({ stdout: "ok\n" });
    expect(sent(model)).toEqual([["m", "Bearer the-key-123"]]);
  });

  it("sends a keyless server nobody else's key", async () => {
    const model = await always("ok");
    await run({
      "config.yaml": `model: {default: m, provider: ollama, base_url: "${model.baseURL}"}`,
      ".env": "OPENAI_API_KEY=openai-key-123",
    });
    expect(sent(model)).toEqual([["m", "Bearer none"]]);
  });

  it.each([
    [{}, /There is no .*config\.yaml/],
    [{ "config.yaml": "model: {default: m, provider: nous}" }, /uses "nous"/],
    [{ "config.yaml": "model: {default: m, provider: xai}" }, /Set XAI_API_KEY/],
    [{ "config.yaml": "model:\n  api_key: SECRET\n bad: [" }, /config\.yaml, line \d/],
  ])("says why it cannot use %j", async (files, message) => {
    const { code, stderr } = await run(files, ["/model"]);
    expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
    expect(stderr).not.toContain("SECRET");
  });
});
