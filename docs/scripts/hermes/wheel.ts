/**
 * The pinned release of Hermes, as a wheel (Python's zip format for packages).
 *
 * None of Hermes' source is in this repository. The map's check and the site's build both take it from this wheel,
 * which is downloaded once, kept outside git, and used only if its SHA-256 is the one in the map. Nothing in it is run.
 */
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { absolute } from "../repository.ts";
import { readMap } from "./map.ts";

const CACHE = absolute("docs/.cache");

/** The path of the wheel, after a download if one is needed. `copy` is a file to use instead. */
export function fetchWheel(copy = process.env.HERMES_WHEEL): string {
  if (copy) return verified(copy);
  return wheelOnDisk() ?? download();
}

/** The site can be built without the wheel, so for the site a failure is only a warning. */
export function fetchWheelOrWarn(): void {
  try {
    fetchWheel();
  } catch (error) {
    console.warn(`${(error as Error).message}\nThe site will link to Hermes' source, and will not show it.`);
  }
}

/** The path of the wheel, if the right one is already here. This never downloads. */
export function wheelOnDisk(): string | undefined {
  const file = process.env.HERMES_WHEEL || cachedFile();
  return existsSync(file) && sha256(file) === readMap().release.wheelSha256 ? file : undefined;
}

/** Only a wheel will do, because pip would run the code of a source archive to prepare it. */
function download(): string {
  const release = `hermes-agent==${readMap().release.version}`;
  mkdirSync(CACHE, { recursive: true });
  const folder = mkdtempSync(join(CACHE, "download-"));
  const flags = ["--quiet", "--disable-pip-version-check", "--no-deps", "--only-binary=:all:", "--python-version=3.11"];
  try {
    try {
      const args = ["-m", "pip", "download", ...flags, "--retries=1", "--dest", folder, release];
      execFileSync("python3", args, { stdio: "pipe", timeout: 180_000 });
    } catch (error) {
      const { stderr, message } = error as Error & { stderr?: Buffer };
      const reason = stderr?.toString().trim().split("\n").at(-1) || message;
      throw new Error(
        `Could not download ${release} (${reason}). ` +
          "It needs Python 3 with pip and a package index, or HERMES_WHEEL set to a copy of the wheel.",
      );
    }
    renameSync(verified(join(folder, readdirSync(folder)[0] ?? "")), cachedFile());
    return cachedFile();
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function verified(file: string): string {
  if (!existsSync(file)) throw new Error(`There is no wheel at ${file}.`);
  const actual = sha256(file);
  if (actual !== readMap().release.wheelSha256) {
    throw new Error(`${file} is not the pinned wheel: its SHA-256 is ${actual}.`);
  }
  return file;
}

const cachedFile = (): string => join(CACHE, `hermes-agent-${readMap().release.version}.whl`);
const sha256 = (file: string): string => createHash("sha256").update(readFileSync(file)).digest("hex");
