/** The `openai` SDK, loaded on first use, and kept from sending OpenAI's credentials to other addresses. */
import type { OpenAI } from "openai";
import { type Endpoint, findServer } from "./endpoint.ts";
import { fetchWithReadableErrors } from "./error-body.ts";

/** An SDK client with the endpoint's address, first key and headers. */
export async function connectTo(endpoint: Endpoint): Promise<OpenAI> {
  const { OpenAI } = await import("openai");
  // The SDK fills every setting left undefined from an OPENAI_ variable, whatever the address.
  const fromEnvironment = (process.env.OPENAI_CUSTOM_HEADERS ?? "").match(/^[^:\n]+(?=:)/gm) ?? [];
  const defaultHeaders = Object.fromEntries(fromEnvironment.map((name) => [name.trim(), null]));
  const apiKey = endpoint.keys[0] ?? "none";
  return new OpenAI({
    baseURL: await findServer(endpoint),
    apiKey,
    adminAPIKey: null,
    organization: null,
    project: null,
    logLevel: "off",
    maxRetries: 0,
    fetch: fetchWithReadableErrors,
    defaultHeaders: { ...defaultHeaders, Authorization: `Bearer ${apiKey}`, ...endpoint.headers },
  });
}
