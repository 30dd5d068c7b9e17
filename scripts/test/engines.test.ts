import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import semver from "semver";
import { expect, it } from "vitest";
import { folderOf, manifestAt, PACKAGES, ROOT } from "../workspace.ts";

/** Finds a dependency as Node does. An optional one may be missing. */
function installedFolder(name, from) {
  const folder = join(from, "node_modules", name);
  if (existsSync(folder)) return realpathSync(folder);
  return dirname(from) === from ? undefined : installedFolder(name, dirname(from));
}

// Development dependencies, such as the frameworks that the adapters are tested on, may declare a newer Node.
it("everything that users install with our packages accepts the oldest Node that we support", () => {
  const oldest = semver.minVersion(manifestAt(ROOT).engines.node);
  const folders = new Set([...PACKAGES.keys()].map(folderOf));
  const needNewer = [];
  for (const folder of folders) {
    const { name, engines, dependencies, optionalDependencies } = manifestAt(folder);
    if (!semver.satisfies(oldest, engines?.node ?? "*")) needNewer.push(`${name} needs Node ${engines.node}`);
    for (const dependency of Object.keys({ ...dependencies, ...optionalDependencies })) {
      folders.add(installedFolder(dependency, folder) ?? folder);
    }
  }
  expect(folders.size).toBeGreaterThan(PACKAGES.size + 20);
  expect(needNewer).toEqual([]);
});
