/** A temporary project and home, so that a demo never meets the reader's own skills, persona or memories. */
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export type Files = Record<string, string | Uint8Array>;

/** Paths reach the prompt, so token counts match between machines only if paths have the same length. */
const PATH_LENGTH = 72;

export class Workspace {
  /** Stands in for the user's home folder. The other folders are inside it. */
  readonly folder = mkdtempSync(join(realpathSync(tmpdir()), "demo-").padEnd(PATH_LENGTH - 6, "x"));
  readonly cwd = join(this.folder, "project");
  readonly home = join(this.folder, ".mini-hermes");

  /** Makes this folder the home of the process from now on. It is deleted when the process ends. */
  constructor() {
    Object.assign(process.env, { HOME: this.folder, USERPROFILE: this.folder, MINI_HERMES_HOME: this.home });
    process.on("exit", () => this.remove());
  }

  reset(files?: Files): void {
    this.remove();
    mkdirSync(this.folder, { mode: 0o700 });
    mkdirSync(this.home);
    // A project ends at the nearest `.git`. Without this one it could reach a repository above the temporary folder.
    mkdirSync(join(this.cwd, ".git"), { recursive: true });
    this.write(files);
  }

  write(files: Files = {}): void {
    for (const [name, content] of Object.entries(files)) {
      const path = name.startsWith("~/") ? join(this.folder, name.slice(2)) : join(this.cwd, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
    }
  }

  private remove(): void {
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
