/** Reads the three files in which Hermes keeps its model and its keys. It never changes them. */
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { parseEnv } from "node:util";
import { readText, resolvePath } from "@mini-hermes/core-loop/parts";
import { ConfigError } from "@mini-hermes/five-module";
import { parseDocument } from "yaml";
import { z } from "zod";

const text = z.coerce.string().trim();
const size = z.coerce.number().int().min(1);
const headers = z.record(z.string(), text);
const perModel = z.record(z.string(), z.object({ context_length: size.optional() }).optional());

/** The `model` section and an entry of `providers` or `custom_providers` share most of their fields. */
const EntryFields = z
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
    api_key_env: text,
    api_mode: text,
    transport: text,
    enabled: z.preprocess((value) => !/^(false|no|off|0)$/i.test(String(value)), z.boolean()),
    default_headers: headers,
    extra_headers: headers,
    extra_body: z.record(z.string(), z.unknown()),
    ssl_ca_cert: text,
    // It may also be a plain list of names, which tells us nothing.
    models: perModel.catch({}),
    max_output_tokens: size,
    context_length: size,
    max_tokens: size,
  })
  .partial();

const Entry = z.preprocess(withSnakeCaseKeys, EntryFields);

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
  // We parse each line by itself, because some versions of Node drop the line after one that they cannot parse.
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

/** Parses YAML or JSON. An error gives the line's number but not its text, because the line may hold a key. */
async function parse<T>(path: string, schema: z.ZodType<T>, env: NodeJS.ProcessEnv): Promise<T> {
  const document = parseDocument(await read(path), { uniqueKeys: false, merge: true });
  const [error] = document.errors;
  if (error)
    throw new ConfigError(`${path}, line ${error.linePos?.[0].line}: this cannot be parsed. Correct that line.`);

  // Fills in `${VARIABLE}`, and drops the fields that Hermes leaves empty.
  const reviver = (_: unknown, value: unknown): unknown => {
    if (typeof value !== "string") return value ?? undefined;
    return value.replace(/\$\{([^}]+)\}/g, (reference, name: string) => env[name] ?? reference) || undefined;
  };
  let value: unknown;
  try {
    value = document.toJS({ reviver }) ?? {};
  } catch {
    throw new ConfigError(`${path} cannot be read: it is nested too deeply, or has a bad alias. Correct the file.`);
  }
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw new ConfigError(`${path} has a value that Hermes would not write:\n${z.prettifyError(parsed.error)}`);
}

/** Hermes also accepts `apiKey` for `api_key`, and so on. If both are present, `api_key` wins. */
function withSnakeCaseKeys(entry: unknown): unknown {
  if (!entry || typeof entry !== "object" || Array.isArray(entry)) return entry;
  const renamed = Object.entries(entry).map(([key, value]) => [key.replace(/[A-Z]/g, "_$&").toLowerCase(), value]);
  return { ...Object.fromEntries(renamed), ...entry };
}

async function read(path: string): Promise<string> {
  try {
    return existsSync(path) ? await readText(path) : "";
  } catch (error) {
    throw new ConfigError((error as Error).message);
  }
}
