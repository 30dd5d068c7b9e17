/** `/status` and `/usage`. Each layer supplies its own lines of `/status`, and this file adds the general ones. */
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { environmentWithoutKeys } from "@mini-hermes/core-loop/parts";
import { isFromUser } from "../output/describe.ts";
import { columns, dollars, excerpt, plural, tokens } from "../output/style.ts";
import type { App } from "../types.ts";
import { modelText, whyNoModel } from "./model.ts";

export async function status(_: string, app: App, signal: AbortSignal): Promise<string> {
  const { session, messages, status: layerStatus } = await app.agent.inspect();
  const task = messages.findLast(isFromUser)?.content;
  const rows = [
    ["model", modelText(app)],
    ["project", excerpt(session.root + (session.cwd === session.root ? "" : `, working in ${session.cwd}`), 400)],
    ["git", await gitText(session.cwd, app.secrets, signal)],
    ["session", `${session.id}, ${plural(messages.length, "message")}`],
    ["task", task ? excerpt(task) : "none yet"],
    ["context", await contextText(app)],
    ...withheldVariables(app),
    ...(await layerStatus()).flatMap(({ layer, text }) => text.split("\n").map((line, at) => [at ? "" : layer, line])),
  ];
  return columns(rows);
}

export async function usage(_: string, app: App): Promise<string> {
  const { usage, cost } = await app.agent.inspect();
  const { input, cached, output } = usage;
  return columns([
    ["input", plural(input, "token")],
    ["cached", `${plural(cached, "token")}${input ? `, ${Math.round((100 * cached) / input)}% of the input` : ""}`],
    ["output", plural(output, "token")],
    ...(cost === undefined ? [] : [["cost", `${dollars(cost)}, estimated`]]),
    ["context", await contextText(app)],
  ]);
}

/** Names the variables that commands do not get. A script that needs one may fail without saying why. */
function withheldVariables({ secrets, settings }: App): string[][] {
  const passed = environmentWithoutKeys(secrets, settings.passEnv);
  const names = Object.keys(process.env).filter((name) => !(name in passed));
  if (!names.length) return [];
  return [["withheld", `${excerpt(names.sort().join(", "), 400)} (commands don't get these; see the passEnv setting)`]];
}

async function contextText(app: App): Promise<string> {
  if (app.flags.step === 1) return "not measured in step 1";
  const { contextTokens } = await app.agent.inspect();
  const window = whyNoModel(app) ? "" : ` of ${tokens(app.agent.model().contextWindow)}`;
  return `about ${tokens(contextTokens)}${window} tokens`;
}

/** Shows only the branch and the commit. `git status` could run programs that the repository's config names. */
async function gitText(cwd: string, secrets: string[], signal: AbortSignal): Promise<string> {
  const options = { cwd, signal, env: environmentWithoutKeys(secrets), timeout: 5000 };
  const git = (...args: string[]): Promise<string | undefined> =>
    promisify(execFile)("git", args, options).then(
      ({ stdout }) => excerpt(stdout),
      () => undefined,
    );
  const [branch, commit] = await Promise.all([git("branch", "--show-current"), git("rev-parse", "--short", "HEAD")]);
  if (branch === undefined) return "not a repository";
  return `${branch || "detached"}, ${commit ? `at ${commit}` : "no commits yet"}`;
}
