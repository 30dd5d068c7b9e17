/**
 * The SDK only shows an error whose body is `{ "error": … }`. For any other JSON it says "400 status code (no body)".
 * Gemini wraps its error in an array, and other servers send `{ "message": … }` or `{ "detail": … }`.
 */

/** Like `fetch`, but puts the JSON body of an error into the shape that the SDK expects. */
export async function fetchWithReadableErrors(...request: Parameters<typeof fetch>): Promise<Response> {
  const response = await fetch(...request);
  if (response.ok) return response;
  const body: unknown = await response
    .clone()
    .json()
    .catch(() => undefined);
  if (!body) return response;

  const first = Array.isArray(body) ? body[0] : body;
  return Response.json({ error: first?.error || first }, { status: response.status, headers: response.headers });
}
