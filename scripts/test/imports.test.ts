import { readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join, relative, resolve } from "node:path";
import { build } from "esbuild";
import ts from "typescript";
import { describe, expect, it } from "vitest";
import { folderOf, manifestAt, PACKAGES, ROOT, SCOPE, STEPS, withDependencies } from "../workspace.ts";

const BEYOND = ["coding-tools", "delegation", "mcp"];

const packageOf = (specifier) => specifier.match(/^(@[^/]+\/)?[^/]+/)[0];
const ours = (name) =>
  Object.keys(PACKAGES.get(name).dependencies ?? {}).flatMap((each) =>
    each.startsWith(SCOPE) ? each.slice(SCOPE.length) : [],
  );

/** The files of ours, and the third-party packages, that load when this entry is imported. */
async function loadedBy(entry) {
  const thirdParty = {
    name: "external",
    setup: (bundler) =>
      bundler.onResolve({ filter: /^[^./]/ }, ({ path }) => (path.startsWith(SCOPE) ? undefined : { external: true })),
  };
  const options = { bundle: true, write: false, metafile: true, format: "esm", platform: "node", absWorkingDir: ROOT };
  const { inputs } = (
    await build({ ...options, entryPoints: [entry], conditions: ["mini-hermes-source"], plugins: [thirdParty] })
  ).metafile;
  const loaded = new Set([entry]);
  for (const file of loaded) {
    for (const { path, kind } of inputs[file]?.imports ?? []) if (kind !== "dynamic-import") loaded.add(path);
  }
  return [...new Set([...loaded].map((path) => (path.startsWith("packages/") ? path.split("/")[1] : packageOf(path))))];
}

describe("the direction of imports", () => {
  it.each(STEPS)("%s depends on the step before it, and on no later one", (name) => {
    const earlier = STEPS.slice(0, STEPS.indexOf(name));
    expect(ours(name)).toEqual(expect.arrayContaining(earlier.slice(-1)));
    expect(earlier).toEqual(expect.arrayContaining(ours(name)));
  });

  it.each(BEYOND)("%s depends on five-module, and on no other layer", (name) => {
    // These give one helper each, through an entry of its own: the shell parser, and the shapes of secrets.
    const helpers = { "coding-tools": ["agent-ignore"], mcp: ["core-loop"] }[name] ?? [];
    expect(ours(name)).toEqual([...helpers, "five-module"]);
  });

  it.each([...PACKAGES.keys()])("%s imports only its own files and what its manifest lists", (name) => {
    const { dependencies, peerDependencies } = PACKAGES.get(name);
    const source = join(folderOf(name), "src");
    const stray = readdirSync(source, { recursive: true })
      .filter((file) => file.endsWith(".ts"))
      .flatMap((file) => {
        const { importedFiles } = ts.preProcessFile(readFileSync(join(source, file), "utf8"));
        const isAllowed = (specifier) =>
          specifier.startsWith(".")
            ? !relative(folderOf(name), resolve(source, file, "..", specifier)).startsWith("..")
            : isBuiltin(specifier) || packageOf(specifier) in { ...dependencies, ...peerDependencies };
        return importedFiles
          .filter(({ fileName }) => !isAllowed(fileName))
          .map(({ fileName }) => `${file}: ${fileName}`);
      });
    expect(stray).toEqual([]);
  });

  it.each([...STEPS.slice(2), ...BEYOND])(
    "importing %s loads neither the openai SDK nor another layer",
    async (name) => {
      const loaded = await loadedBy(`packages/${name}/src/index.ts`);
      const layers = name === "mem0-style-memory" ? [name, "memory-rules"] : [name];
      expect(loaded.filter((each) => PACKAGES.has(each)).sort()).toEqual(
        [...layers, "core-loop", "five-module"].sort(),
      );
      expect(loaded).not.toContain("openai");
    },
  );
});

it("the root manifest repeats exactly the command's third-party dependencies, for installs from git", () => {
  const needed = withDependencies(["cli"]).flatMap((name) => Object.entries(PACKAGES.get(name).dependencies ?? {}));
  expect(manifestAt(ROOT).dependencies).toEqual(Object.fromEntries(needed.filter(([name]) => !name.startsWith(SCOPE))));
});
