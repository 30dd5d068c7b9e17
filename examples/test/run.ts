/** Runs the tour as a reader would: in a process of its own. */
import { execFile } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

// The tests read English, whatever the developer's locale is. Those for Chinese ask for it.
process.env.MINI_HERMES_LANG = "en";

export const root = join(import.meta.dirname, "../..");
export const scratch = (prefix = "test-") => mkdtempSync(join(tmpdir(), prefix));

export function node(args: string[], env = {}, cwd = root) {
  const loader = join(root, "node_modules/tsx/dist/loader.mjs");
  const options = { cwd, env: { ...process.env, ...env } };
  return new Promise<{ code: unknown; stdout: string; stderr: string }>((resolve) => {
    const all = ["--conditions=mini-hermes-source", "--import", loader, ...args];
    execFile(process.execPath, all, options, (error, stdout, stderr) => {
      resolve({ code: error ? (error.code ?? error.signal) : 0, stdout, stderr });
    });
  });
}

export const tour = (args: string[], env = {}) => node(["examples/tour.ts", ...args], env);

/** The environment of a reader who has configured this model. */
export const configured = ({ baseURL, apiKey }) => ({
  MINI_HERMES_BASE_URL: baseURL,
  MINI_HERMES_API_KEY: apiKey,
  MINI_HERMES_MODEL: "stand-in",
});
