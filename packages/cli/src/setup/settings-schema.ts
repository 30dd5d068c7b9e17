/** What the settings file may hold. Most sections are handed to a layer as they are. */
import { resolvePath } from "@mini-hermes/core-loop/parts";
import { z } from "zod";
import { isProvider } from "./choose-model.ts";

export const VERSION = 1;

export type Settings = z.output<ReturnType<typeof settingsSchema>>;

/** Unknown keys are refused at every level, since a misspelt `restricted` must not pass in silence. */
const section = <Shape extends z.ZodRawShape>(shape: Shape) => z.strictObject(shape).partial();

/** Paths in the file are relative to the folder that holds it. */
export function settingsSchema(home: string) {
  const text = z.string().trim().min(1, "it is empty. Fill it in, or leave it out");
  const count = z.int().min(1);
  const wait = z
    .int()
    .min(0)
    .max(2 ** 31 - 1);
  const keys = z.union([text, z.array(text).min(1)], { error: "expected a key, or a list of keys" });
  const address = z.url({ protocol: /^https?$/, error: "expected an address such as http://localhost:8080/v1" });
  const paths = z.array(text.transform((path) => resolvePath(home, path)));
  const model = section({
    provider: text.toLowerCase().refine(isProvider, "there is no such provider. See --help, or give a baseURL instead"),
    name: text,
    baseURL: address,
    apiKey: keys,
    contextWindow: count,
    maxTokens: count,
    body: z.record(z.string(), z.unknown()),
  });

  return section({
    version: z.literal(VERSION),
    model: model.refine(({ apiKey, provider, baseURL }) => !apiKey || provider || baseURL, {
      path: ["apiKey"],
      error: "say whose key it is, with a provider or a baseURL beside it",
    }),
    keys: section({ deepseek: keys, openai: keys, openrouter: keys, gemini: keys }),
    fallbacks: z.array(model),
    retry: section({ retries: wait, baseMs: wait, maxMs: wait, stallMs: wait.min(1) }),
    stream: z.boolean(),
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
    agentIgnore: section({ files: paths, strict: z.boolean(), sandbox: z.boolean() }),
    memory: section({
      enabled: z.boolean(),
      url: text.transform((url) => (/^[a-z][a-z+]+:/i.test(url) ? url : resolvePath(home, url))),
      embedder: z.union(
        [z.strictObject({ baseURL: address, name: text, apiKey: text.optional() }), z.strictObject({ local: text })],
        { error: 'expected { "baseURL", "name", "apiKey" } or { "local" }' },
      ),
      userId: text,
      budget: z.int().min(0),
      infer: z.boolean(),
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
