/** `/status` and `/usage`. Each layer speaks for itself; this adds what belongs to none of them. */
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { environmentWithoutKeys } from "@mini-hermes/core-loop/parts";
import type { App } from "../app.ts";
import { oneLine } from "../output/printable.ts";
import { columns, plural, tokens } from "../output/style.ts";
import { modelText } from "./model.ts";
import { whyNoModel } from "./respond.ts";

export async function status(_: string, app: App, signal: AbortSignal): Promise<string> {
  const { session, messages, status: ofLayers } = await app.agent.inspect();
  const task = messages.findLast((message) => message.role === "user" && !message.origin)?.content;
  const rows = [
    ["model", modelText(app)],
    ["project", oneLine(session.root + (session.cwd === session.root ? "" : `, working in ${session.cwd}`), 400)],
    ["git", await gitText(session.cwd, app.secrets, signal)],
    ["session", `${session.id}, ${plural(messages.length, "message")}`],
    ["task", task ? oneLine(task) : "none yet"],
    ["context", await contextText(app)],
    ...(await ofLayers()).flatMap(({ layer, text }) => text.split("\n").map((line, at) => [at ? "" : layer, line])),
  ];
  return columns(rows);
}

export async function usage(_: string, app: App): Promise<string> {
  const { input, cached, output } = (await app.agent.inspect()).usage;
  return columns([
    ["input", plural(input, "token")],
    ["cached", `${plural(cached, "token")}${input ? `, ${Math.round((100 * cached) / input)}% of the input` : ""}`],
    ["output", plural(output, "token")],
    ["context", await contextText(app)],
  ]);
}

async function contextText(app: App): Promise<string> {
  if (app.flags.step === 1) return "not measured in step 1";
  const { contextTokens } = await app.agent.inspect();
  return `about ${tokens(contextTokens)}${whyNoModel(app) ? "" : ` of ${tokens(app.agent.model().contextWindow)}`} tokens`;
}

/** Only the branch and its commit: `git status` would run the filters that a repository's own config names. */
async function gitText(cwd: string, secrets: string[], signal: AbortSignal): Promise<string> {
  const options = { cwd, signal, env: environmentWithoutKeys(secrets), timeout: 5000 };
  const git = (...args: string[]): Promise<string | undefined> =>
    promisify(execFile)("git", args, options).then(
      ({ stdout }) => oneLine(stdout),
      () => undefined,
    );
  const [branch, commit] = await Promise.all([git("branch", "--show-current"), git("rev-parse", "--short", "HEAD")]);
  if (branch === undefined) return "not a repository";
  return `${branch || "detached"}, ${commit ? `at ${commit}` : "no commits yet"}`;
}
