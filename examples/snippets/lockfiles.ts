/** A lockfile is a package manager's output. A model that edits one by hand invents versions and hashes. */
import { basename } from "node:path";
import { deny, type Layer } from "@mini-hermes/five-module/layer";

export function lockfiles(names = ["pnpm-lock.yaml", "package-lock.json"]): Layer {
  return {
    name: "lockfiles",
    // The shell does not declare its effects. We let it pass, since the package manager runs there.
    guard({ effects = [] }) {
      const edit = effects.find(({ access, realPath }) => access === "W" && names.includes(basename(realPath)));
      return edit && deny(`${edit.path} is generated. Change package.json and run the package manager.`);
    },
  };
}
