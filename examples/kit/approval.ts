/** A real model may ask for anything. A live run asks the user before any call that could leave its folder. */
import { sep } from "node:path";
import type { Tool } from "@mini-hermes/core-loop";
import { type Call, type Denial, deny, realPath, resolvePath } from "@mini-hermes/five-module/layer";
import { ask } from "./ask.ts";
import { translate } from "./language.ts";
import { harmless } from "./screen.ts";
import { describeCall } from "./transcript.ts";

type Asked = Pick<Call, "name" | "effects"> & { args: unknown };

export async function approve({ name, args, effects }: Asked, folder: string): Promise<Denial | undefined> {
  const isSafe = effects?.every(
    (effect) => effect.access !== "X" && `${effect.realPath}${sep}`.startsWith(folder + sep),
  );
  if (isSafe) return undefined;
  // The call is shown whole, because the transcript shortens long ones.
  const answer = await ask(`\n${translate("Allow {0}? [y/N] ", harmless(describeCall(name, args)))}`);
  if (/^y(es)?$/i.test(answer?.trim() ?? "")) return undefined;
  const why = answer === undefined ? "Nobody is at a terminal to approve this call." : "The user said no.";
  return deny(`${why} Use the file tools, inside the project folder.`);
}

/** Step 1 has no layers, so we wrap each tool in a function that asks first. */
export function withApproval(tools: Tool[], cwd: string, folder: string, signal: AbortSignal): Tool[] {
  return tools.map((tool) => ({
    ...tool,
    async run(args, given) {
      const context = { ...given, cwd, signal };
      const effects = tool.effects?.(args, context).map(({ path, access }) => {
        return { path, access, realPath: realPath(resolvePath(cwd, path)) };
      });
      const denial = await approve({ name: tool.name, args, effects }, folder);
      return denial ? `DENIED: ${denial.reason}` : tool.run(args, context);
    },
  }));
}
