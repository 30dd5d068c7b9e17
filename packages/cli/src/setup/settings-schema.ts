/** What the settings file may hold. Most sections are passed to a layer unchanged. */
import { existsSync } from "node:fs";
import { PROVIDERS, resolvePath } from "@mini-hermes/core-loop/parts";
import { z } from "zod";

export const VERSION = 1;

export type Settings = z.output<ReturnType<typeof settingsSchema>>;

/** Unknown keys are refused. If a misspelt `restricted` were ignored, the user would wrongly feel protected. */
function strict<Shape extends z.ZodRawShape>(shape: Shape) {
  const unknown = `there is no such setting. Choose from ${Object.keys(shape).join(", ")}`;
  return z.strictObject(shape, { error: ({ code }) => (code === "unrecognized_keys" ? unknown : undefined) });
}
const section = <Shape extends z.ZodRawShape>(shape: Shape) => strict(shape).partial();

/** Paths in the file are relative to the folder that holds it. */
export function settingsSchema(home: string) {
  const text = z.string().trim().min(1, "it is empty. Fill it in, or leave it out");
  const count = z.int().min(1);
  const wait = z.int32().min(0);
  const keys = z.union([text, z.array(text).min(1)], { error: "expected a key, or a list of keys" });
  const address = z.url({ protocol: /^https?$/, error: "expected an address such as http://localhost:8080/v1" });
  const paths = z.array(text.transform((path) => resolvePath(home, path)));
  const dollars = z.number().min(0);
  const prefixes = { queryPrefix: z.string().optional(), documentPrefix: z.string().optional() };
  // A local embedder is a folder if one exists at that path, and otherwise the name of a model to download.
  const localModel = text.transform((name) => (existsSync(resolvePath(home, name)) ? resolvePath(home, name) : name));
  const providers = [...Object.keys(PROVIDERS), "hermes"];
  const providersWithKeys = providers.filter((name) => PROVIDERS[name]?.keyVariable);
  const model = section({
    provider: text
      .toLowerCase()
      .refine((name) => providers.includes(name), "there is no such provider. See --help, or give a baseURL instead"),
    name: text,
    baseURL: address,
    api: text.toLowerCase().pipe(z.enum(["chat", "responses", "messages"])),
    apiKey: keys,
    headers: z.record(z.string(), z.string()),
    price: strict({ input: dollars, output: dollars, cached: dollars.optional(), cacheWrite: dollars.optional() }),
    vision: z.boolean(),
    contextWindow: count,
    maxTokens: count,
    body: z.record(z.string(), z.unknown()),
  });

  return section({
    version: z.literal(VERSION),
    model: model
      .refine(({ apiKey, provider, baseURL }) => !apiKey || provider || baseURL, {
        path: ["apiKey"],
        error: "say whose key it is, with a provider or a baseURL beside it",
      })
      .refine(({ headers, provider, baseURL }) => !headers || provider || baseURL, {
        path: ["headers"],
        error: "say which server gets them, with a provider or a baseURL beside them",
      }),
    keys: section(Object.fromEntries(providersWithKeys.map((name) => [name, keys]))),
    passEnv: z.array(z.string().regex(/^[A-Za-z_]\w*$/, "expected only a variable's name, such as TILES_API_KEY")),
    fallbacks: z.array(model),
    retry: section({ retries: wait, baseMs: wait, maxMs: wait, stallMs: wait.min(1) }),
    stream: z.boolean(),
    promptLanguage: z.enum(["en", "zh"]),
    maxSteps: count,
    tokenBudget: count,
    compressAt: z.number().min(0.01).max(1),
    permissions: section({ restricted: z.boolean(), allowTools: z.array(text), askTools: z.array(text) }),
    skills: section({
      dirs: paths,
      project: z.boolean(),
      user: z.boolean(),
      indexBudget: z.int().min(500),
      selfAuthor: z.boolean(),
      reviewEvery: count,
    }),
    planMode: section({ mode: z.enum(["hard", "soft"]) }),
    agentIgnore: section({ files: paths, strict: z.boolean(), sandbox: z.boolean(), gitHistory: z.boolean() }),
    memory: section({
      enabled: z.boolean(),
      url: text.transform((url) => (/^[a-z][a-z+]+:/i.test(url) ? url : resolvePath(home, url))),
      embedder: z.union(
        [
          strict({ baseURL: address, name: text, apiKey: text.optional(), ...prefixes }),
          strict({ local: localModel, pooling: z.enum(["mean", "cls", "last_token"]).optional(), ...prefixes }),
        ],
        { error: 'expected { "baseURL", "name", "apiKey" } or { "local" }' },
      ),
      userId: text,
      budget: z.int().min(0),
      infer: z.boolean(),
      databaseWaitMs: wait.min(1),
    }),
    codingTools: section({ testCommand: text }),
    delegation: section({
      maxDepth: count,
      maxTasks: count,
      maxParallel: count,
      maxSteps: count,
      tokenBudget: count,
      tools: z.array(text),
    }),
    mcp: section({ files: paths, connectTimeoutMs: wait.min(1), callTimeoutMs: wait.min(1) }),
  });
}
