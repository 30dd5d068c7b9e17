/**
 * Chooses a proxy from HTTP_PROXY, HTTPS_PROXY, ALL_PROXY and NO_PROXY, in either letter case, as curl does.
 * Every request of every package follows this choice. Node's own `fetch` ignores those variables.
 */
import { once } from "node:events";
import type { Agent, IncomingMessage } from "node:http";
import { ConfigError } from "./config-error.ts";
import { isLoopback } from "./endpoint.ts";

/** Like `fetch`, but through the proxy if there is one for this address. In that case no redirect is followed. */
export async function fetchThroughProxy(input: string | URL | Request, init?: RequestInit): Promise<Response> {
  const url = new URL(input instanceof Request ? input.url : input);
  const proxy = await proxyFor(url, process.env);
  if (!proxy) return fetch(input, init);

  const request = new Request(input, init);
  const signal = init?.signal ?? request.signal;
  const options = { method: request.method, headers: Object.fromEntries(request.headers), signal };
  const body = Buffer.from(await request.arrayBuffer());
  const client = await (url.protocol === "https:" ? import("node:https") : import("node:http"));
  const sending = client.request(url, { ...options, agent: proxy.agent(signal) }).end(body);
  // A failure after the response has begun is reported by the response's body.
  sending.on("error", () => {});
  const [response] = (await once(sending, "response").catch((cause: Error) => {
    throw new TypeError("fetch failed", {
      cause: new Error(`${cause.message}, through the proxy in ${proxy.variable}`),
    });
  })) as [IncomingMessage];

  const { statusCode: status = 502, headers } = response;
  const hasBody = ![204, 205, 304].includes(status);
  if (!hasBody) response.resume();
  // Node takes any stream as a body, but the browser's types, which a user's program may load, do not say so.
  const stream = (hasBody ? response : null) as ReadableStream | null;
  return new Response(stream, { status, headers: headers as Record<string, string> });
}

interface ProxyRoute {
  /** The signal ends a connection that the proxy has not answered yet. */
  agent(signal: AbortSignal): Agent;
  variable: string;
}

export async function proxyFor(target: URL, env: NodeJS.ProcessEnv): Promise<ProxyRoute | undefined> {
  const isSecure = target.protocol === "https:";
  const names = [isSecure ? "https_proxy" : "http_proxy", "all_proxy"].flatMap((name) => [name, name.toUpperCase()]);
  const variable = names.find((name) => env[name]?.trim());
  if (!variable || isExempt(target, `${env.no_proxy ?? ""},${env.NO_PROXY ?? ""}`)) return undefined;

  const given = env[variable]?.trim() ?? "";
  const address = given.includes("://") ? given : `http://${given}`;
  const proxy = URL.canParse(address) ? new URL(address) : undefined;
  // A proxy on another machine cannot reach a server on this one.
  if (proxy && isLoopback(target.hostname) && !isLoopback(proxy.hostname)) return undefined;

  if (!proxy || !/^https?:$/.test(proxy.protocol)) {
    const problem = /^socks/i.test(address)
      ? "is a SOCKS proxy, which is not supported"
      : "is not an HTTP proxy address";
    throw new ConfigError(`${variable} ${problem}. Set it to http://host:port, or add ${target.hostname} to NO_PROXY.`);
  }
  const ProxyAgent = isSecure
    ? (await import("https-proxy-agent")).HttpsProxyAgent
    : (await import("http-proxy-agent")).HttpProxyAgent;
  return { agent: (signal) => new ProxyAgent(proxy, { signal }), variable };
}

/** An entry is `*`, or a host with its subdomains, with or without a port. */
function isExempt({ hostname, port, protocol }: URL, list: string): boolean {
  const host = hostname.replace(/^\[|\]$/g, "");
  const forms = [host, hostname, `${hostname}:${port || (protocol === "https:" ? 443 : 80)}`];
  const entries = list
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
  return entries.some((entry) => {
    const name = entry.replace(/^\*?\./, "");
    return entry === "*" || forms.some((form) => form === name || form.endsWith(`.${name}`));
  });
}
