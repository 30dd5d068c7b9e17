/**
 * Exercise 12. From tool names to effects.
 *
 * This guard is built as the original's are: it knows tools by name, and reads the path from their arguments.
 * Rewrite it on `call.effects`, so that it holds for tools that it has never heard of, and through a link.
 * Deny a tool that declares nothing. `realPath(path)`, exported beside `deny`, follows links.
 */
import { resolve } from "node:path";
import { deny, type Layer } from "@mini-hermes/five-module/layer";

/** Keeps one file, named from the agent's folder, from being changed. */
export function protect(file: string): Layer {
  return {
    name: "protect",
    guard({ name, args, session: { cwd } }) {
      const changesIt = name === "write" && resolve(cwd, String(args.path)) === resolve(cwd, file);
      return changesIt ? deny(`${file} is protected. Leave it as it is.`) : undefined;
    },
  };
}
