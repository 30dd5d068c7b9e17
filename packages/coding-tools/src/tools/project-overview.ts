/** `project_overview`: what a newcomer looks at first, in one call instead of five. */
import { basename, dirname, extname } from "node:path";
import { escapeControls, readText, type Tool, type ToolContext, tool, walk } from "@mini-hermes/five-module/layer";
import { z } from "zod";
import { openGit } from "../git/run-git.ts";
import { limitLines } from "../text.ts";
import { findTestCommand, packageJson } from "./test-command.ts";
import { drawTree } from "./tree.ts";

const MAX_COUNTED = 20_000;

export function projectOverview(testCommand: string | undefined): Tool {
  return tool({
    name: "project_overview",
    description: "The project's layout, file types, scripts, test command and README start.",
    parameters: z.object({}),
    effects: (_, { session }) => [{ path: session.root, access: "R" }],
    async run(_, context) {
      const { root } = context.session;
      const { summary, readme } = await countFiles(context);
      const manifest = packageJson(root, context);
      const scripts = manifest?.isBroken
        ? ["unknown, as package.json is not valid JSON"]
        : Object.keys(manifest?.scripts ?? {});
      const facts = [
        `Project: ${root}`,
        `Git: ${await branch(context)}`,
        `Files: ${summary}`,
        ...(scripts.length ? [`Scripts: ${scripts.join(", ")}`] : []),
        `Tests: ${testCommand ?? findTestCommand(context) ?? "no test command found"}`,
      ];
      const parts = [limitLines(facts.map(escapeControls), facts.length), await drawTree(root, 2, 80, context)];
      const text = readme && context.visible(readme, "content") && (await readText(readme).catch(() => ""));
      if (text) parts.push(`${basename(readme)}:\n${limitLines(context.session.mask(text).trim().split("\n"), 20)}`);
      return parts.join("\n\n");
    },
  });
}

async function countFiles(context: ToolContext): Promise<{ summary: string; readme: string | undefined }> {
  const counts = new Map<string, number>();
  let readme: string | undefined;
  let total = 0;
  for await (const { path, isDirectory } of walk(context.session.root, context)) {
    if (isDirectory) continue;
    if (dirname(path) === context.session.root && /^readme(\.\w+)?$/i.test(basename(path))) readme ??= path;
    const type = extname(path).toLowerCase();
    if (type) counts.set(type, (counts.get(type) ?? 0) + 1);
    if (++total === MAX_COUNTED) break;
  }
  const commonest = [...counts].sort(([, a], [, b]) => b - a).slice(0, 6);
  const types = commonest.map(([type, count]) => `${count} ${type}`).join(", ");
  return { summary: `${total}${total === MAX_COUNTED ? " or more" : ""}${types && ` (${types})`}`, readme };
}

async function branch(context: ToolContext): Promise<string> {
  try {
    const git = await openGit(context);
    if (!git) return "not a repository";
    return (await git(["branch", "--show-current"])).toString().trim() || "detached HEAD";
  } catch (error) {
    return (error as Error).message;
  }
}
