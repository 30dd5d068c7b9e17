// Makes the repository itself installable: `npm install git+…` runs this, and gets the command as one bundle.
// npm knows nothing of the pnpm workspace, so our packages are found by path, and the root manifest
// repeats their third-party dependencies.
import { readFileSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "esbuild";

const ourPackages = {
  name: "our-packages",
  setup(bundler) {
    bundler.onResolve({ filter: /^@mini-hermes\// }, ({ path }) => {
      const [, folder, ...entry] = path.split("/");
      const { exports } = JSON.parse(readFileSync(`packages/${folder}/package.json`, "utf8"));
      return { path: resolve("packages", folder, exports[[".", ...entry].join("/")]["mini-hermes-source"]) };
    });
  },
};

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: ["packages/cli/src/bin.ts"],
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  packages: "external",
  plugins: [ourPackages],
});
