/**
 * Checks the Hermes map against the pinned release and against our own source. It needs Python 3 with pip.
 *
 *   --wheel FILE   a copy of the release, in place of a download
 *   --write        first take the sizes and line numbers from the release
 */
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { type HermesMap, MAP_FILE, readMap } from "./hermes/map.ts";
import { hermesMistakes, named, ourMistakes } from "./hermes/mistakes.ts";
import { finish } from "./problems.ts";
import { absolute, filesIn, publishedPackages, ROOT, write } from "./repository.ts";

await finish(async () => {
  const { values } = parseArgs({ options: { wheel: { type: "string" }, write: { type: "boolean" } } });
  const map = readMap();
  const wheel = values.wheel ?? download(map.release.version);
  const sha256 = createHash("sha256").update(readFileSync(wheel)).digest("hex");
  if (sha256 !== map.release.wheelSha256) return [`${wheel} is not the pinned wheel: its SHA-256 is ${sha256}.`];

  const real = JSON.parse(python(absolute("docs/scripts/hermes/symbols.py"), wheel, ...named(map).keys()));
  if (values.write) fillIn(map, real);
  const sources = publishedPackages().flatMap(({ folder }) => filesIn(`${folder}/src`));
  console.log(`Checked ${named(map).size} files of Hermes ${map.release.version} and ${sources.length} of ours.`);
  for (const path of map.unpackaged) console.log(`Not checked, as the wheel leaves it out: ${path}`);
  return [...hermesMistakes(map, real), ...ourMistakes(map, sources)].map((mistake) => `${MAP_FILE}: ${mistake}`);
});

/** Only a wheel will do: to prepare a source archive, pip would run its code. */
function download(version: string): string {
  const folder = mkdtempSync(join(tmpdir(), "mini-hermes-map-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  const flags = ["--quiet", "--disable-pip-version-check", "--no-deps", "--only-binary=:all:", "--python-version=3.11"];
  python("-m", "pip", "download", ...flags, "--dest", folder, `hermes-agent==${version}`);
  return join(folder, readdirSync(folder)[0] ?? "");
}

function python(...args: string[]): string {
  return execFileSync("python3", args, { encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 26 });
}

/** What the release lacks stays as it is, to be reported. */
function fillIn(map: HermesMap, real: HermesMap["files"]): void {
  for (const [path, names] of named(map)) {
    const file = real[path];
    if (!file) continue;
    const symbols = Object.fromEntries([...names].map((name) => [name, file.symbols[name] ?? ""]));
    map.files[path] = { lines: file.lines, symbols };
  }
  write(MAP_FILE, JSON.stringify(map, null, 2));
  execFileSync(absolute("node_modules/.bin/biome"), ["format", "--write", MAP_FILE], { cwd: ROOT });
}
