/**
 * Checks the Hermes map against the pinned release and against our own source. It needs Python 3 with pip.
 *
 *   --wheel FILE   a copy of the release, in place of a download
 *   --write        first take the sizes and line numbers from the release
 */
import { execFileSync } from "node:child_process";
import { parseArgs } from "node:util";
import { type HermesMap, MAP_FILE, readMap } from "./hermes/map.ts";
import { hermesMistakes, named, ourMistakes } from "./hermes/mistakes.ts";
import { fetchWheel } from "./hermes/wheel.ts";
import { finish } from "./problems.ts";
import { absolute, filesIn, publishedPackages, ROOT, write } from "./repository.ts";

await finish(async () => {
  const { values } = parseArgs({ options: { wheel: { type: "string" }, write: { type: "boolean" } } });
  const map = readMap();
  const wheel = fetchWheel(values.wheel);

  const real = JSON.parse(python(absolute("docs/scripts/hermes/symbols.py"), wheel, ...named(map).keys()));
  if (values.write) fillIn(map, real);
  const sources = publishedPackages().flatMap(({ folder }) => filesIn(`${folder}/src`));
  console.log(`Checked ${named(map).size} files of Hermes ${map.release.version} and ${sources.length} of ours.`);
  for (const path of map.unpackaged) console.log(`Not checked, as the wheel leaves it out: ${path}`);
  return [...hermesMistakes(map, real), ...ourMistakes(map, sources)].map((mistake) => `${MAP_FILE}: ${mistake}`);
});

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
