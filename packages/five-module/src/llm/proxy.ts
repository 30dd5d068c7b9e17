/** Chooses a proxy from HTTP_PROXY, HTTPS_PROXY, ALL_PROXY and NO_PROXY, in either letter case, as curl does. */
import type { Agent } from "node:http";
import { ConfigError } from "@mini-hermes/core-loop";
import { isLoopback } from "@mini-hermes/core-loop/parts";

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

export function tunnelRefused(status: number): Error {
  const fields = status === 403 || status === 407 ? { status } : { code: "ECONNABORTED" };
  return Object.assign(new Error(`It refused the connection (${status}).`), fields);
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
