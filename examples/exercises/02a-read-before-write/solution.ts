/** Write a layer: read before write. What it knows is in the session, so one layer can serve many. */
import { existsSync } from "node:fs";
import { deny, type Layer, type Session } from "@mini-hermes/five-module/layer";

const KEY = "read-before-write.seen";
const seen = ({ state }: Session): string[] => state.get<string[]>(KEY) ?? [];

export function readBeforeWrite(): Layer {
  return {
    name: "read-before-write",
    guard({ effects = [], session }) {
      const blind = effects.find(
        ({ access, realPath }) => access === "W" && existsSync(realPath) && !seen(session).includes(realPath),
      );
      return blind && deny(`${blind.path} exists, and you have not seen it. Read it first.`);
    },
    afterTool({ effects = [], session }, result) {
      // A read that failed, for example on a binary file, showed the model nothing.
      if (result.outcome !== "ok" || result.failed) return undefined;
      const paths = effects.filter(({ access }) => access !== "X").map(({ realPath }) => realPath);
      if (paths.length) session.state.set(KEY, [...new Set([...seen(session), ...paths])]);
      return undefined;
    },
  };
}
