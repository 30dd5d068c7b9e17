/** The published site is read outside the repository, so it must say what to clone. */
import { spawnSync } from "node:child_process";
import { posix } from "node:path";
import { ROOT } from "../repository.ts";

/** Two lines for a shell, or nothing if the repository that builds the site has no web address. */
export function cloneCommand(): string {
  const { GITHUB_SERVER_URL = "https://github.com", GITHUB_REPOSITORY } = process.env;
  const url = URL.parse(GITHUB_REPOSITORY ? `${GITHUB_SERVER_URL}/${GITHUB_REPOSITORY}` : originOfCheckout());
  if (url?.protocol !== "https:") return "";
  // `origin` leaves out a user name and a token, which the address of a remote may hold.
  return `git clone ${url.origin}${url.pathname}\ncd ${posix.basename(url.pathname, ".git")}\n`;
}

function originOfCheckout(): string {
  const { stdout } = spawnSync("git", ["remote", "get-url", "origin"], { cwd: ROOT, encoding: "utf8" });
  // Readers have no SSH key for the host, so `git@host:owner/name` becomes its web address.
  return (stdout ?? "").trim().replace(/^git@([^:]+):/, "https://$1/");
}
