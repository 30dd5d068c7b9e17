/** Failures that come with status 200, and the many shapes in which providers word an error. */
import { isObject, tryParse } from "../base/json.ts";

export function badReply(message: string, code = "BAD_REPLY"): Error {
  return Object.assign(new Error(message), { code });
}

/** An error inside a response. OpenRouter puts the real status in its `code`. */
export function providerError(body: unknown): Error {
  const error = errorIn(body);
  const status = Number(error.code) >= 400 && Number(error.code) < 600 ? Number(error.code) : undefined;
  return Object.assign(badReply(error.message), { status, error });
}

/** Finds the error in `{error: {…}}`, Gemini's `[{error: {…}}]`, a flat object, or plain text. */
export function errorIn(body: unknown): { message: string; code?: unknown } {
  const value = typeof body === "string" ? (tryParse(body) ?? body) : body;
  if (Array.isArray(value) && value[0]) return errorIn(value[0]);
  if (!isObject(value)) return { message: String(value).trim() || "(no details)" };
  if (isObject(value.error)) return errorIn(value.error);
  const message = [value.message, value.error, value.detail].find((text) => typeof text === "string");
  // OpenRouter's own message is only "Provider returned error".
  const upstream = isObject(value.metadata) && typeof value.metadata.raw === "string" ? ` ${value.metadata.raw}` : "";
  return { ...value, message: (message ?? JSON.stringify(value)) + upstream };
}
