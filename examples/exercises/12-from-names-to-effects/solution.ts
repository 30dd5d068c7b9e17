/** From tool names to effects. The guard no longer needs a change when somebody adds a tool. */
import { resolve } from "node:path";
import { deny, type Layer, realPath } from "@mini-hermes/five-module/layer";

export function protect(file: string): Layer {
  return {
    name: "protect",
    guard({ name, effects, session: { cwd } }) {
      if (!effects) return deny(`${name} could change ${file}, which is protected. Use the file tools.`);
      const target = realPath(resolve(cwd, file));
      const changesIt = effects.some((effect) => effect.access === "W" && effect.realPath === target);
      return changesIt ? deny(`${file} is protected. Leave it as it is.`) : undefined;
    },
  };
}
