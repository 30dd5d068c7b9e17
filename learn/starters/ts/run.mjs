// Runs src/main.ts. You do not need to change this file.
// It compiles your code into one file, and reuses that file until the code changes, so the agent starts quickly.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const here = dirname(fileURLToPath(import.meta.url));
const main = join(here, "src", "main.ts");
const manifest = readFileSync(join(here, "package.json"), "utf8");

const hash = createHash("sha256").update(here).update(manifest);
for (const name of readdirSync(dirname(main), { recursive: true })) {
  const path = join(dirname(main), name);
  if (statSync(path, { throwIfNoEntry: false })?.isFile()) hash.update(name).update(readFileSync(path));
}
const compiled = join(here, ".learn", "compiled.mjs");
const stamp = `// ${hash.digest("hex")}`;
if (!existsSync(compiled) || !readFileSync(compiled, "latin1").startsWith(stamp)) await compile();

process.argv[1] = main;
process.setSourceMapsEnabled(true);
await import(pathToFileURL(compiled));

async function compile() {
  const { build, stop } = await import("esbuild");
  const installed = Object.keys(JSON.parse(manifest).dependencies ?? {});
  const { outputFiles } = await build({
    absWorkingDir: here,
    entryPoints: [main],
    outfile: compiled,
    write: false,
    bundle: true,
    platform: "node",
    format: "esm",
    sourcemap: "inline",
    sourcesContent: false,
    // Packages that you add are loaded as usual, because not every package can be bundled.
    external: installed.filter((name) => !["openai", "yaml", "zod"].includes(name)),
    define: {
      "import.meta.url": JSON.stringify(pathToFileURL(main)),
      "import.meta.dirname": JSON.stringify(dirname(main)),
    },
    banner: { js: `${stamp}\nconst require = process.getBuiltinModule("module").createRequire(import.meta.url);` },
  }).catch(() => process.exit(1)); // esbuild has already printed the error.
  await stop();

  // Several copies of the agent may start at once, so the file is replaced in one step.
  mkdirSync(dirname(compiled), { recursive: true });
  writeFileSync(`${compiled}.${process.pid}`, outputFiles[0].contents);
  renameSync(`${compiled}.${process.pid}`, compiled);
}
