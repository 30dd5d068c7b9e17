/** The `openai` SDK, loaded on first use, and kept from sending OpenAI's credentials to other addresses. */
import type { OpenAI } from "openai";
import { type Endpoint, findServer } from "./endpoint.ts";
import { fetchThroughProxy } from "./proxy.ts";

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

/**
 * The SDK only shows an error whose body is `{ "error": … }`. For any other JSON it says "400 status code (no body)".
 * Gemini wraps its error in an array, and other servers send `{ "message": … }` or `{ "detail": … }`.
 */
async function fetchWithReadableErrors(...request: Parameters<typeof fetch>): Promise<Response> {
  const response = await fetchThroughProxy(...request);
  if (response.ok) return response;
  const body: unknown = await response
    .clone()
    .json()
    .catch(() => undefined);
  if (!body) return response;

  const first = Array.isArray(body) ? body[0] : body;
  return Response.json({ error: first?.error || first }, { status: response.status, headers: response.headers });
}
