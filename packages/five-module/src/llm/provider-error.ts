/** Turns a failed response into an `Error` with the fields that `diagnose` reads: `status`, `code` and `error`. */
import { isObject, tryParse } from "../base/json.ts";

/** An error event in a stream has no HTTP status, but its type or code says which one it would have had. */
const STATUS_OF: Record<string, number> = {
  invalid_request_error: 400,
  authentication_error: 401,
  billing_error: 402,
  permission_error: 403,
  not_found_error: 404,
  request_too_large: 413,
  rate_limit_error: 429,
};

/** The codes with which Responses refuses the input itself, such as `bio_policy`. Sending it again cannot help. */
const REFUSED_INPUT = /^invalid_prompt$|image|_policy$|^data_residency/;

/** A response with an error status. */
export function httpError(status: number, body: string, headers: object): Error {
  const error = errorIn(body);
  return Object.assign(new Error(`${status} ${error.message}`), { status, error, headers });
}

/** An error that arrives inside a response with status 200. OpenRouter puts the real status in its `code`. */
export function errorInReply(body: unknown): Error {
  const error = errorIn(body);
  const code = Number(error.code);
  const named = REFUSED_INPUT.test(String(error.code)) ? 400 : STATUS_OF[String(error.code)];
  const status = code >= 400 && code < 600 ? code : (named ?? STATUS_OF[String(error.type)]);
  return Object.assign(badReply(error.message), { status, error });
}

/** A response with status 200 that is not a usable reply. The code chooses its error class. */
export function badReply(message: string, code = "BAD_REPLY"): Error {
  return Object.assign(new Error(message), { code });
}

/** Finds the error in `{error: {…}}`, Gemini's `[{error: {…}}]`, a flat object, or plain text. */
function errorIn(body: unknown): { message: string; code?: unknown; type?: unknown } {
  const value = typeof body === "string" ? (tryParse(body) ?? body) : body;
  if (Array.isArray(value) && value[0]) return errorIn(value[0]);
  if (!isObject(value)) return { message: String(value).trim() || "(no details)" };
  if (isObject(value.error)) return errorIn(value.error);
  const message = [value.message, value.error, value.detail].find((text) => typeof text === "string");
  // OpenRouter's own message is only "Provider returned error".
  const upstream = isObject(value.metadata) && typeof value.metadata.raw === "string" ? ` ${value.metadata.raw}` : "";
  return { ...value, message: (message ?? JSON.stringify(value)) + upstream };
}
