/** Reads the three files in which Hermes keeps its model and its keys. Nothing is written, and nothing is run. */
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { parseEnv } from "node:util";
import { readText, resolvePath } from "@mini-hermes/core-loop/parts";
import { ConfigError } from "@mini-hermes/five-module";
import { parseDocument } from "yaml";
import { z } from "zod";

const text = z.coerce.string().trim();
const size = z.coerce.number().int().min(1);

/** The `model` section and an entry of `providers` or `custom_providers` share most of their fields. */
const Entry = z
  .object({
    provider: text,
    name: text,
    default: text,
    default_model: text,
    model: text,
    base_url: text,
    url: text,
    api: text,
    api_key: text,
    key_env: text,
    api_mode: text,
    context_length: size,
    max_tokens: size,
  })
  .partial();

const Config = z.object({
  model: z.preprocess((model) => (typeof model === "string" ? { default: model } : model), Entry).default({}),
  providers: z.record(z.string(), Entry).default({}),
  custom_providers: z.array(Entry).default([]),
});

const Credential = z.object({ auth_type: text, access_token: text, base_url: text }).partial();
const Auth = z.object({
  active_provider: text.optional(),
  credential_pool: z.record(z.string(), z.array(Credential)).default({}),
});

export type Entry = z.output<typeof Entry>;
export type Installation = Awaited<ReturnType<typeof readInstallation>>;

export async function readInstallation() {
  const home = await hermesHome();
  const [configPath, authPath] = [join(home, "config.yaml"), join(home, "auth.json")];
  if (!existsSync(configPath)) {
    throw new ConfigError(`There is no ${configPath}. Run "hermes setup", or set HERMES_HOME to Hermes' folder.`);
  }
  // Line by line, since some versions of Node lose the line after one that they cannot parse.
  const lines = (await read(join(home, ".env"))).split("\n").filter((line) => /^\s*(export\s+)?\w+\s*=/.test(line));
  // As in Hermes, its own file wins over the shell.
  const env: NodeJS.ProcessEnv = Object.assign({}, process.env, ...lines.map((line) => parseEnv(line.trim())));
  return { home, env, config: await parse(configPath, Config, env), auth: await parse(authPath, Auth, env) };
}

async function hermesHome(): Promise<string> {
  const home = resolvePath(process.cwd(), process.env.HERMES_HOME?.trim() || "~/.hermes");
  const profile = basename(dirname(home)) === "profiles" ? "" : (await read(join(home, "active_profile"))).trim();
  return profile && profile !== "default" ? join(home, "profiles", profile) : home;
}

/** JSON is YAML too. A mistake is never quoted, as a key may stand beside it. */
async function parse<T>(path: string, schema: z.ZodType<T>, env: NodeJS.ProcessEnv): Promise<T> {
  const document = parseDocument(await read(path), { uniqueKeys: false, merge: true });
  const [error] = document.errors;
  if (error) throw new ConfigError(`${path}, line ${error.linePos?.[0].line}: this cannot be parsed. Mend that line.`);

  const reviver = (_: unknown, value: unknown): unknown => {
    if (typeof value !== "string") return value ?? undefined;
    return value.replace(/\$\{([^}]+)\}/g, (reference, name: string) => env[name] ?? reference) || undefined;
  };
  const parsed = schema.safeParse(document.toJS({ reviver }) ?? {});
  if (parsed.success) return parsed.data;
  throw new ConfigError(`${path} is not as Hermes writes it:\n${z.prettifyError(parsed.error)}`);
}

async function read(path: string): Promise<string> {
  try {
    return existsSync(path) ? await readText(path) : "";
  } catch (error) {
    throw new ConfigError((error as Error).message);
  }
}
